"""What a comparison of stages gives."""

import logging
from itertools import combinations

import numpy as np

from ..base.values import Value
from ..evaluation.curves import Curves
from ..evaluation.intervals import Estimate
from ..methods.selection.trace import Trace
from .recipe import Stage


class Cell(Value):
    stage: Stage
    error: str | None = None
    fault: str | None = None  # for the log: where an error that was not the user's arose
    metrics: dict[str, Estimate] = {}
    training: dict[str, float | None] = {}
    behind: dict[str, Estimate] = {}  # how far each metric trails its leader, on the same rows
    confusion: list[list[int]] = []  # summed over the repeats
    curves: list[Curves] = []
    traces: list[Trace] = []  # one for each fold of each repeat
    seconds: float = 0  # of work per fold, shared steps included
    selecting_seconds: float = 0

    def ties_for_the_lead(self, metric: str) -> bool:
        return not self.behind[metric].above_zero

    def share_choosing(self, column: str) -> float:
        return float(np.mean([column in trace.kept for trace in self.traces]))

    @property
    def stability(self) -> float | None:
        """The mean Jaccard similarity of the columns kept, over all pairs of folds."""
        pairs = combinations([set(trace.kept) for trace in self.traces], 2)
        alike = [len(one & other) / len(one | other) for one, other in pairs]
        return float(np.mean(alike)) if alike else None


class Comparison(Value):
    cells: list[Cell]  # those finished so far
    planned: int
    columns: list[str]
    classes: list[str]
    held_out_rows: int
    repeats: int
    split: str
    notes: list[str]

    def ranked(self, metric: str) -> list[Cell]:
        """The cells that did not fail, best first."""
        scored = [cell for cell in self.cells if not cell.error]
        return sorted(scored, key=lambda cell: cell.behind[metric].value or 0)

    @property
    def faults(self) -> list[str]:
        return [cell.fault for cell in self.cells if cell.fault]

    def log_faults(self) -> None:
        """For whoever receives the comparison, as a worker's own log goes nowhere."""
        for fault in self.faults:
            logging.getLogger(__name__).error("A cell of a comparison failed.\n%s", fault)
