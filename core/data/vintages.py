"""Loans by the period in which they started, and which of them are old enough to judge."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from ..base.arrays import Integers
from ..base.errors import UserError, counted
from ..base.reporter import note
from ..base.values import Value
from .table import Table

MOST_PERIODS = 30
MOST_UNRESOLVED = 0.15


class Matured(Value):
    """Only rows that started before this day are used."""

    column: str
    before: date

    def applied_to(self, table: Table, labels: Integers) -> Integers:
        column = table.column(self.column)
        if table.columns[column].kind != "date":
            raise UserError(f"“{column}” holds no dates; choose the column with the start date.")
        old = (table.frame[column] < pd.Timestamp(self.before)).to_numpy()
        if not (labels[old] >= 0).any():
            raise UserError(
                f"No row with an outcome started before {self.before}; choose a later day."
            )
        young = counted(int((labels[~old] >= 0).sum()), "row")
        note(f"Left out {young} with an outcome where “{column}” is not before {self.before}.")
        return np.where(old, labels, -1)


@dataclass(frozen=True)
class Vintage:
    name: str
    start: date
    events: int
    resolved: int
    unresolved: int

    @property
    def unresolved_share(self) -> float:
        return self.unresolved / (self.resolved + self.unresolved)


def vintages(table: Table, column: str, labels: Integers) -> list[Vintage]:
    """By month, quarter or year: the finest that fits a chart. Label -1 means unresolved."""
    dates = table.frame[column]
    months = (dates.max() - dates.min()).days / 30
    unit = "M" if months <= MOST_PERIODS else "Q" if months <= 3 * MOST_PERIODS else "Y"
    kinds = pd.DataFrame({"events": labels == 1, "resolved": labels >= 0, "unresolved": labels < 0})
    sums = kinds.groupby(dates.dt.to_period(unit)).sum()
    return [
        Vintage(str(period), period.start_time.date(), *counts)
        for period, counts in zip(sums.index, sums.to_numpy().tolist(), strict=True)
    ]


def first_immature(found: list[Vintage]) -> date | None:
    """The start of the latest run of vintages in which many loans have no outcome yet."""
    start = None
    for vintage in reversed(found):
        if vintage.unresolved_share <= MOST_UNRESOLVED:
            return start
        start = vintage.start
    return None
