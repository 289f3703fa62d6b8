"""A fitted uplift model."""

from dataclasses import dataclass

import pandas as pd

from ...base.arrays import Floats
from ...data.preparation import Plan, Preparation
from ...engine.model import in_pieces
from ...methods.models.forms import Predictor
from ...methods.uplift.base import Effect


@dataclass(frozen=True, eq=False)
class UpliftModel:
    preparation: Preparation
    effect: Effect
    untreated: Predictor | None = None  # the outcome among the controls; only a final model has it

    @property
    def plans(self) -> tuple[Plan, ...]:
        return self.preparation.plans

    @property
    def holds_rows(self) -> bool:
        return self.effect.holds_rows

    def uplift(self, frame: pd.DataFrame) -> Floats:
        """The gain in the probability of the good outcome, if treated."""
        return in_pieces(self.effect.uplift, self.preparation, frame)

    def risk(self, frame: pd.DataFrame) -> Floats:
        """The probability of the bad outcome, if left alone."""
        assert self.untreated is not None
        return in_pieces(self.untreated.probabilities, self.preparation, frame)[:, 0]
