"""A risk model's place in a comparison."""

from itertools import combinations

import numpy as np

from ...engine.comparison import Cell, Comparison
from ...evaluation.curves import Curves
from ...methods.selection.trace import Trace
from .task import RiskTask


class RiskCell(Cell):
    task: RiskTask
    training: dict[str, float | None] = {}
    confusion: list[list[int]] = []  # summed over the repeats
    curves: list[Curves] = []
    traces: list[Trace] = []  # one for each fold of each repeat
    selecting_seconds: float = 0

    def share_choosing(self, column: str) -> float:
        return float(np.mean([column in trace.kept for trace in self.traces]))

    @property
    def stability(self) -> float | None:
        """The mean Jaccard similarity of the columns kept, over all pairs of folds."""
        pairs = combinations([set(trace.kept) for trace in self.traces], 2)
        alike = [len(one & other) / len(one | other) for one, other in pairs]
        return float(np.mean(alike)) if alike else None


RiskComparison = Comparison[RiskCell]
