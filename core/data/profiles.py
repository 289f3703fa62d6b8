"""Aggregates for exploring a table: no chart is handed the rows themselves."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Integers
from .preparation import as_date, as_numbers
from .table import Table
from .text import BLANK, OTHER, cell_text, short_number

BANDS = 12
MOST_LEVELS = 20


@dataclass(frozen=True, eq=False)
class Breakdown:
    """How the classes are spread over one column's values."""

    column: str
    bands: list[str]
    counts: Integers  # bands × classes


def groupable(table: Table) -> list[str]:
    """The columns that `banded` can divide."""
    kinds = ("number", "category", "date")
    return [name for name, column in table.columns.items() if column.kind in kinds]


def banded(column: pd.Series[Any], most_bands: int = BANDS) -> tuple[Integers, list[str]]:
    """Each row's band and the bands' names: categories, or ranges of about equal size."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = column.cat.codes.to_numpy()
        counts = np.bincount(codes[codes >= 0], minlength=len(column.cat.categories))
        shown = np.sort(np.argsort(-counts, kind="stable")[:MOST_LEVELS])
        lookup = np.full(len(counts) + 1, len(shown))
        lookup[shown], lookup[-1] = np.arange(len(shown)), len(shown) + 1
        return lookup[codes], [*map(str, column.cat.categories[shown]), OTHER, BLANK]
    values = as_numbers(column)
    ordered = np.sort(values[~np.isnan(values)])
    starts = np.unique(ordered)
    if len(starts) > MOST_LEVELS:
        starts = np.unique(ordered[np.arange(most_bands) * len(ordered) // most_bands])
        # A value that fills several bands by itself, as zero often does, gets one to itself.
        after = np.searchsorted(ordered, starts, side="right")
        crowded = after - np.searchsorted(ordered, starts) > len(ordered) / most_bands
        starts = np.union1d(starts, ordered[after[crowded & (after < len(ordered))]])
    ends = [*ordered[np.searchsorted(ordered, starts[1:]) - 1], *ordered[-1:]]
    text = _day if pd.api.types.is_datetime64_any_dtype(column) else short_number
    names = [
        text(start) if start == end else f"{text(start)} to {text(end)}"
        for start, end in zip(starts.tolist(), map(float, ends), strict=True)
    ]
    bands = np.searchsorted(starts, values, side="right") - 1
    return np.where(np.isnan(values), len(names), bands), [*names, BLANK]


def breakdown(table: Table, column: str, labels: Integers, class_count: int) -> Breakdown:
    """Rows labelled -1 are left out, and so are bands with no rows."""
    used = labels >= 0
    bands, names = banded(table.frame[column][used])
    cells = np.bincount(bands * class_count + labels[used], minlength=len(names) * class_count)
    counts = cells.reshape(len(names), class_count)
    filled = np.flatnonzero(counts.sum(axis=1))
    return Breakdown(column, [names[band] for band in filled], counts[filled])


def blank_profile(table: Table, labels: Integers, class_count: int) -> pd.DataFrame:
    """For each column with blanks, largest gap first: the share of each class that is blank."""
    used = labels >= 0
    sizes = np.maximum(np.bincount(labels[used], minlength=class_count), 1)
    shares = {
        column.name: np.bincount(
            labels[used & table.frame[column.name].isna().to_numpy()], minlength=class_count
        )
        / sizes
        for column in table.columns.values()
        if 0 < column.missing < len(table)
    }
    return pd.DataFrame(dict(sorted(shares.items(), key=lambda item: -np.ptp(item[1])))).T


def _day(days: float) -> str:
    return cell_text(as_date(math.floor(days)))
