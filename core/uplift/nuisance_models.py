"""Fitting the propensity and outcome models."""

import numpy as np

from ..balance.batches import make_batches
from ..base.arrays import Floats, Integers
from ..data.cases import Cases
from ..data.preparation import Preparation
from ..data.splits import Fold, inner_folds
from ..models.boosters import LightGBM
from ..models.calibration import fit_calibrated
from ..models.forms import Scorer
from ..models.linear import Logistic
from .classes import arm_and_outcome


def fit_nuisance(cases: Cases, fold: Fold, seed: int) -> Floats:
    """For the fold's held-out rows: the propensity, and the chances untreated and treated."""
    training = cases.take(fold.train)
    preparation = Preparation.learn(training.frame)
    X, X_test = preparation.encode(training.frame), preparation.encode(cases.frame.take(fold.test))
    treated, good = arm_and_outcome(training.labels)
    folds = inner_folds(training, seed)

    def fitted(X: Floats, y: Integers) -> Scorer:
        members = [Logistic(), LightGBM(learning_rate=0.15, leaves=12, random_state=seed)]
        return fit_calibrated(members, make_batches(X, y, folds)).scorer

    outcome = fitted(with_arm(X, treated), good)
    return np.column_stack(
        [
            fitted(X, treated).probabilities(X_test)[:, 1],
            *(outcome.probabilities(with_arm(X_test, arm))[:, 1] for arm in (0, 1)),
        ]
    )


def with_arm(X: Floats, arm: Integers | int) -> Floats:
    return np.column_stack([X, np.broadcast_to(arm, len(X)).astype(np.float32)])
