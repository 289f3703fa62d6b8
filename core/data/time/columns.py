"""The columns that tell the time, as numbers. One that a file lacks is blank throughout."""

import re

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Integers
from ...base.errors import UserError
from ..calendar import months_of
from ..names import mentions
from ..preparation import as_numbers
from ..reading.spelling import fold
from ..table import Table
from ..target import Target, labels_of
from .timing import EVENT, OPEN, OTHER, USUAL_HORIZON, Timing

UNSAID = -2  # the status is blank
MONTHS, PERIODS = "months", "periods"
# Each unit, as a name may mention it, and how many of it make a year.
_UNITS = {
    "years": ("years?|yrs?", 1.0),
    "quarters": ("quarters?", 4.0),
    MONTHS: ("months?|mths?|mob", 12.0),
    "weeks": ("weeks?", 52.0),
    "days": ("days?", 365.0),
}


def dates_in(table: Table, name: str | None) -> Floats:
    if name is None or name not in table.columns:
        return np.full(len(table), np.nan)
    if table.columns[name].kind != "date":
        raise UserError(
            f"“{name}” does not hold different dates; choose another column, or have it read as "
            "a date."
        )
    return months_of(table.frame[name])


def ends_in(table: Table, *names: str | None) -> Floats:
    """Each row's first end among these columns. The day of the export, on open rows, is none."""
    found = np.full(len(table), np.nan)
    for name in names:
        dates = dates_in(table, name)
        counts = np.unique(dates[~np.isnan(dates)], return_counts=True)[1]
        if len(counts) > 1 and counts[-1] > max(0.1 * len(table), 5 * int(counts[:-1].max())):
            dates[dates == np.nanmax(dates)] = np.nan
        found = np.fmin(found, dates)
    return found


def durations_in(table: Table, name: str | None) -> Floats:
    if name is None or name not in table.columns:
        return np.full(len(table), np.nan)
    if table.columns[name].kind != "number":
        raise UserError(f"“{name}” does not hold different numbers, so it cannot be the duration.")
    return as_numbers(table.frame[name])


def duration_unit(name: str) -> tuple[str, float]:
    """The unit in the plural, and the horizon that is usual in it."""
    named = [(unit, year) for unit, (words, year) in _UNITS.items() if mentions(name, words)]
    return named[0] if named else (f"units of “{name}”", USUAL_HORIZON)


def periods_in(table: Table, name: str) -> tuple[Floats, str]:
    """When each row's period ends: in whole months if it is a date, a year or a quarter."""
    kind, column = table.columns[name].kind, table.frame[name]
    if kind == "constant":  # a file of one period
        column = column.astype("str")
        if (numbers := pd.to_numeric(column, errors="coerce")).notna().any():
            kind, column = "number", numbers
        elif column.str.match(r"\d{4}-\d\d-\d\d").any():
            kind, column = "date", pd.to_datetime(column)
    if kind == "date":
        return np.floor(months_of(column)) + 1, MONTHS
    if kind == "number":
        values = as_numbers(column)
        known = values[~np.isnan(values)]
        if ((known >= 1900) & (known <= 2100)).all():
            return (values - 1969) * 12, MONTHS
        if ((known >= 190001) & (known <= 210012) & (known % 100 >= 1) & (known % 100 <= 12)).all():
            return (values // 100 - 1970) * 12 + values % 100, MONTHS
        return values, PERIODS
    codes, levels = column.factorize()
    quarters = [re.search(r"(?=.*(\d{4}))(?=.*Q([1-4]))", str(one).upper()) for one in levels]
    ends = [(int(found[1]) - 1970) * 12 + 3 * int(found[2]) for found in quarters if found]
    if len(ends) < len(levels):
        raise UserError(f"“{name}” holds no dates, years or numbers, so it cannot be the period.")
    return np.array([*ends, np.nan])[codes], MONTHS


def statuses(table: Table, target: Target, timing: Timing) -> Integers:
    """What the target says of each row: OPEN, EVENT, OTHER or UNSAID."""
    if target.column not in table.columns:
        return np.full(len(table), UNSAID)
    labels = labels_of(table, target.column, target.cuts)
    said = dict.fromkeys(map(fold, timing.open), OPEN) | dict.fromkeys(
        map(fold, target.events), EVENT
    )
    rest = OPEN if target.column == timing.end else OTHER
    lookup = np.array([*(said.get(fold(one), rest) for one in labels.cat.categories), UNSAID])
    return np.asarray(lookup[labels.cat.codes.to_numpy()])


def share_by_value(table: Table, target: Target, flags: Floats) -> Floats:
    """For each row, the share that is flagged among the rows with its value of the target."""
    if target.column not in table.columns:
        return np.zeros(len(table))
    codes = labels_of(table, target.column, target.cuts).cat.codes.to_numpy()
    return pd.Series(flags).groupby(codes).transform("mean").to_numpy(dtype=float)


def grain_of(values: Floats) -> float:
    """The step to which values were rounded, such as a day, a month or a thousand."""
    gaps = np.diff(np.unique(values[~np.isnan(values)]))
    return float(np.quantile(gaps, 0.1, method="lower")) if len(gaps) else 0.0
