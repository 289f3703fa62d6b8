"""What an uplift learner is given, and what it gives back."""

from dataclasses import dataclass
from typing import Any, Protocol

from ...base.arrays import Floats
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ..balance.batches import Resampler
from ..models.forms import Predictor


@dataclass(frozen=True, eq=False)
class Encoded:
    X: Floats  # the selected columns
    preparation: Preparation  # each one's kind, and its block of X
    dataset: Labelled  # the outcome (1 is good), arm, weights, groups and every column
    randomised: bool


class Effect:
    """A fitted learner. A subclass is a dataclass of plain arrays, so that it can be stored."""

    def uplift(self, X: Floats) -> Floats:
        """The gain in the probability of the good outcome, if treated."""
        raise NotImplementedError

    def joint(self, X: Floats) -> Floats | None:
        """The chance of each outcome within each arm, if the model has a view of its own."""
        return None

    @property
    def holds_rows(self) -> bool:
        return False


class Learner(Protocol):
    def learn(self, rows: Encoded) -> Effect: ...


class ClassifierLearner(Protocol):
    """One whose catalogue entry `takes_classifier`: it turns uplift into classification."""

    def as_classes(self, dataset: Labelled) -> Labelled: ...

    def resampler(self, sampler: Any) -> Resampler: ...

    def effect(self, predictor: Predictor) -> Effect: ...
