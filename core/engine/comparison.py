"""What a comparison gives."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..base.values import Value
from ..evaluation.intervals import Estimate
from ..evaluation.metrics import Metric
from .pipeline import Pipeline
from .task import Task

CHANNEL = "comparison"  # where the cells so far are published


class Cell(Value):
    task: Task  # complete, so that it can be run by itself
    error: str | None = None
    fault: str | None = None  # for the log: where an error that was not the user's arose
    metrics: dict[str, Estimate] = {}
    behind: dict[str, Estimate] = {}  # how far each metric trails its leader, on the same rows
    seconds: float = 0  # of work per fold, shared steps included
    notes: list[str] = []

    @property
    def pipeline(self) -> Pipeline:
        return self.task.pipeline

    @property
    def label(self) -> str:
        return self.task.describe()

    def ties_for_the_lead(self, metric: str) -> bool:
        return not self.behind[metric].above_zero


@dataclass(frozen=True)
class Comparison[C: Cell]:
    cells: list[C]  # those finished so far
    planned: int
    metrics: Mapping[str, Metric]  # those by which the cells can be ranked, the headline first
    columns: list[str]
    held_out_rows: int
    repeats: int
    split: str
    notes: list[str]
    caveat: str | None = None  # why no leader can be named, if none can

    @property
    def headline(self) -> str:
        return next(iter(self.metrics))

    def name_of(self, cell: C) -> str:
        """Its label, with its place among any cells that differ from it only in options."""
        alike = [one.task for one in self.cells if one.label == cell.label]
        return cell.label if len(alike) == 1 else f"{cell.label} ({alike.index(cell.task) + 1})"

    def ranked(self, metric: str | None = None) -> list[C]:
        """The cells that did not fail, best first."""
        scored = [cell for cell in self.cells if not cell.error]
        return sorted(scored, key=lambda cell: cell.behind[metric or self.headline].value or 0)

    @property
    def faults(self) -> list[str]:
        return [cell.fault for cell in self.cells if cell.fault]

    def log_faults(self) -> None:
        """For whoever receives the comparison, as a worker's own log goes nowhere."""
        for fault in self.faults:
            logging.getLogger(__name__).error("A cell of a comparison failed.\n%s", fault)


AnyComparison = Comparison[Any]
