"""What kind of thing a column holds."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Floats
from ..settings import Kind
from .dates import DATE_LIKE, SERIAL_DAY, parse_dates
from .numbers import parse_numbers
from .readings import Readings
from .spelling import NO_NUMBER, NO_VALUE
from .vocabulary import Vocabulary

# Matched against the words of a column's name.
_ID_NAME = re.compile(r"^id\b|\b(id|uuid|guid|identifier|ssn|iban)$|(cust|emp|user|loan)\w*id$")
_PERSON_ID_NAME = re.compile(
    r"\b(emp|employee|staff|worker|person|cust|customer|client|borrower|applicant|member|user) ?id$"
    r"|\b(emp|employee|staff|personnel|customer|client|borrower) (number|no|nr)$"
)
_SERIAL_NAME = re.compile(r"(\b(number|no|nr|num|code|key|ref|reference|index)|#)$|^unnamed 0$")
_POSTCODE_NAME = re.compile(r"\b(zip|zip ?code|post ?code|postal|plz)\b")
_DATE_NAME = re.compile(r"\b((?<!\bto )date|dt|dob|datum)\b")  # "paid to date" is an amount
_PACKED_DATE = rf"^(19|20)\d{{6}}$|{SERIAL_DAY}"

_PLAIN_NUMBER = r"^-?\d+(\.\d+)?$"
_ODD_SHARE = 0.05  # of cells that may be unreadable in a column of numbers or dates
_FEW_LEVELS = 20
_FEW_PEOPLE = 10
_MOST_LEVELS = 10_000
_SAMPLE = 200


@dataclass(frozen=True)
class Parsed:
    kind: Kind
    vocabulary: Vocabulary
    readings: Readings | None = None  # for numbers and dates
    markers: tuple[str, ...] = ()  # texts such as "N/A" that were taken to mean missing
    kept_as_text: bool = False  # in a file it would have been a number


def parse_as(kind: Kind, vocabulary: Vocabulary) -> Parsed:
    if kind not in ("number", "date"):
        return Parsed(kind, vocabulary.without(NO_VALUE))
    vocabulary = vocabulary.without(NO_NUMBER)
    parse = parse_numbers if kind == "number" else parse_dates
    return Parsed(kind, vocabulary, parse(vocabulary.texts))


def parse_as_found(header: str, vocabulary: Vocabulary, is_text: bool = False) -> Parsed:
    """The column, read as the kind that suits it. Constants are spotted once it has values.

    Plain numbers that were chosen to be text stay so; "13.5%" or "36 months" could be nothing else.
    """
    words = " ".join(re.findall(r"[^\W_]+|#", re.sub(r"([a-z])([A-Z])", r"\1 \2", header))).lower()
    sample = _sample(vocabulary.texts)
    is_packed_date = _DATE_NAME.search(words) and _all_match(sample, _PACKED_DATE)
    if not is_packed_date and _share_readable(parse_numbers(sample)) > 0.2:
        parsed = parse_as("number", vocabulary)
        if _fits(parsed):
            kind = _kind_of_digits(words, parsed)
            if kind != "number":
                return parse_as(kind, vocabulary)
            if not (is_text and _all_match(vocabulary.texts, _PLAIN_NUMBER)):
                return parsed
            return Parsed(_kind_of_text(words, vocabulary, sample), vocabulary, kept_as_text=True)
    could_be_dates = pc.any(pc.match_substring_regex(sample, DATE_LIKE)).as_py()
    if could_be_dates and _share_readable(parse_dates(sample)) > 0.5:
        parsed = parse_as("date", vocabulary)
        if _fits(parsed):
            return parsed
    text = parse_as("text", vocabulary)
    return Parsed(_kind_of_text(words, text.vocabulary, sample), text.vocabulary)


def _sample(texts: pa.Array) -> pa.Array:
    texts = texts.drop_null()
    spread = texts.take(np.arange(0, len(texts), len(texts) // _SAMPLE + 1))
    return spread.filter(pc.invert(pc.is_in(pc.utf8_lower(spread), pa.array(list(NO_NUMBER)))))


def _all_match(texts: pa.Array, pattern: str) -> bool:
    return bool(pc.all(pc.match_substring_regex(texts, pattern)).as_py())


def _share_readable(readings: Readings) -> float:
    return float(readings.readable.mean()) if len(readings.readable) else 0.0


def _fits(parsed: Parsed) -> bool:
    """Whether the cells that cannot be read are few enough to be slips."""
    assert parsed.readings
    vocabulary, readable = parsed.vocabulary, parsed.readings.readable
    odd = vocabulary.present & ~readable
    if not odd.any():
        return True
    odd_rows, read_rows = vocabulary.rows(odd), vocabulary.rows(readable)
    odd_texts = pc.unique(vocabulary.texts.filter(odd))
    if readable.sum() <= _FEW_LEVELS:
        # "3+" and "< 1 year" are levels of a scale, not slips.
        if pc.any(pc.match_substring_regex(odd_texts, r"^[<>≤≥]|\d ?\+")).as_py():
            return False
    # "refused" among incomes, or "0000-00-00" for everyone who has not left.
    elif len(odd_texts) <= 3 and (odd_rows < read_rows or parsed.kind == "date"):
        return True
    return odd_rows <= _ODD_SHARE * (odd_rows + read_rows) or (odd_rows == 1 and read_rows >= 4)


def _kind_of_digits(words: str, parsed: Parsed) -> Kind:
    """Whether cells that read as numbers are amounts, or labels made of digits."""
    assert parsed.readings
    vocabulary, values = parsed.vocabulary, parsed.readings.values("usual")
    known = values[parsed.readings.readable]
    if (known < 0).any() or (known != np.floor(known)).any():
        return "number"
    if _POSTCODE_NAME.search(words) or _all_match(vocabulary.texts[:_SAMPLE], r"^\d+E\d+$"):
        return "category"
    # As a number, such a cell would lose its leading zeros or its last digits.
    is_label = pc.any(pc.match_substring_regex(vocabulary.texts, r"^(0\d+|\d{16,})$")).as_py()
    if is_label and not _has_stray_zeros(vocabulary, known):
        return "id" if _is_id(words, vocabulary, is_code=True) else "category"
    if _is_id(words, vocabulary, is_code=False) or _is_counter(known, len(vocabulary.codes)):
        return "id"
    return "number"


def _has_stray_zeros(vocabulary: Vocabulary, known: Floats) -> bool:
    """One stray "05" among ages does not make them labels; labels share one length."""
    lengths = pc.min_max(pc.utf8_length(vocabulary.texts)).as_py()
    padded = pc.match_substring_regex(vocabulary.texts, r"^0\d").true_count
    return bool(lengths["min"] < lengths["max"] < 5 and padded < len(known) * _ODD_SHARE)


def _is_counter(known: Floats, rows: int) -> bool:
    if len(known) != rows or rows < _FEW_LEVELS or known.min() > 1:
        return False
    return bool(known.max() - known.min() == rows - 1 and len(np.unique(known)) == rows)


def _is_id(words: str, vocabulary: Vocabulary, is_code: bool) -> bool:
    is_named, is_serial = _ID_NAME.search(words), _SERIAL_NAME.search(words)
    rows = vocabulary.rows(vocabulary.present)
    # Among a few rows, any column may be unique by chance.
    if not (is_named or is_serial or (is_code and rows >= _FEW_LEVELS)):
        return False
    distinct = vocabulary.distinct
    # One person may have several rows.
    if _PERSON_ID_NAME.search(words) and distinct >= _FEW_PEOPLE:
        return True
    return bool((is_named and distinct > 100) or (distinct > 1 and distinct >= rows * 0.9))


def _kind_of_text(words: str, vocabulary: Vocabulary, sample: pa.Array) -> Kind:
    if _POSTCODE_NAME.search(words) or not len(sample):
        return "category"
    if _is_id(words, vocabulary, is_code=_all_match(sample, r"^\S*[\d@]\S*$")):
        return "id"
    distinct = vocabulary.distinct
    is_varied = distinct > vocabulary.rows(vocabulary.present) / 2
    is_long = pc.mean(pc.utf8_length(sample)).as_py() > 50
    if distinct > _MOST_LEVELS or (is_varied and (is_long or distinct > 2 * _FEW_LEVELS)):
        return "text"
    return "category"
