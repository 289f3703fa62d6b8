"""The question of an uplift model, and its methods."""

from collections.abc import Mapping
from typing import ClassVar, Self

from pydantic import model_validator

from ...base.catalogue import Method
from ...base.errors import UserError
from ...data.roles import ColumnRole, suggest_roles
from ...data.splits import THREE_FOLDS_ABOVE, Split
from ...data.table import Table
from ...data.target import Target
from ...engine.grid import Grid
from ...engine.pipeline import NO_SAMPLER, Choice, Pipeline
from ...engine.task import Task, told_apart
from ...evaluation.metrics import Metric
from ...methods.models.catalogue import MODELS
from ...methods.uplift.catalogue import UPLIFT_METHODS

# Of the dataset's strata, in their order.
MEANINGS = (
    "control, bad outcome",
    "control, good outcome",
    "treated, bad outcome",
    "treated, good outcome",
)
DEFAULT_MODEL = Choice.default(MODELS, "uplift")
CLASSIFIER_METHOD = Choice.default(UPLIFT_METHODS, "a chosen classifier")


class UpliftTask(Task):
    kind: ClassVar[str] = "uplift"
    metrics: ClassVar[Mapping[str, Metric]] = {
        "qini": Metric("Adjusted Qini", "How far the ranking beats treating people at random."),
        "effect": Metric("Average effect", "The gain in the chance of a good outcome, adjusted."),
        "raw_effect": Metric("Raw difference", "The treated's good rate less the controls'."),
        "unadjusted_qini": Metric(
            "Unadjusted Qini", "The same on raw rates; it assumes a lottery."
        ),
        "qini_over_risk": Metric("Lead over risk", "Its Qini less that of treating by risk."),
    }
    ranked_by: ClassVar[tuple[str, ...]] = ("qini", "unadjusted_qini")

    outcome: Target  # its events are the good values
    treatment: Target  # its events are the treated values
    randomised: bool = False
    method: Choice = Choice.default(UPLIFT_METHODS)
    pipeline: Pipeline = Pipeline(model=DEFAULT_MODEL)

    @model_validator(mode="after")
    def _methods_agree(self) -> Self:
        self.method.check(UPLIFT_METHODS, self.kind)
        # A recipe's stage that names no model has the general default.
        unchosen = self.pipeline.model in (DEFAULT_MODEL, Choice.default(MODELS))
        if not self.learner.takes_classifier and not (
            unchosen and self.pipeline.sampler == NO_SAMPLER
        ):
            other = UPLIFT_METHODS[CLASSIFIER_METHOD.name]
            raise UserError(
                f"A classifier or a sampler applies to {other.label} only; "
                f"choose the method “{other.name}”."
            )
        return self

    @property
    def learner(self) -> Method:
        return UPLIFT_METHODS[self.method.name]

    @property
    def is_quick(self) -> bool:
        return not (self.learner.takes_classifier or self.pipeline.selects)

    @property
    def answers(self) -> tuple[Target, ...]:
        return (self.outcome, self.treatment)

    def with_methods(self, method: Choice, pipeline: Pipeline) -> Self:
        """A learner that takes no classifier leaves the pipeline's model and sampler aside."""
        if not UPLIFT_METHODS[method.name].takes_classifier:
            pipeline = pipeline.but(sampler=NO_SAMPLER, model=DEFAULT_MODEL)
        return self.but(method=method, pipeline=pipeline)

    def suggested_roles(self, table: Table) -> dict[str, ColumnRole]:
        return suggest_roles(table, self.outcome, self.treatment)

    def definition(self) -> str:
        return told_apart(self.outcome)

    def describe(self) -> str:
        if self.learner.takes_classifier:
            return f"{self.learner.label} on {self.pipeline.describe()}"
        return " + ".join([*self.pipeline.steps()[:-1], self.learner.label])

    def about(self) -> str:
        return self.learner.help

    def candidates(self, grid: Grid) -> list[Self]:
        """A grid that lists classifiers or samplers, and no learner, means one that takes them."""
        if grid.repeats > 1:
            # The rows that judge one repeat would train the next, and confirm their own flukes.
            raise UserError(
                "Repeats would make an uplift comparison's intervals too narrow; set them to 1."
            )
        pipelines, implied = grid.pipelines(self.pipeline), self.method
        classifies = grid.models or any(pipeline.sampler != NO_SAMPLER for pipeline in pipelines)
        if classifies and not self.learner.takes_classifier:
            implied = CLASSIFIER_METHOD
        methods = grid.methods or [implied]
        return list(
            dict.fromkeys(self.with_methods(m, pipeline) for m in methods for pipeline in pipelines)
        )

    def fit_count(self, split: Split, rows: int, comparing: bool) -> int:
        if comparing:
            return 1 if split.kind in ("hold-out", "date") else split.folds - 1
        return 8 if rows > THREE_FOLDS_ABOVE else 2 * split.folds

    def fit_seconds(self, million_cells: float) -> float:
        pipeline = (
            self.pipeline.seconds
            if self.learner.takes_classifier
            else self.pipeline.selecting_seconds
        )
        own = UPLIFT_METHODS.seconds(self.method.name, self.method.options, million_cells)
        return own + pipeline(million_cells)
