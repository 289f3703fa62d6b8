"""Logistic regression."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from ..balance.batches import Batch
from .base import FormClassifier, log_loss, tune
from .forms import Linear, to_probabilities

PENALTIES = (300.0, 60.0, 12.0, 2.5, 0.5, 0.1)
UNTUNED_PENALTY = 2.5
LEAST_GAIN = 1e-5  # in mean log loss

# A fit that stops at its step limit is still sound, and its held-out figures say how good it is.
warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.linear_model")


class Logistic(FormClassifier):
    """Ridge-penalised. A penalty of 0 means the one that does best on validation rows."""

    def __init__(self, penalty: float = 0.0, random_state: int = 0) -> None:
        self.penalty = penalty
        self.random_state = random_state

    def _learn(self, batch: Batch) -> Linear:
        means = batch.X.mean(axis=0, dtype=float)
        # Centred inputs need far fewer steps.
        centred = batch.X - means.astype(np.float32)
        regression = LogisticRegression(max_iter=300, tol=2e-4, warm_start=True)

        def fitted(penalty: float) -> Linear:
            regression.set_params(C=1 / penalty).fit(centred, batch.y, batch.weights)
            coefficients = regression.coef_.T.astype(float)
            return Linear(coefficients, regression.intercept_ - means @ coefficients, means)

        if self.penalty or batch.validation is None:
            return fitted(self.penalty or UNTUNED_PENALTY)
        X, y = batch.validation

        def merit(form: Linear) -> float:
            return -log_loss(to_probabilities(form.raw(X)), y, batch.validation_weights())

        self.tuned_["penalty"], best = tune(PENALTIES, fitted, merit, LEAST_GAIN)
        return best
