"""A fitted time model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...data.time.clocks import Clocks
from ...engine.model import Classifier
from ..risk.model import RiskModel
from .hazards import Hazards

MOST_MARKS = 36


@dataclass(frozen=True, eq=False, kw_only=True)
class TimeModel(RiskModel):
    """Its probabilities are those of the event within the horizon."""

    clocks: Clocks
    timing: Floats  # the share of a window's events that came by each of the marks
    marks: Floats

    @property
    def clock_names(self) -> list[str]:
        return list(self.clocks.paces)

    def curves(self, frame: pd.DataFrame) -> Floats:
        return curves_of(self.classifier, frame, self.marks, self.timing)


def marks_of(horizon: float) -> Floats:
    """The times ahead at which a curve is given: each whole unit, or else twelfths."""
    is_whole = horizon % 1 == 0 and 3 <= horizon <= MOST_MARKS
    return np.linspace(0, horizon, (int(horizon) if is_whole else 12) + 1)[1:]


def curves_of(classifier: Classifier, frame: pd.DataFrame, marks: Floats, timing: Floats) -> Floats:
    """Each row's chance of the event by each mark. A fixed window shares one timing among all."""
    if frame.index.empty:
        return np.zeros((0, len(marks)))
    if isinstance(classifier, Hazards):
        return classifier.incidence(frame, marks)
    return classifier.probabilities(frame)[:, 1:] * timing
