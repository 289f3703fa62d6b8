"""A task: one kind of question with its methods. Shared code knows tasks only through this."""

from collections.abc import Mapping
from typing import ClassVar, Self

from pydantic import model_validator

from ..base.errors import UserError
from ..base.values import Value
from ..data.roles import ColumnRole
from ..data.splits import Split
from ..data.table import Table
from ..data.target import Target
from ..evaluation.metrics import Metric
from ..methods.models.catalogue import MODELS
from .grid import Grid
from .pipeline import Pipeline


class Task(Value):
    """A recipe's [task]. It loads no modelling library; its registered experiment does the work."""

    kind: ClassVar[str]
    metrics: ClassVar[Mapping[str, Metric]]
    ranked_by: ClassVar[tuple[str, ...]]  # the headline metric first

    pipeline: Pipeline = Pipeline()

    @model_validator(mode="after")
    def _known_methods(self) -> Self:
        self.pipeline.check(self.family)
        return self

    @property
    def family(self) -> str:
        """The kind of task whose methods and pages it uses."""
        return self.kind

    @property
    def answers(self) -> tuple[Target, ...]:
        """The columns that the question is about, and how their values are read."""
        raise NotImplementedError

    @property
    def scope(self) -> Value | None:
        """Whatever else is part of the question, such as a horizon."""
        return None

    def suggested_roles(self, table: Table) -> dict[str, ColumnRole]:
        raise NotImplementedError

    def definition(self) -> str:
        """What is predicted, as a sentence for the report."""
        raise NotImplementedError

    def describe(self) -> str:
        return self.pipeline.describe()

    def about(self) -> str:
        return MODELS[self.pipeline.model.name].help

    def candidates(self, grid: Grid) -> list[Self]:
        """The tasks that a comparison tries, each of which could be run by itself."""
        if grid.methods:
            raise UserError(f"A {self.kind} grid takes no methods; list its models instead.")
        return [self.but(pipeline=pipeline) for pipeline in grid.pipelines(self.pipeline)]

    def fit_count(self, split: Split, rows: int, comparing: bool) -> int:
        split = split.settled(rows)
        return (split.folds if split.kind == "k-fold" else 1) + (not comparing)

    def fit_seconds(self, million_cells: float) -> float:
        return self.pipeline.seconds(million_cells)


def told_apart(target: Target) -> str:
    sides = (" or ".join(f"“{value}”" for value in values) for values in reversed(target.groups))
    return f"It tells rows where “{target.column}” is {' from those where it is '.join(sides)}."
