"""A time run's held-out predictions. Its cases are windows, of which a row may have several."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from ..risk.evidence import RiskEvidence


@dataclass(frozen=True, eq=False, kw_only=True)
class TimeEvidence(RiskEvidence):
    open_rows: Integers  # positions in the table, rising
    curves: Floats  # for each of those, from a model that did not train on it
    event_rows: Integers

    def held_out_probabilities(self, row: int) -> Floats | None:
        risks = self.curves[self.open_rows == row, -1]
        return np.array([1 - risks[0], risks[0]]) if len(risks) else None
