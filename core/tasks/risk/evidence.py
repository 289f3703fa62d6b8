"""A risk run's held-out predictions, which are never saved with the model."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from ...engine.result import Explanation
from ...methods.balance.changes import BalancePicture
from .held_out import FoldScores


@dataclass(frozen=True, eq=False)
class RiskEvidence:
    rows: Integers  # each case's position in the table
    labels: Integers
    groups: Integers
    folds: list[FoldScores]
    validation_rows: Integers  # the final model's inner folds, on which its threshold is chosen
    validation_probabilities: Floats
    explanation: Explanation
    balance: BalancePicture | None = None  # of the first fold, if a sampler ran

    def held_out_probabilities(self, row: int) -> Floats | None:
        """What a model that never saw this row of the table made of it, if one was asked."""
        for fold in self.folds:
            if len(places := np.flatnonzero(self.rows[fold.test] == row)):
                return np.asarray(fold.probabilities[places[0]])
        return None
