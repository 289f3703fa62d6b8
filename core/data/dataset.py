"""What learners see: features, an outcome, and how the rows may be split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Integers
from ..base.errors import UserError, counted
from ..base.reporter import note
from .groups import duplicate_groups, joined_by_id, joined_by_likeness
from .preparation import as_numbers
from .table import Table


class Outcome(Protocol):
    def take(self, chosen: Integers) -> Self: ...

    @property
    def strata(self) -> Classes:
        """What folds should hold in equal shares. A row with no outcome has the label -1."""


@dataclass(frozen=True, eq=False)
class Classes:
    labels: Integers
    count: int

    def take(self, chosen: Integers) -> Self:
        return replace(self, labels=self.labels[chosen])

    @property
    def strata(self) -> Self:
        return self

    def sizes(self) -> Integers:
        return np.bincount(self.labels, minlength=self.count)

    def crossed(self, inner: Classes) -> Classes:
        """A class for each pair: those of `inner` within each of these."""
        labels = self.labels * inner.count + inner.labels
        known = (self.labels >= 0) & (inner.labels >= 0)
        return Classes(np.where(known, labels, -1), self.count * inner.count)


@dataclass(frozen=True, eq=False)
class Amounts:
    values: Floats

    def take(self, chosen: Integers) -> Self:
        return replace(self, values=self.values[chosen])

    @property
    def strata(self) -> Classes:
        return Classes(np.where(np.isnan(self.values), -1, 0), 1)


@dataclass(frozen=True, eq=False)
class Dataset[Y: Outcome]:
    features: pd.DataFrame  # in their own units
    outcome: Y
    rows: Integers  # each case's position in the table
    groups: Integers  # cases that share a number always stay on one side of a split
    dates: Floats | None = None  # set when the split is by date
    arm: Classes | None = None  # the action that each case had; 0 is the control
    weights: Floats | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, chosen: Integers) -> Self:
        return replace(
            self,
            features=self.features.take(chosen),
            outcome=self.outcome.take(chosen),
            rows=self.rows[chosen],
            groups=self.groups[chosen],
            dates=None if self.dates is None else self.dates[chosen],
            arm=None if self.arm is None else self.arm.take(chosen),
            weights=None if self.weights is None else self.weights[chosen],
        )

    @property
    def strata(self) -> Classes:
        return self.outcome.strata if self.arm is None else self.arm.crossed(self.outcome.strata)

    @property
    def treated(self) -> Integers:
        assert self.arm is not None
        return self.arm.labels


Labelled = Dataset[Classes]
AnyDataset = Dataset[Any]


def gather_dataset[Y: Outcome](
    table: Table,
    features: list[str],
    outcome: Y,
    date_column: str | None = None,
    ids: Sequence[str] = (),
    arm: Classes | None = None,
) -> Dataset[Y]:
    """The table's rows that have an outcome and any arm, grouped where they or `ids` repeat."""
    if not features:
        raise UserError("No column is left to predict from; give at least one the role “feature”.")
    every = np.arange(len(table))
    dataset = Dataset(table.frame[features], outcome, every, every, arm=arm)
    if len(rows := np.flatnonzero(dataset.strata.labels >= 0)) < len(table):
        dataset = dataset.take(rows)
    dates = None if date_column is None else _dates(table, date_column, rows)
    groups = duplicate_groups(dataset.features)
    # Later rows of a known borrower are just what a split by date is meant to test on.
    if dates is None:
        for name in ids:
            groups = joined_by_id(groups, table.frame[name].take(rows))
        groups = joined_by_likeness(groups, dataset.features)
    return replace(dataset, groups=groups, dates=dates)


def _dates(table: Table, column: str, rows: Integers) -> Floats:
    if table.columns[column].kind not in ("date", "number"):
        raise UserError(f"“{column}” holds no dates; split by a date column, or split at random.")
    dates = as_numbers(table.frame[column])[rows]
    if blanks := int(np.isnan(dates).sum()):
        note(f"{counted(blanks, 'row')} with no “{column}” count as the earliest, for training.")
    return np.nan_to_num(dates, nan=-np.inf)
