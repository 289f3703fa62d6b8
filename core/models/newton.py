"""Ridge logistic regression by Newton's method, for the many small fits inside other methods.

scikit-learn spends longer checking its input than these fits take.
"""

import numpy as np

from ..base.arrays import Floats
from .forms import to_probabilities

MOST_STEPS = 30
TOLERANCE = 0.02  # in log-likelihood over all rows
INTERCEPT_PENALTY = 1e-4


def with_ones(X: Floats) -> Floats:
    """The first input of every fit here is the intercept's."""
    return np.column_stack([np.ones(len(X), dtype=X.dtype), X])


def deviance(raw: Floats, truth: Floats) -> float:
    """Log loss summed over rows."""
    if raw.shape[1] == 1:
        normaliser = np.maximum(raw, 0) + np.log1p(np.exp(-np.abs(raw)))
    else:
        top = raw.max(axis=1)
        normaliser = top + np.log(np.exp(raw - top[:, None]).sum(axis=1))
    return float(normaliser.sum(dtype=float) - (raw * truth).sum(dtype=float))


def curvature(X: Floats, probabilities: Floats) -> Floats:
    """The log loss's Hessian, ordered by input and then by output."""
    width, outputs = X.shape[1], probabilities.shape[1]
    if outputs == 1:
        scaled = X * np.sqrt(probabilities * (1 - probabilities))
        return np.asarray(scaled.T @ scaled, dtype=float)
    spread = (X[:, :, None] * probabilities[:, None, :]).reshape(len(X), -1)
    hessian = -(spread.T @ spread).astype(float).reshape(width, outputs, width, outputs)
    own = (X.T @ spread).reshape(width, width, outputs)
    for output in range(outputs):
        hessian[:, output, :, output] += own[:, :, output]
    return hessian.reshape(width * outputs, -1)


def fit_ridge(X: Floats, truth: Floats, penalty: float, start: Floats | None = None) -> Floats:
    """Coefficients shaped inputs × outputs."""
    outputs = truth.shape[1]
    penalties = np.full((X.shape[1], outputs), penalty)
    penalties[0] = INTERCEPT_PENALTY

    def objective(coefficients: Floats) -> tuple[float, Floats]:
        raw = X @ coefficients.astype(X.dtype)
        return deviance(raw, truth) + float((penalties * coefficients**2).sum()) / 2, raw

    coefficients = np.zeros_like(penalties) if start is None else start
    loss, raw = objective(coefficients)
    for _ in range(MOST_STEPS):
        probabilities = to_probabilities(raw)[:, -outputs:]
        slope = X.T @ (truth - probabilities) - penalties * coefficients
        hessian = curvature(X, probabilities) + np.diag(penalties.ravel())
        # Rounding in float32 sums must not make a flat direction look downhill.
        hessian[np.diag_indices_from(hessian)] *= 1 + 1e-5
        step = np.linalg.solve(hessian, slope.ravel()).reshape(slope.shape)
        if (slope * step).sum() / 2 < TOLERANCE:
            return coefficients + step
        for shrink in (1, 0.3, 0.1, 0.01):
            tried_loss, raw = objective(coefficients + shrink * step)
            if tried_loss < loss:
                break
        else:
            break
        coefficients, loss = coefficients + shrink * step, tried_loss
    return coefficients
