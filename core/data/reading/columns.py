"""A parsed column's values, with notes on what could not be read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...base.arrays import Flags, Floats
from ...base.errors import counted, quoted
from ...base.reporter import note
from ..names import mentions
from ..settings import Kind, SettingNeededError
from ..table import Column
from .categories import as_categories
from .dates import SERIAL_DAY
from .kinds import Parsed
from .numbers import parse_numbers
from .sentinels import stand_in_dates, suspected_codes
from .spelling import number_label
from .vocabulary import Vocabulary

type Read = tuple[pd.Series[Any], Column]


def text_column(name: str, kind: Kind, vocabulary: Vocabulary) -> Read:
    if kind in ("id", "text"):
        values = pd.Series(vocabulary.texts.take(vocabulary.codes).to_pandas(), dtype="str")
        return values, Column(name, kind, vocabulary.rows(~vocabulary.present), vocabulary.distinct)
    levels = as_categories(name, vocabulary)
    return pd.Series(levels), Column(name, kind, int(levels.isna().sum()), len(levels.categories))


def measured_column(
    name: str, parsed: Parsed, values: NDArray[Any], missing_codes: Sequence[str]
) -> Read:
    """Numbers or dates for every row, from the value of each text."""
    vocabulary = parsed.vocabulary
    odd = vocabulary.present & np.isnan(values)
    if count := vocabulary.rows(odd):
        examples = quoted(vocabulary.examples(odd))
        if count > 1 and np.isnan(values).all():
            raise SettingNeededError(
                f"The column “{name}” should hold {parsed.kind}s but holds {examples}; "
                "mend the column or change its kind.",
                "kinds",
            )
        note(
            f"In “{name}”, {counted(count, 'cell')} could not be read as a {parsed.kind} and "
            f"counted as missing ({examples}; the first is in row {_first_row(odd, vocabulary):,})."
        )
    if missing_codes and parsed.kind == "number":  # "-9" also means "-9.00"
        codes = parse_numbers(pa.array(missing_codes)).values("usual")
        values = np.where(np.isin(values, codes), np.nan, values)
    signed = np.asarray(pc.ends_with(vocabulary.texts, "%").fill_null(False))
    if parsed.kind == "number" and signed.any():
        values = _on_one_scale(name, vocabulary, values, signed)
    if parsed.kind == "date":
        if pc.all(pc.match_substring_regex(vocabulary.texts[:100], SERIAL_DAY)).as_py():
            note(f"“{name}” holds a spreadsheet's day numbers, which were read as dates.")
        if mentions(name, r"dob|birth\w*|born"):
            values = _born_already(vocabulary, values)
    summary = replace(_described(name, parsed, values), is_percentage=bool(signed.any()))
    return pd.Series(values.take(vocabulary.codes), copy=False), summary


def _on_one_scale(name: str, vocabulary: Vocabulary, values: Floats, signed: Flags) -> Floats:
    """Among percentages such as 13.5%, a plain 0.12 is 12%."""
    plain = ~signed & (np.abs(values) > 0)
    if not plain.any() or np.abs(values[plain]).max() > 1 or np.nanmedian(values[signed]) < 2:
        return values
    example = vocabulary.examples(plain)[0]
    note(f"In “{name}”, fractions such as “{example}” were read as percentages, like the rest.")
    return np.where(plain, (values * 100).round(12), values)


def _born_already(vocabulary: Vocabulary, values: NDArray[Any]) -> NDArray[Any]:
    """Nobody is born in the future, so 25/03/45 is in 1945."""
    has_century = np.asarray(pc.match_substring_regex(vocabulary.texts, r"\d{4}").fill_null(False))
    early = (values > np.datetime64("today")) & ~has_century
    return np.where(early, pd.DatetimeIndex(values) - pd.DateOffset(years=100), values)


def _first_row(chosen: NDArray[np.bool_], vocabulary: Vocabulary) -> int:
    return int(chosen[vocabulary.codes].argmax()) + 1


def _described(name: str, parsed: Parsed, values: NDArray[Any]) -> Column:
    kind, blank = parsed.kind, np.isnan(values)
    missing, distinct = parsed.vocabulary.rows(blank), np.unique(values[~blank])
    if kind == "number":
        codes = suspected_codes(distinct, lambda value: parsed.vocabulary.rows(values == value))
    else:
        codes = tuple(parsed.vocabulary.examples(stand_in_dates(values)))
    if codes:
        note(
            f"In “{name}”, {quoted(codes)} may stand for “unknown”; if so, the read settings can "
            "make it a blank."
        )
    return Column(name, kind, missing, len(distinct), codes)


def is_constant(column: Column) -> bool:
    """One value beside blanks is not constant: being blank may itself tell something."""
    return column.distinct == 0 or (column.distinct == 1 and not column.missing)


def as_constant(values: pd.Series[Any]) -> pd.Series[Any]:
    levels = [
        number_label(value) if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
        for value in values[:1].dropna()
    ]
    codes = np.full(len(values), len(levels) - 1, dtype=np.int8)
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(levels, dtype="str")))
