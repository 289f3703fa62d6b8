"""Everything that decides a result, apart from the data."""

from itertools import product
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ..base.catalogue import Catalogue, Setting, TaskKind
from ..base.errors import UserError, quoted
from ..base.values import Value
from ..data.preparation import Binning
from ..data.roles import ColumnRole
from ..data.settings import ReadSettings
from ..data.splits import Split
from ..data.target import Target
from ..data.vintages import Matured
from ..evaluation.thresholds import ThresholdRule
from ..methods.balance.catalogue import SAMPLERS
from ..methods.models.catalogue import MODELS
from ..methods.selection.catalogue import SELECTORS
from ..methods.uplift.catalogue import UPLIFT_METHODS


class Choice(Value):
    """A catalogue's method, with the options that differ from its defaults."""

    name: str
    options: dict[str, Setting] = {}

    def check(self, catalogue: Catalogue, task: TaskKind) -> None:
        method = catalogue[self.name]
        method.settings(self.options)
        if task not in method.tasks:
            raise UserError(
                f"The {catalogue.noun} “{self.name}” does not serve {task} models; "
                f"choose from {quoted(catalogue.names(task), limit=20)}."
            )


class Stage(Value):
    selector: Choice = Choice(name="none")
    max_features: int | None = Field(default=None, ge=1)
    forced_in: tuple[str, ...] = ()
    forced_out: tuple[str, ...] = ()
    sampler: Choice = Choice(name="none")
    model: Choice = Choice(name="auto")
    binning: Binning = Binning()

    def check(self, task: TaskKind) -> None:
        self.selector.check(SELECTORS, task)
        self.sampler.check(SAMPLERS, task)
        self.model.check(MODELS, task)

    def steps(self) -> list[str]:
        """The labels of the steps that do something, the model's last."""
        steps = [(SELECTORS, self.selector), (SAMPLERS, self.sampler), (MODELS, self.model)]
        return [catalogue[step.name].label for catalogue, step in steps if step.name != "none"]

    def describe(self) -> str:
        return " + ".join(self.steps())


class FirstStage(Value):
    """Predicts an ordered bucket, which the risk model is then offered as a column."""

    target: Target  # its classes are the buckets, lowest first
    stage: Stage = Stage(model=Choice(name="logistic"))

    @property
    def column(self) -> str:
        """What the second stage calls the prediction."""
        return f"predicted {self.target.column}"

    def without(self, columns: tuple[str, ...]) -> Self:
        """A column that the second stage may not see must not reach it through the bucket."""
        return self.but(stage=self.stage.but(forced_out=(*self.stage.forced_out, *columns)))


class Grid(Value):
    """Every selector with every sampler and model. An empty list means the task's own choice."""

    selectors: tuple[Choice, ...] = ()
    samplers: tuple[Choice, ...] = ()
    models: tuple[Choice, ...] = ()
    repeats: int = Field(default=1, ge=1, le=50)

    def stages(self, base: Stage) -> list[Stage]:
        steps = product(
            self.selectors or [base.selector],
            self.samplers or [base.sampler],
            self.models or [base.model],
        )
        stages: list[Stage] = []
        for selector, sampler, model in steps:
            stage = base.but(
                selector=selector,
                max_features=None if selector.name == "none" else base.max_features,
                sampler=Choice(name="none") if MODELS[model.name].skips_sampler else sampler,
                model=model,
            )
            stage.check("risk")
            if stage not in stages:
                stages.append(stage)
        return stages


class RiskTask(Value):
    kind: Literal["risk"] = "risk"
    target: Target
    stage: Stage = Stage()
    threshold: ThresholdRule = ThresholdRule()
    audited: tuple[str, ...] = ()  # beyond the audit-only columns and geography
    matured: Matured | None = None
    first: FirstStage | None = None  # with it, the task has two stages

    @model_validator(mode="after")
    def _known_methods(self) -> Self:
        self.stage.check("risk")
        if self.first:
            self.first.stage.check("risk")
            if self.first.target.column == self.target.column:
                raise UserError("The bucket cannot be the target itself; choose another column.")
        return self


class UpliftTask(Value):
    kind: Literal["uplift"] = "uplift"
    outcome: Target  # its events are the good values
    treatment: Target  # its events are the treated values
    randomised: bool = False
    method: Choice = Choice(name="auto")
    stage: Stage = Stage(model=Choice(name="xgboost"))

    @model_validator(mode="after")
    def _known_methods(self) -> Self:
        self.method.check(UPLIFT_METHODS, "uplift")
        self.stage.check("uplift")
        if self.method.name != "lgwum" and self.stage != without_classifier(self.stage):
            raise UserError(
                "A classifier or a sampler applies to LGWUM only; choose the method “lgwum”."
            )
        return self

    @property
    def is_quick(self) -> bool:
        return self.method.name == "auto" and self.stage.selector.name == "none"

    def describe(self) -> str:
        if self.method.name == "lgwum":
            return f"LGWUM on {self.stage.describe()}"
        return " + ".join([*self.stage.steps()[:-1], UPLIFT_METHODS[self.method.name].label])


def without_classifier(stage: Stage) -> Stage:
    """The stage with LGWUM's own choices back at their defaults."""
    return stage.but(sampler=Choice(name="none"), model=Choice(name="xgboost"))


class Recipe(Value):
    seed: int = Field(default=0, ge=0, lt=2**31)
    task: Annotated[RiskTask | UpliftTask, Field(discriminator="kind")]
    split: Split = Split()
    read: ReadSettings = ReadSettings()
    grid: Grid | None = None  # for comparisons
    roles: dict[str, ColumnRole] = {}  # none at all means the suggested ones
