"""The default model."""

from .base import FormClassifier
from .boosters import LightGBM
from .forests import RandomCutForest
from .linear import Logistic


def stack(random_state: int = 0) -> list[FormClassifier]:
    """Three members that err in different ways. Calibration decides how much each counts."""
    return [
        Logistic(random_state=random_state),
        RandomCutForest(trees=120, depth=28, random_state=random_state),
        LightGBM(random_state=random_state),
    ]
