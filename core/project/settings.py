"""The question and the methods as they stand. Unlike a recipe, they may be incomplete."""

from typing import Self

from pydantic import Field

from ..base.errors import UserError
from ..base.values import Value
from ..data.buckets import parse_cuts
from ..data.roles import ColumnRole
from ..data.splits import Split
from ..data.target import Target
from ..data.vintages import Matured
from ..engine.grid import Grid
from ..engine.pipeline import Choice, Pipeline
from ..evaluation.thresholds import ThresholdRule
from ..methods.uplift.catalogue import UPLIFT_METHODS
from ..tasks.risk.task import FirstStage, RiskTask
from ..tasks.survival.task import TimeTask
from ..tasks.uplift.task import UpliftTask
from .time_settings import TimeSettings


def choices(*names: str) -> tuple[Choice, ...]:
    return tuple(Choice(name=name) for name in names)


class SharedSettings(Value):
    roles: dict[str, ColumnRole] = {}  # the user's own, which override the suggested ones
    split: Split = Split()
    seed: int = 0


class BucketSettings(Value):
    """The first of two stages."""

    wanted: bool = False
    target: Target | None = None
    unread_cuts: str | None = None  # as typed, for as long as they cannot be read
    pipeline: Pipeline = FirstStage.model_fields["pipeline"].default

    def with_cuts(self, typed: str) -> Self:
        assert self.target is not None
        try:
            return self.but(target=parse_cuts(self.target.column, typed), unread_cuts=None)
        except UserError:
            return self.but(unread_cuts=typed)

    def first_stage(self) -> FirstStage | None:
        if not self.wanted:
            return None
        if self.target is None:
            raise UserError(
                "No bucket is chosen; choose its column in the Options of “One model”, or untick "
                "“Predict a credit bucket first”."
            )
        if self.unread_cuts is not None:
            parse_cuts(self.target.column, self.unread_cuts)  # raises, and says why
        return FirstStage(target=self.target, pipeline=self.pipeline)


class GridSettings(Value):
    grid: Grid
    max_features: int | None = Field(default=None, ge=1)


class RiskSettings(Value):
    target: Target | None = None
    time: TimeSettings = TimeSettings()
    pipeline: Pipeline = Pipeline()
    threshold: ThresholdRule = ThresholdRule()
    audited: tuple[str, ...] = ()
    matured: Matured | None = None
    bucket: BucketSettings = BucketSettings()
    selectors: GridSettings = GridSettings(
        grid=Grid(
            selectors=choices("none", "filter", "lasso", "forward", "hybrid", "q-learning"),
            models=choices("logistic"),
            repeats=2,
        )
    )
    models: GridSettings = GridSettings(
        grid=Grid(
            selectors=choices("none"),
            samplers=choices("none", "smote"),
            models=choices("logistic", "forest", "lightgbm"),
        )
    )

    def chosen_target(self) -> Target:
        if self.target is None:
            raise UserError("No target is chosen yet; say on the Data page what to predict.")
        return self.target

    def task(self) -> RiskTask:
        task = RiskTask(
            target=self.chosen_target(),
            pipeline=self.pipeline,
            threshold=self.threshold,
            audited=self.audited,
        )
        if timing := self.time.timing():
            return TimeTask(**dict(task), timing=timing)
        return task.but(matured=self.matured, first=self.bucket.first_stage())

    def with_task(self, task: RiskTask, grid: Grid | None = None) -> Self:
        bucket = self.bucket.but(wanted=False)
        if task.first:
            bucket = BucketSettings(
                wanted=True, target=task.first.target, pipeline=task.first.pipeline
            )
        pipeline = task.pipeline
        settings = self.but(
            target=task.target,
            time=TimeSettings.of(task.scope, is_chosen=True),
            pipeline=pipeline,
            threshold=task.threshold,
            audited=task.audited,
            matured=task.matured,
            bucket=bucket,
        )
        if grid is None:
            return settings
        # The page has no place for "the task's own choice", so it is written out.
        grid = grid.but(
            selectors=grid.selectors or (pipeline.selector,),
            samplers=grid.samplers or (pipeline.sampler,),
            models=grid.models or (pipeline.model,),
        )
        return settings.but(models=GridSettings(grid=grid, max_features=pipeline.max_features))

    def with_cell(self, cell: Pipeline, compared: Pipeline) -> Self:
        """The cell's methods, in one stage as they were compared.

        Columns are forced as they are now, not as they were then. But what the comparison itself
        kept from its cells, such as the real bucket, stays out.
        """
        withheld = [name for name in cell.forced_out if name not in compared.forced_out]
        forced_out = tuple(dict.fromkeys((*self.pipeline.forced_out, *withheld)))
        forced_in = tuple(name for name in self.pipeline.forced_in if name not in forced_out)
        return self.but(
            pipeline=cell.but(forced_in=forced_in, forced_out=forced_out),
            bucket=self.bucket.but(wanted=False),
        )


class UpliftSettings(Value):
    outcome: Target | None = None
    treatment: Target | None = None
    randomised: bool = False
    method: Choice = UpliftTask.model_fields["method"].default
    pipeline: Pipeline = UpliftTask.model_fields["pipeline"].default

    @property
    def has_classifier(self) -> bool:
        return UPLIFT_METHODS[self.method.name].takes_classifier

    def task(self) -> UpliftTask:
        if self.outcome is None or self.treatment is None:
            raise UserError("Uplift needs an outcome and a treatment; choose a column for each.")
        asked = UpliftTask(
            outcome=self.outcome, treatment=self.treatment, randomised=self.randomised
        )
        return asked.with_methods(self.method, self.pipeline)

    def with_task(self, task: UpliftTask) -> Self:
        return self.but(
            outcome=task.outcome,
            treatment=task.treatment,
            randomised=task.randomised,
            method=task.method,
            pipeline=task.pipeline,
        )
