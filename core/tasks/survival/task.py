"""The question of a time model, and its methods."""

from typing import ClassVar, Self

from pydantic import model_validator

from ...base.errors import UserError, quoted
from ...base.reporter import collecting_notes
from ...data.roles import ColumnRole
from ...data.splits import K_FOLD_UP_TO, Split
from ...data.table import Table
from ...data.time.reading import read_timeline
from ...data.time.roles import time_roles
from ...data.time.timing import Timing
from ...engine.pipeline import NO_SAMPLER, Pipeline
from ...methods.models.catalogue import MODELS
from ..risk.task import RiskTask

FOLDS_WHEN_LARGE = 3


class TimeTask(RiskTask):
    """A risk task in which the target says which exits are the event."""

    kind: ClassVar[str] = "time"

    timing: Timing

    @model_validator(mode="after")
    def _one_stage_on_all_rows(self) -> Self:
        if self.first or self.matured:
            raise UserError(
                "A time model has one stage and uses young rows too; drop the bucket or the "
                "matured rows, or ignore time."
            )
        return self

    @property
    def scope(self) -> Timing:
        return self.timing

    def suggested_roles(self, table: Table) -> dict[str, ColumnRole]:
        with collecting_notes():  # the run makes them again
            timeline = read_timeline(table, self.target, self.timing)
        return time_roles(table, self.target, self.timing, timeline)

    def definition(self) -> str:
        return (
            f"It gives the chance that a row which is still open ends within the horizon with "
            f"“{self.target.column}” being {quoted(self.target.events, last='or')}."
        )

    def about(self) -> str:
        if fits_hazards(self.pipeline):
            return MODELS[self.pipeline.model.name].over_time
        return f"{super().about()} It learns from windows of one horizon that were fully observed."

    def fit_count(self, split: Split, rows: int, comparing: bool) -> int:
        return fold_count(split, rows) + 2 * (not comparing)


def fits_hazards(pipeline: Pipeline) -> bool:
    """A sampler needs rows with a yes or a no, and so leads to fixed windows."""
    return bool(MODELS[pipeline.model.name].over_time) and pipeline.sampler_in_use == NO_SAMPLER


def fold_count(split: Split, rows: int) -> int:
    """Every open row needs a model that did not train on it, so there are always folds."""
    is_large = split.kind != "k-fold" and rows > K_FOLD_UP_TO
    return min(split.folds, FOLDS_WHEN_LARGE) if is_large else split.folds
