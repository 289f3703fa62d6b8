"""Dates as a count of calendar months, so that twelve of them are always a year."""

from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Floats
from .reading.sentinels import stand_in_dates

A_DAY = 1 / 31
_NEVER = np.datetime64("2090")
_A_MONTH = np.timedelta64(1, "M")
_FAR = np.timedelta64(5 * 365, "D")


def is_dated(column: pd.Series[Any]) -> Flags:
    """Whether each cell holds a real date, and not a blank or a placeholder for one."""
    days = column.to_numpy("datetime64[D]")
    real = ~np.isnat(days) & ~stand_in_dates(days) & (days < _NEVER)
    # Any other placeholder shows itself: it is on many rows, and years away from the rest.
    for outermost in (np.min, np.max):
        if real.any():
            rest = real & (days != (edge := outermost(days[real])))
            is_common = real.sum() - rest.sum() > max(0.1 * len(days), 2)
            if is_common and rest.any() and abs(outermost(days[rest]) - edge) > _FAR:
                real = rest
    return np.asarray(real)


def months_of(column: pd.Series[Any]) -> Floats:
    """Months since 1970, with the day as a fraction. Blanks and placeholders are NaN."""
    real, months = is_dated(column), np.full(len(column), np.nan)
    months[real] = _months(column.to_numpy("datetime64[D]")[real])
    return months


def month_at(day: date) -> float:
    return float(_months(np.array([day], "datetime64[D]"))[0])


def day_at(months: float) -> date:
    month = np.datetime64(int(np.floor(months)), "M")
    first, after = (one.astype("datetime64[D]") for one in (month, month + _A_MONTH))
    day: date = (
        first + np.timedelta64(round(months % 1 * (after - first).astype(int)), "D")
    ).item()
    return day


def _months(days: Any) -> Floats:
    month = days.astype("datetime64[M]")
    first, after = month.astype("datetime64[D]"), (month + _A_MONTH).astype("datetime64[D]")
    return np.asarray(month.astype(int) + (days - first) / (after - first))
