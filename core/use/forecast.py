"""What the open rows' risks add up to: in all, over time, and by any grouping."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from ..base.arrays import Floats, Integers
from ..base.errors import UserError
from ..base.values import Value
from ..data.preparation import as_numbers
from ..data.profiles import banded, groupable
from ..data.table import Table
from ..data.text import BLANK, short_number
from ..evaluation.expected import expected
from ..evaluation.intervals import Estimate
from ..tasks.risk.outlook import Outlook
from ..tasks.risk.result import RiskResult

NUMBER_GROUPS = 5


class Cost(Value):
    """What an event costs: an amount times a share, each a column or a constant."""

    amount: str | float
    share: str | float = 1.0

    @model_validator(mode="after")
    def _not_negative(self) -> Self:
        if any(
            not isinstance(one, str) and not 0 <= one < np.inf for one in (self.amount, self.share)
        ):
            raise UserError("A cost and its share must each be a column, or a number from zero up.")
        return self

    def describe(self) -> str:
        amount, share = (
            f"“{one}”" if isinstance(one, str) else short_number(one)
            for one in (self.amount, self.share)
        )
        return f"An event costs {amount}" + f" times {share}" * (self.share != 1)

    def of(self, table: Table, rows: Integers) -> Floats:
        """NaN where a column is blank."""
        costs = np.ones(len(rows))
        for factor in (self.amount, self.share):
            if not isinstance(factor, str):
                costs *= factor
                continue
            column = table.columns[table.column(factor)]
            if column.kind != "number":
                raise UserError(f"“{column.name}” holds no amounts; choose a number column.")
            costs *= as_numbers(table.frame[column.name])[rows] / (
                100 if column.is_percentage else 1
            )
        return costs


@dataclass(frozen=True)
class Line:
    name: str
    rows: int
    events: Estimate
    cost: Estimate | None


@dataclass(frozen=True, eq=False)
class Forecast:
    outlook: Outlook
    table: Table
    cost: Cost | None = None

    @property
    def rows(self) -> Integers:
        return self.outlook.cases.index.to_numpy()

    @property
    def costs(self) -> Floats | None:
        return self.cost.of(self.table, self.rows) if self.cost else None

    def total(self) -> Line:
        return _line("All", self.outlook.risks, self.outlook.doubt, self.costs)

    def over_time(self, result: RiskResult) -> list[Line]:
        (steps, doubt), costs = result.over_time(self.outlook), self.costs
        named = zip(result.mark_names, steps.T, strict=True)
        return [_line(name, one, doubt, costs) for name, one in named]

    def by(self, column: str) -> list[Line]:
        """A group's rate is taken to be known only as well as its own past events show it."""
        outlook, costs, risks = self.outlook, self.costs, self.outlook.risks
        values, past = outlook.cases[column], outlook.event_rows
        is_known = past is not None and column in self.table.columns
        if is_known and past is not None:
            values = self.table.frame[column].take(np.append(self.rows, past))
        bands, names = _bands(values)
        bands, past_bands = bands[: len(risks)], bands[len(risks) :]
        shares = np.bincount(bands, risks, len(names)) / (risks.sum() or 1)
        # Leavers may be in none of these groups, as with a status; the model still pools them.
        events = np.maximum(
            np.bincount(past_bands, minlength=len(names)), shares * outlook.events / (1 + is_known)
        )
        doubts = outlook.doubt + np.maximum(1 / (events + 1) - 1 / outlook.events, 0)
        lines = [
            _line(names[band], risks[rows], doubts[band], None if costs is None else costs[rows])
            for band, rows in sorted(_members(bands).items())
        ]
        is_ordered = self.outlook.cases[column].dtype.kind in "fM"
        return lines if is_ordered else sorted(lines, key=lambda line: -(line.events.value or 0))


def groupings(result: RiskResult, table: Table) -> list[str]:
    """The columns that a forecast can be divided by, beginning with a likely one."""
    shared = [name for name in table.named("id") if table.columns[name].distinct < len(table) / 3]
    names = dict.fromkeys([*groupable(table), *shared, *result.model.clock_names])
    used = [name for name in result.summary.importances if name in table.named("category")]
    likely = [name for name in used if 3 <= table.columns[name].distinct <= 20] or used
    return list(dict.fromkeys([*likely[:1], *names]))


def _line(name: str, risks: Floats, doubt: float, costs: Floats | None) -> Line:
    cost = None if costs is None else expected(risks, doubt, np.nan_to_num(costs))
    return Line(name, len(risks), expected(risks, doubt), cost)


def _bands(values: pd.Series[Any]) -> tuple[Integers, list[str]]:
    """Every category by itself, however many there are."""
    if values.dtype.kind in "fM":
        return banded(values, NUMBER_GROUPS)
    codes, levels = values.factorize()
    return np.where(codes < 0, len(levels), codes), [*map(str, levels), BLANK]


def _members(bands: Integers) -> dict[int, Integers]:
    order = np.argsort(bands, kind="stable")
    present, starts = np.unique(bands[order], return_index=True)
    return dict(zip(present.tolist(), np.split(order, starts[1:]), strict=False))
