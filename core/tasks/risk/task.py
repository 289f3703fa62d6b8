"""The question of a risk model, and its methods."""

from collections.abc import Mapping
from typing import ClassVar, Self

from pydantic import model_validator

from ...base.errors import UserError
from ...base.values import Value
from ...data.roles import ColumnRole, suggest_roles
from ...data.splits import INNER_FOLDS
from ...data.table import Table
from ...data.target import Target
from ...data.vintages import Matured
from ...engine.grid import Grid
from ...engine.pipeline import Choice, Pipeline
from ...engine.task import Task, told_apart
from ...evaluation.metrics import METRICS, RANKED_BY, Metric
from ...evaluation.thresholds import ThresholdRule
from ...methods.models.catalogue import MODELS


class FirstStage(Value):
    """Predicts an ordered bucket, which the risk model is then offered as a column."""

    target: Target  # its classes are the buckets, lowest first
    pipeline: Pipeline = Pipeline(model=Choice.default(MODELS, "first stage"))

    @property
    def column(self) -> str:
        """What the second stage calls the prediction."""
        return f"predicted {self.target.column}"

    def without(self, columns: tuple[str, ...]) -> Self:
        """A column that the second stage may not see must not reach it through the bucket."""
        return self.but(
            pipeline=self.pipeline.but(forced_out=(*self.pipeline.forced_out, *columns))
        )


class RiskTask(Task):
    kind: ClassVar[str] = "risk"
    metrics: ClassVar[Mapping[str, Metric]] = METRICS
    ranked_by: ClassVar[tuple[str, ...]] = RANKED_BY

    target: Target
    threshold: ThresholdRule = ThresholdRule()
    audited: tuple[str, ...] = ()  # beyond the audit-only columns and geography
    matured: Matured | None = None
    first: FirstStage | None = None  # with it, the task has two stages

    @model_validator(mode="after")
    def _sound_first_stage(self) -> Self:
        if self.first:
            self.first.pipeline.check(self.family)
            if self.first.target.column == self.target.column:
                raise UserError("The bucket cannot be the target itself; choose another column.")
        return self

    @property
    def family(self) -> str:
        return RiskTask.kind

    @property
    def answers(self) -> tuple[Target, ...]:
        return (self.target,)

    def suggested_roles(self, table: Table) -> dict[str, ColumnRole]:
        return suggest_roles(table, self.target)

    def definition(self) -> str:
        return told_apart(self.target)

    def describe(self) -> str:
        return self.pipeline.describe() + (" in two stages" if self.first else "")

    def candidates(self, grid: Grid) -> list[Self]:
        """Cells have one stage. The real bucket comes after the decision, so they do without."""
        if (first := self.first) is None:
            return super().candidates(grid)
        forced_in = tuple(name for name in self.pipeline.forced_in if name != first.column)
        forced_out = tuple(name for name in self.pipeline.forced_out if name != first.column)
        pipeline = self.pipeline.but(
            forced_in=forced_in, forced_out=(*forced_out, first.target.column)
        )
        return self.but(first=None, pipeline=pipeline).candidates(grid)

    def fit_seconds(self, million_cells: float) -> float:
        seconds = (len(self.target.classes) or 1) * self.pipeline.seconds(million_cells)
        if self.first is None:
            return seconds
        buckets = len(self.first.target.classes) * self.first.pipeline.seconds(million_cells)
        return 2 * seconds + INNER_FOLDS * buckets
