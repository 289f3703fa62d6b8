"""The rows that a model learns from."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Integers
from ..base.errors import UserError, counted
from ..base.reporter import note
from .preparation import as_numbers
from .table import Table

FEWEST_GROUPS = 20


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
    table: Table, features: list[str], labels: Integers, class_count: int, date_column: str | None
) -> Cases:
    """The table's rows that have a label (-1 is none), with their duplicates found."""
    if not features:
        raise UserError("No column is left to predict from; give at least one the role “feature”.")
    rows = np.flatnonzero(labels >= 0)
    frame = table.frame[features]
    if len(rows) < len(frame):
        frame = frame.take(rows)
    dates = None if date_column is None else _dates(table, date_column, rows)
    return Cases(frame, labels[rows], class_count, rows, duplicate_groups(frame), dates)


def duplicate_groups(frame: pd.DataFrame) -> Integers:
    """One number for each set of identical rows, or for each row where repeats are natural.

    The outcome is no part of the comparison: parting twins by outcome would teach a model the
    opposite of what it is then tested on.
    """
    groups, distinct = pd.factorize(pd.util.hash_pandas_object(frame, index=False))
    repeats = len(frame) - len(distinct)
    if not repeats:
        return groups
    # Columns shuffled one by one show how many repeats so few values would give by chance.
    generator = np.random.default_rng(0)
    shuffled = frame.apply(lambda column: column.array.take(generator.permutation(len(frame))))
    by_chance = int(pd.util.hash_pandas_object(shuffled, index=False).duplicated().sum())
    if len(distinct) < FEWEST_GROUPS or by_chance >= 0.8 * repeats:
        note(
            f"{counted(repeats, 'row')} repeat another, as is natural with so few distinct "
            "values; they count as separate cases."
        )
        return np.arange(len(frame))
    note(
        f"{counted(repeats, 'row')} repeat another in every feature; identical rows stay on "
        "the same side of every split."
    )
    return groups


def _dates(table: Table, column: str, rows: Integers) -> Floats:
    if table.columns[column].kind not in ("date", "number"):
        raise UserError(f"“{column}” holds no dates; split by a date column, or split at random.")
    dates = as_numbers(table.frame[column])[rows]
    if blanks := int(np.isnan(dates).sum()):
        note(f"{counted(blanks, 'row')} with no “{column}” count as the earliest, for training.")
    return np.nan_to_num(dates, nan=-np.inf)
