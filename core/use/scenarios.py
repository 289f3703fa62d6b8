"""Shocks to the whole book, and the model's response."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Floats
from ..base.reporter import progress
from ..base.values import Value
from ..data.preparation import NumberPlan
from ..data.profiles import banded, groupable
from ..data.table import Table
from ..data.text import cell_text
from ..methods.models.forms import sigmoid
from ..tasks.risk.model import RiskModel
from ..tasks.risk.outlook import Outlook

SEGMENTS = 5


class Shock(Value):
    column: str
    kind: Literal["percent", "add", "set"]
    amount: float | str

    def applied_to(self, column: pd.Series[Any]) -> pd.Series[Any]:
        """Blank numbers stay blank unless they are set."""
        if isinstance(self.amount, str):
            return pd.Series(
                pd.Categorical.from_codes(np.zeros(len(column), int), pd.Index([self.amount])),
                column.index,
            )
        if self.kind == "set":
            return pd.Series(self.amount, column.index)
        return column * (1 + self.amount / 100) if self.kind == "percent" else column + self.amount

    def describe(self) -> str:
        if self.kind == "set":
            return f"{self.column} = {cell_text(self.amount)}"
        return f"{self.column} {self.amount:+,g}{'%' if self.kind == 'percent' else ''}"


class Exposure(Value):
    column: str
    loss_rate: float

    def describe(self) -> str:
        return f"An event costs {self.loss_rate * 100:g}% of {self.column}"


class Book(Value):
    """Scenarios can be compared only on the same rows, at one exposure and loss rate."""

    segment: tuple[str, str] | None = None
    exposure: Exposure | None = None

    def describe(self) -> str:
        where = (
            "Open rows where {} is {}".format(*self.segment) if self.segment else "All open rows"
        )
        return ". ".join([where, *([self.exposure.describe()] if self.exposure else [])])


class Scenario(Value):
    name: str
    shocks: tuple[Shock, ...]
    segment: tuple[str, str] | None = None  # a column, and one of its bands
    exposure: Exposure | None = None

    def describe(self) -> str:
        where = "where {} is {}".format(*self.segment) if self.segment else "for all open rows"
        return f"{', '.join(shock.describe() for shock in self.shocks)}, {where}"

    @property
    def book(self) -> Book:
        return Book(segment=self.segment, exposure=self.exposure)

    def fits(self, model: RiskModel, table: Table, cases: pd.DataFrame) -> bool:
        """It may have been made for another model, or before a column's kind was changed."""
        kinds = {plan.name: plan.kind for plan in model.plans}
        for shock in self.shocks:
            if kinds.get(shock.column) != (
                "category" if isinstance(shock.amount, str) else "number"
            ):
                return False
        if self.exposure and self.exposure.column not in table.named("number"):
            return False
        if self.segment is None:
            return True
        column, band = self.segment
        return column in groupable(table) and band in segment_names(cases[column])


@dataclass(frozen=True)
class Response:
    """A book under one scenario."""

    name: str
    description: str
    events: float
    flagged: int
    newly_flagged: int
    newly_passed: int
    loss: float | None
    rows: int
    rows_out_of_range: int


Books = dict[Book, list[Response]]


def responses(model: RiskModel, outlook: Outlook, scenarios: Sequence[Scenario]) -> Books:
    """Each list holds the book as it is, and then under its scenarios.

    The risks are the forecast's own, moved by as much as the model's log-odds move.
    """
    cases, books = outlook.cases, Books()
    offsets = _log_odds(outlook.risks) - _log_odds(model.probabilities(cases)[:, 1])
    for done, scenario in enumerate(scenarios, 1):
        progress(done / (len(scenarios) + 1), "Scoring the scenarios")
        inside = _members(cases, scenario)
        frame, before = cases[inside], outlook.risks[inside]
        if scenario.book not in books:
            as_it_is = scenario.but(name="As it is", shocks=())
            books[scenario.book] = [_response(model, frame, before, before, as_it_is)]
        frame = frame.assign(**{s.column: s.applied_to(frame[s.column]) for s in scenario.shocks})
        after = sigmoid(_log_odds(model.probabilities(frame)[:, 1]) + offsets[inside])
        books[scenario.book].append(_response(model, frame, before, after, scenario))
    return books


def _log_odds(risks: Floats) -> Floats:
    risks = risks.clip(1e-12, 1 - 1e-12)
    return np.asarray(np.log(risks / (1 - risks)))


def _response(
    model: RiskModel, shocked: pd.DataFrame, before: Floats, risk: Floats, scenario: Scenario
) -> Response:
    assert model.threshold is not None
    flagged, was_flagged = risk >= model.threshold, before >= model.threshold
    loss = None
    if exposure := scenario.exposure:
        loss = float(np.nansum(risk * shocked[exposure.column].to_numpy())) * exposure.loss_rate
    return Response(
        name=scenario.name,
        description=scenario.describe() if scenario.shocks else "",
        events=float(risk.sum()),
        flagged=int(flagged.sum()),
        newly_flagged=int((flagged & ~was_flagged).sum()),
        newly_passed=int((~flagged & was_flagged).sum()),
        loss=loss,
        rows=len(shocked),
        rows_out_of_range=_out_of_range(model, shocked, scenario),
    )


def segment_names(column: pd.Series[Any]) -> list[str]:
    bands, names = banded(column, SEGMENTS)
    return [names[band] for band in np.unique(bands)]


def _members(frame: pd.DataFrame, scenario: Scenario) -> Flags:
    if scenario.segment is None:
        return np.ones(len(frame), dtype=bool)
    column, name = scenario.segment
    bands, names = banded(frame[column], SEGMENTS)
    return np.asarray((np.array(names) == name)[bands])


def _out_of_range(model: RiskModel, shocked: pd.DataFrame, scenario: Scenario) -> int:
    outside, columns = (
        np.zeros(len(shocked), dtype=bool),
        {shock.column for shock in scenario.shocks},
    )
    for plan in model.plans:
        if isinstance(plan, NumberPlan) and plan.name in columns:
            values = shocked[plan.name].to_numpy()
            outside |= (values < plan.low) | (values > plan.high)
    return int(outside.sum())
