"""The rows that a model learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Integers
from ..base.errors import UserError, counted
from ..base.reporter import note
from .groups import duplicate_groups, joined_by_id, joined_by_likeness
from .preparation import as_numbers
from .table import Table


@dataclass(frozen=True, eq=False)
class Cases:
    frame: pd.DataFrame  # the feature columns, in their own units
    labels: Integers
    class_count: int
    rows: Integers  # each case's position in the table
    groups: Integers  # cases that share a number always stay on one side of a split
    dates: Floats | None = None  # set when the split is by date

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, chosen: Integers) -> Self:
        return replace(
            self,
            frame=self.frame.take(chosen),
            labels=self.labels[chosen],
            rows=self.rows[chosen],
            groups=self.groups[chosen],
            dates=None if self.dates is None else self.dates[chosen],
        )

    def counts(self) -> Integers:
        return np.bincount(self.labels, minlength=self.class_count)


def gather_cases(
    table: Table,
    features: list[str],
    labels: Integers,
    class_count: int,
    date_column: str | None,
    ids: Sequence[str] = (),
) -> Cases:
    """The table's rows that have a label (-1 is none), grouped where they or their `ids` repeat."""
    if not features:
        raise UserError("No column is left to predict from; give at least one the role “feature”.")
    rows = np.flatnonzero(labels >= 0)
    frame = table.frame[features]
    if len(rows) < len(frame):
        frame = frame.take(rows)
    dates = None if date_column is None else _dates(table, date_column, rows)
    groups = duplicate_groups(frame)
    # Later rows of a known borrower are just what a split by date is meant to test on.
    if dates is None:
        for name in ids:
            groups = joined_by_id(groups, table.frame[name].take(rows))
        groups = joined_by_likeness(groups, frame)
    return Cases(frame, labels[rows], class_count, rows, groups, dates)


def _dates(table: Table, column: str, rows: Integers) -> Floats:
    if table.columns[column].kind not in ("date", "number"):
        raise UserError(f"“{column}” holds no dates; split by a date column, or split at random.")
    dates = as_numbers(table.frame[column])[rows]
    if blanks := int(np.isnan(dates).sum()):
        note(f"{counted(blanks, 'row')} with no “{column}” count as the earliest, for training.")
    return np.nan_to_num(dates, nan=-np.inf)
