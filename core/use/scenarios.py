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
from ..tasks.risk.model import RiskModel

SEGMENTS = 5


class Shock(Value):
    column: str
    kind: Literal["percent", "add", "set"]
    amount: float | str

    def applied_to(self, column: "pd.Series[Any]") -> "pd.Series[Any]":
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


class Scenario(Value):
    name: str
    shocks: tuple[Shock, ...]
    segment: tuple[str, str] | None = None  # a column, and one of its bands
    exposure: Exposure | None = None

    def describe(self) -> str:
        where = "where {} is {}".format(*self.segment) if self.segment else "for all rows"
        return f"{', '.join(shock.describe() for shock in self.shocks)}, {where}"

    def fits(self, model: RiskModel, table: Table) -> bool:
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
        return column in groupable(table) and band in segment_names(table.frame[column])


@dataclass(frozen=True)
class Response:
    """The whole book under one scenario."""

    name: str
    description: str
    events: float
    flagged: int
    newly_flagged: int
    newly_passed: int
    loss: float | None
    rows_shocked: int
    rows_out_of_range: int


# Losses can be compared only at one exposure and loss rate, so each of those has a list of its own.
Books = dict[Exposure | None, list[Response]]


def responses(model: RiskModel, frame: pd.DataFrame, scenarios: Sequence[Scenario]) -> Books:
    """Each list holds the book as it is, and then under its scenarios."""
    before = model.probabilities(frame)[:, 1]
    books: Books = {}
    for done, scenario in enumerate(scenarios, 1):
        progress(done / (len(scenarios) + 1), "Scoring the scenarios")
        if scenario.exposure not in books:
            as_it_is = Scenario(name="As it is", shocks=(), exposure=scenario.exposure)
            books[scenario.exposure] = [_response(model, frame, before, as_it_is)]
        books[scenario.exposure].append(_response(model, frame, before, scenario))
    return books


def _response(
    model: RiskModel, frame: pd.DataFrame, before: Floats, scenario: Scenario
) -> Response:
    assert model.threshold is not None
    inside, exposure = _members(frame, scenario) & bool(scenario.shocks), scenario.exposure
    shocked = frame[inside].assign(
        **{s.column: s.applied_to(frame[s.column][inside]) for s in scenario.shocks}
    )
    risk = before.copy()
    if inside.any():
        risk[inside] = model.probabilities(shocked)[:, 1]
    flagged, was_flagged = risk >= model.threshold, before >= model.threshold
    return Response(
        name=scenario.name,
        description=scenario.describe() if scenario.shocks else "",
        events=float(risk.sum()),
        flagged=int(flagged.sum()),
        newly_flagged=int((flagged & ~was_flagged).sum()),
        newly_passed=int((~flagged & was_flagged).sum()),
        loss=_loss(risk, frame, shocked, inside, exposure) if exposure else None,
        rows_shocked=int(inside.sum()),
        rows_out_of_range=_out_of_range(model, shocked, scenario),
    )


def segment_names(column: "pd.Series[Any]") -> list[str]:
    bands, names = banded(column, SEGMENTS)
    return [names[band] for band in np.unique(bands)]


def _members(frame: pd.DataFrame, scenario: Scenario) -> Flags:
    if scenario.segment is None:
        return np.ones(len(frame), dtype=bool)
    column, name = scenario.segment
    bands, names = banded(frame[column], SEGMENTS)
    return np.asarray((np.array(names) == name)[bands])


def _loss(
    risk: Floats, frame: pd.DataFrame, shocked: pd.DataFrame, inside: Flags, exposure: Exposure
) -> float:
    amounts = frame[exposure.column].to_numpy(dtype=float, copy=True)
    amounts[inside] = shocked[exposure.column]
    return float(np.nansum(risk * amounts)) * exposure.loss_rate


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
