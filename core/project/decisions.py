"""What the user has decided, beyond the recipe: sums, scenarios, budgets and edits."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Literal, Self

import pandas as pd
from pydantic import Field

from ..base.errors import UserError
from ..base.values import Value
from ..data.preparation import Plan
from ..data.target import Target
from ..evaluation.thresholds import ThresholdRule
from ..tasks.uplift.targeting.plan import Basis
from ..tasks.uplift.targeting.valuation import Stakes
from ..use.changes import Limit, limits_of
from ..use.editing import Values
from ..use.forecast import Cost
from ..use.scenarios import Scenario
from .runs import unique_name


class Sums(Value):
    loss: float = Field(ge=0)
    gain: float = Field(ge=0)


class CutOffSums(Value):
    """Flat sums and shares of an amount are of such different sizes that each is kept."""

    amount: str | None = None
    flat: Sums = Sums(loss=5000, gain=1000)
    shares: Sums = Sums(loss=0.6, gain=0.12)

    @property
    def sums(self) -> Sums:
        return self.shares if self.amount else self.flat

    def with_sums(self, sums: Sums) -> Self:
        return self.but(shares=sums) if self.amount else self.but(flat=sums)

    def with_rule(self, rule: ThresholdRule) -> Self:
        if rule.kind != "money":
            return self
        return self.but(amount=rule.amount).with_sums(Sums(loss=rule.loss, gain=rule.gain))

    def rule(self) -> ThresholdRule:
        sums = self.sums
        return ThresholdRule(kind="money", loss=sums.loss, gain=sums.gain, amount=self.amount)


class Scenarios(Value):
    listed: tuple[Scenario, ...] = ()

    def free_name(self) -> str:
        taken = {one.name for one in self.listed}
        names = (f"Scenario {number}" for number in range(len(taken) + 1, 2 * len(taken) + 2))
        return next(name for name in names if name not in taken)

    def with_added(self, scenario: Scenario) -> Self:
        """No earlier one is touched. One with no name is given one, unless it is listed already."""
        if not scenario.name.strip():
            if twins := [one for one in self.listed if one == scenario.but(name=one.name)]:
                raise UserError(f"That is “{twins[0].name}” already; change it, or give it a name.")
            scenario = scenario.but(name=self.free_name())
        name = unique_name(scenario.name, [one.name for one in self.listed])
        return self.but(listed=(*self.listed, scenario.but(name=name)))

    def without(self, scenario: Scenario) -> Self:
        return self.but(listed=tuple(one for one in self.listed if one != scenario))


class Forecasting(Value):
    still_open: tuple[Target, tuple[str, ...]] | None = None  # values that were picked for a target
    amount_column: str | None = None
    amount: float | None = Field(default=None, ge=0)  # where there is no column, as is the share
    share_column: str | None = None
    share: float = Field(default=1.0, ge=0)

    def open_values(self, target: Target) -> tuple[str, ...] | None:
        return self.still_open[1] if self.still_open and self.still_open[0] == target else None

    def cost(self) -> Cost | None:
        amount = self.amount_column or self.amount
        return Cost(amount=amount, share=self.share_column or self.share) if amount else None


class Edit(Value):
    row: int | None  # None is the typical case
    column: str
    kind: str  # the column's at the time, without which the value means nothing
    value: str | float | datetime | None


class WhatIf(Value):
    edits: tuple[Edit, ...] = ()
    locked: dict[str, bool] = {}  # where the user differs from the suggestion
    rising: tuple[str, ...] = ()
    falling: tuple[str, ...] = ()

    def edits_of(self, row: int | None, plans: Iterable[Plan]) -> Values:
        kinds = {plan.name: plan.kind for plan in plans}
        return {
            one.column: pd.Timestamp(one.value) if isinstance(one.value, datetime) else one.value
            for one in self.edits
            if one.row == row and kinds.get(one.column) == one.kind
        }

    def with_edits(self, row: int | None, plans: Iterable[Plan], values: Values) -> Self:
        kept = [one for one in self.edits if one.row != row or one.column not in values]
        made = [
            Edit(row=row, column=plan.name, kind=plan.kind, value=values[plan.name])
            for plan in plans
            if plan.name in values
        ]
        return self.but(edits=(*kept, *made))

    def without_edits(self, row: int | None) -> Self:
        return self.but(edits=tuple(one for one in self.edits if one.row != row))

    def locked_among(self, suggested: Mapping[str, bool]) -> list[str]:
        return [name for name, is_locked in suggested.items() if self.locked.get(name, is_locked)]

    def with_locked(self, suggested: Mapping[str, bool], names: Collection[str]) -> Self:
        changed = set(names) ^ set(self.locked_among(suggested))
        return self.but(locked=self.locked | {name: name in names for name in changed})

    def limits(self, suggested: Mapping[str, bool]) -> dict[str, Limit]:
        return limits_of(self.locked_among(suggested), self.rising, self.falling)


class Targeting(Value):
    """What is None has not been on the screen yet, or follows the result's own suggestion."""

    basis: Basis | None = None
    cost: float = Field(default=100.0, ge=0)
    value: float = Field(default=5_000.0, ge=0)
    with_treated: bool = False
    with_lost: bool = False
    limit: Literal["head count", "budget", "none"] = "head count"
    head_count: int | None = Field(default=None, ge=0)
    budget: float | None = Field(default=None, ge=0)
    pilot_gain: float | None = Field(default=None, gt=0)  # in points
    pilot_seed: int = Field(default=0, ge=0)

    def most_of(self, people: int) -> int:
        """How many of them the limit allows."""
        if self.limit == "budget" and self.budget is not None:
            return Stakes(self.cost, self.value).affordable(self.budget, people)
        if self.limit == "head count" and self.head_count is not None:
            return min(self.head_count, people)
        return people
