"""The default model."""

from .base import FormClassifier
from .boosters import LightGBM
from .forests import Forest
from .linear import Logistic


def stack(random_state: int = 0) -> list[FormClassifier]:
    """Three members that err in different ways. Calibration decides how much each counts."""
    return [
        Logistic(random_state=random_state),
        Forest(trees=120, depth=32, random_cuts=True, random_state=random_state),
        LightGBM(random_state=random_state),
    ]
