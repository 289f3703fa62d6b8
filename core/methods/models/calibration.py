"""Turning one or more classifiers into one predictor whose probabilities can be believed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from sklearn.base import clone

from ...base.arrays import Floats, Integers
from ..balance.batches import Batches
from .base import FormClassifier, log_loss
from .forms import Predictor, one_hot, to_probabilities

# In rows' worth of evidence: how firmly a stack's weights are pulled towards each other, and
# how firmly any weight is held finite when the classes separate perfectly.
SPREAD_PENALTY = 4.0
RIDGE_PENALTY = 0.05
LEAST_WEIGHT = 1e-3
LEAST_SHARE = 0.08


@dataclass(frozen=True, eq=False)
class Calibrated:
    predictor: Predictor
    validation_probabilities: Floats  # from the inner fits that left those rows out
    members: list[FormClassifier]


def fit_calibrated(members: Sequence[FormClassifier], batches: Batches) -> Calibrated:
    """Weigh the members' raw scores on inner folds at their natural balance, then refit them."""
    members = [member.for_rows(len(batches.whole.y)) for member in members]
    checks = [batch.validation for batch in batches.inner if batch.validation is not None]
    trials = [
        [clone(member).fit(b.X, b.y, b.weights, b.validation, b.preparation) for b in batches.inner]
        for member in members
    ]
    raws = np.array(
        [
            np.vstack([fit.form_.raw(X) for fit, (X, _) in zip(fits, checks, strict=True)])
            for fits in trials
        ]
    )
    labels = np.concatenate([y for _, y in checks])
    weights, intercept = stack_weights(raws, labels, batches.validation_row_weights)
    # A member that adds nothing is not worth refitting, scoring or explaining.
    used = np.flatnonzero(weights >= LEAST_SHARE * weights.sum()).tolist()
    if len(used) < len(members):
        raws = raws[used]
        weights, intercept = stack_weights(raws, labels, batches.validation_row_weights)
    whole = batches.whole
    fitted = [
        members[i].settled(trials[i]).fit(whole.X, whole.y, whole.weights, None, whole.preparation)
        for i in used
    ]
    validation_probabilities = to_probabilities(np.tensordot(weights, raws, 1) + intercept)
    predictor = Predictor(tuple(member.form_ for member in fitted), weights, intercept)
    return Calibrated(fitted[0].delivered(predictor), validation_probabilities, fitted)


def stack_weights(
    raws: Floats, labels: Integers, row_weights: Floats | None = None
) -> tuple[Floats, Floats]:
    """Positive weights and intercepts with the least log loss; raws is members × rows × outputs."""
    count, rows, outputs = raws.shape
    centres = raws.mean(axis=1)
    centred = raws - centres[:, None]
    truth = one_hot(labels, outputs)
    shares = 1 if row_weights is None else (row_weights / row_weights.mean())[:, None]

    def loss(parameters: Floats) -> tuple[float, Floats]:
        weights, intercept = parameters[:count], parameters[count:]
        probabilities = to_probabilities(np.tensordot(weights, centred, 1) + intercept)
        residuals = (probabilities[:, -outputs:] - truth) * shares
        shrinkage = SPREAD_PENALTY * (weights - weights.mean()) + RIDGE_PENALTY * weights
        gradient = np.concatenate(
            [np.tensordot(centred, residuals, 2) + 2 * shrinkage, residuals.sum(axis=0)]
        )
        penalty = float(shrinkage @ weights) / rows
        return log_loss(probabilities, labels, row_weights) + penalty, gradient / rows

    start = np.concatenate([np.full(count, 1 / count), np.zeros(outputs)])
    bounds = [(LEAST_WEIGHT, None)] * count + [(-30.0, 30.0)] * outputs
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    return best[:count], best[count:] - best[:count] @ centres
