"""Balancing by weight, which neither adds nor drops a row."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_X_y

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint, note
from ...data.preparation import Preparation


class ClassWeights(BaseEstimator):
    """Each class weighs at least `ratio` times as much as the largest."""

    def __init__(
        self, ratio: float = 1.0, preparation: Preparation | None = None, random_state: int = 0
    ) -> None:
        self.ratio = ratio
        self.preparation = preparation
        self.random_state = random_state

    def fit_resample(self, X: Floats, y: Integers) -> tuple[Floats, Integers, Floats]:
        checkpoint()
        X, y = check_X_y(X, y, dtype=np.float32)
        _, labels, counts = np.unique(y, return_inverse=True, return_counts=True)
        factors = np.maximum(self.ratio * counts.max() / counts, 1)
        note(
            f"In training, a row of the smallest class counted {factors.max():,.1f} times as much "
            "as one of the largest. Rows for calibrating and testing were not weighted."
        )
        # With a mean of one, penalties and leaf sizes keep their meaning.
        return X, y, factors[labels] / factors[labels].mean()
