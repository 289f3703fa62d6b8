"""Numbers as people write them: 1.234,5 and $1,200, 13.5% and (350), 36 months."""

import unicodedata
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Floats
from .readings import Readings, Way

_MONEY = r"(?:US|[ACRS]|NZ|HK)?\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr|zł"
_MEASURE = r"%|(?i:months?|mths?|mos?|years?|yrs?|weeks?|days?|hours?|hrs?|km|miles?|kg)"
_DRESSED = (
    rf"^(?P<sign>[-+(]?) ?(?P<before>{_MONEY})? ?(?P<inner>[-(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eE][-+]?\d+)?)"
    rf"(?P<close>\)?) ?(?P<after>{_MONEY}|{_MEASURE})?(?P<end>[-)]?)$"
)
_ACCOUNTING_ZERO = r"^(\p{Sc} *-|- *\p{Sc})$"
_BARE = r"^[-+]?[0-9.,]*$"
_DOUBTFUL_POINT = r"^[-+]?[1-9]\d{0,2}\.\d{3}$"
_LOOKALIKES = str.maketrans({"\N{MINUS SIGN}": "-", "\N{RIGHT SINGLE QUOTATION MARK}": "'"})


def parse_numbers(texts: pa.Array) -> Readings:
    """Read trimmed texts with a decimal point and with a decimal comma."""
    with suppress(pa.ArrowInvalid):
        return _plain(texts)
    bare, has_currency = _undressed(texts)
    point, comma = _with_marks(bare, ".", ","), _with_marks(bare, ",", ".")
    return Readings(point, comma, _hint(bare, has_currency))


def _plain(texts: pa.Array) -> Readings:
    """The quick way, for numbers as programs write them. Raises ArrowInvalid for any other."""
    pc.cast(texts[:100], pa.float64())  # failing is slow, so fail on a few
    values = _floats(texts)
    pointed = pc.match_substring(texts, ".").fill_null(False)
    comma = np.where(pointed.to_numpy(zero_copy_only=False), np.nan, values)
    if pc.all(pc.match_substring_regex(texts.filter(pointed)[:1000], _DOUBTFUL_POINT)).as_py():
        return Readings(values, _with_marks(texts, ",", "."), _hint(texts, has_currency=False))
    return Readings(values, comma)


def _floats(texts: pa.Array) -> Floats:
    values = pc.cast(texts, pa.float64()).to_numpy(zero_copy_only=False)
    return np.asarray(np.where(np.isinf(values), np.nan, values))


def _undressed(texts: pa.Array) -> tuple[pa.Array, bool]:
    """The texts as a sign and digits (else null), and whether they carried a currency."""
    is_dressed = pc.invert(pc.match_substring_regex(texts, _BARE)).fill_null(False)
    dressed = texts.filter(is_dressed)
    if not len(dressed):
        return texts, False
    if not pc.all(pc.string_is_ascii(dressed)).as_py():
        plain = (unicodedata.normalize("NFKC", text) for text in dressed.to_pylist())
        dressed = pa.array([text.translate(_LOOKALIKES) for text in plain])
    dressed = pc.replace_substring_regex(dressed, _ACCOUNTING_ZERO, "0")
    sign, before, inner, digits, close, after, end = pc.extract_regex(dressed, _DRESSED).flatten()

    marks = pc.binary_join_element_wise(sign, inner, close, end, "")
    signs = pa.array(["", "", "-", "-"]).take(pc.index_in(marks, pa.array(["", "+", "-", "()"])))
    bare = pc.binary_join_element_wise(signs, digits, "")

    # "3 months" and "2 years" are not on one scale, so only the commonest unit is read.
    units = pc.utf8_rtrim(pc.utf8_lower(pc.binary_join_element_wise(before, after, "")), "s")
    tally = pc.value_counts(units.filter(pc.not_equal(units, ""))).to_pylist()
    unit = max(tally, key=lambda entry: entry["counts"])["values"] if tally else ""
    bare = pc.if_else(pc.is_in(units, pa.array(["", unit])), bare, None)
    has_currency = pc.match_substring_regex(unit, rf"^(?i:{_MONEY})$").as_py()
    return pc.replace_with_mask(texts, is_dressed, bare), has_currency


def _with_marks(bare: pa.Array, decimal: str, thousands: str) -> Floats:
    # Groups of two before the last are the Indian way: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}' ]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    if thousands != ",":
        grouped = grouped.partition("|")[0]
    pattern = rf"^[-+]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?$"
    valid = pc.if_else(pc.match_substring_regex(bare, pattern), bare, None)
    for mark in (thousands, "'", " "):
        valid = pc.replace_substring(valid, mark, "")
    return _floats(pc.replace_substring(valid, decimal, "."))


def _hint(bare: pa.Array, has_currency: bool) -> Way | None:
    """Money has no three decimals, and 950 beside 1,200 shows that the comma marks thousands."""

    def occurs(pattern: str) -> bool:
        return bool(pc.any(pc.match_substring_regex(bare[:5000], pattern)).as_py())

    if occurs(r"\d,\d{3}$") and (has_currency or (occurs(r"^-?\d{1,3}$") and occurs(r",\d\d0$"))):
        return "usual"
    if occurs(r"^-?\d{3}$") and occurs(r"\.\d\d0$"):
        return "other"
    return None
