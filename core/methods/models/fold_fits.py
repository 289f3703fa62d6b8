"""Ridge logistic fits to every fold at once, which share one pass over the rows and one Hessian.

scikit-learn spends longer checking its input than these fits take. Rows run along the last axis of
every array here, as sums over a few classes are slow otherwise.
"""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from .forms import one_hot

INTERCEPT_PENALTY = 1e-4
MOST_STEPS = 80
STEPS_PER_HESSIAN = 12
TOLERANCE = 0.01  # in log-likelihood over all rows and folds


def losses_and_chances(raw: Floats, truth: Floats) -> tuple[Floats, Floats]:
    """Each row's log loss and probabilities, from raw scores shaped … × outputs × rows."""
    if len(truth) == 1:
        # The limit keeps exp() within float32.
        raw = raw.clip(-60, 60)
        odds = np.exp(raw)
        total = odds + 1
        odds /= total
        return (np.log(total) - raw * truth)[..., 0, :], odds
    raw = raw - raw.max(axis=-2, keepdims=True)
    odds = np.exp(np.maximum(raw, -40))
    total = odds.sum(axis=-2, keepdims=True)
    odds /= total
    return np.log(total[..., 0, :]) - np.einsum("...kn,kn->...n", raw, truth), odds


@dataclass(frozen=True, eq=False)
class Hessian:
    """The log loss's Hessian as one block for each principal direction among the classes.

    That is exact for two classes, and close for more at a small part of the cost.
    """

    directions: Floats  # directions × outputs
    weights: Floats  # directions × rows

    @classmethod
    def at(cls, chances: Floats) -> Hessian:
        if len(chances) == 1:
            return cls(np.ones((1, 1)), chances * (1 - chances) + 1e-7)
        _, vectors = np.linalg.eigh(np.diag(chances.sum(axis=1)) - chances @ chances.T)
        # The flattest direction raises all classes alike, which changes nothing.
        directions = vectors.T[1:]
        weights = directions**2 @ chances - (directions @ chances) ** 2
        return cls(directions.astype(float), np.maximum(weights, 1e-7))

    def blocks(self, inputs: Floats, penalties: Floats, share: float = 1.0) -> Floats:
        """Directions × inputs × inputs, for a fit to this share of the rows."""
        scaled = (inputs * np.sqrt(weights) for weights in self.weights)
        blocks = share * np.array([rows @ rows.T for rows in scaled], dtype=float)
        diagonal = np.arange(len(inputs))
        # Rounding in float32 sums must not make a flat direction look downhill.
        blocks[:, diagonal, diagonal] = blocks[:, diagonal, diagonal] * (1 + 1e-5) + penalties
        return np.asarray(blocks)


def ridge_penalties(width: int, penalty: float) -> Floats:
    """The first input is the intercept's."""
    return np.array([INTERCEPT_PENALTY] + [penalty] * (width - 1))


def raw_scores(coefficients: Floats, inputs: Floats) -> Floats:
    flat = coefficients.reshape(-1, len(inputs)).astype(inputs.dtype)
    return np.asarray(np.dot(flat, inputs).reshape(*coefficients.shape[:-1], -1))


def fit_folds(
    inputs: Floats, truth: Floats, trains: Floats, penalty: float, start: Floats
) -> Floats:
    """Coefficients shaped folds × outputs × inputs; `trains` is 1 on each fold's training rows.

    Newton steps on the shared Hessian, which L-BFGS corrects for what differs between folds.
    The gradient is the penalised log-likelihood's, so steps go along it.
    """
    penalties = ridge_penalties(len(inputs), penalty)

    def evaluate(coefficients: Floats) -> tuple[float, Floats, Floats]:
        losses, chances = losses_and_chances(raw_scores(coefficients, inputs), truth)
        residuals = truth - chances
        residuals *= trains[:, None]
        gradient = (inputs @ residuals.reshape(-1, truth.shape[1]).T).T.reshape(coefficients.shape)
        loss = (losses * trains).sum(dtype=float) + (penalties * coefficients**2).sum() / 2
        return float(loss), gradient - penalties * coefficients, chances

    coefficients = start
    loss, gradient, chances = evaluate(coefficients)
    history: list[tuple[Floats, Floats]] = []
    for number in range(MOST_STEPS):
        if number % STEPS_PER_HESSIAN == 0:
            hessian = Hessian.at(chances.mean(axis=0))
            inverses = np.linalg.inv(hessian.blocks(inputs, penalties, float(trains.mean())))
            history.clear()
        step = _step(gradient, hessian.directions, inverses, history)
        if np.vdot(gradient, step) / 2 < TOLERANCE:
            return coefficients + step
        for shrink in (1, 0.3, 0.1, 0.01, 0.001):
            tried_loss, tried_gradient, chances = evaluate(coefficients + shrink * step)
            if tried_loss < loss:
                break
        else:
            break
        if np.vdot(step, gradient - tried_gradient) > 0:
            history.append((shrink * step, gradient - tried_gradient))
        coefficients, loss, gradient = coefficients + shrink * step, tried_loss, tried_gradient
    return coefficients


def with_ones(inputs: Floats) -> Floats:
    """The intercept's input, and then the others."""
    return np.vstack([np.ones(inputs.shape[1], dtype=inputs.dtype), inputs])


def fit_ridge(
    inputs: Floats, labels: Integers, penalty: float, start: Floats | None = None
) -> Floats:
    """One coefficient for each input, from a single fit to all rows of two classes."""
    truth = one_hot(labels, 1).T
    start = np.zeros(len(inputs)) if start is None else start
    return np.asarray(
        fit_folds(inputs, truth, np.ones_like(truth), penalty, start[None, None])[0, 0]
    )


def _step(
    gradient: Floats, directions: Floats, inverses: Floats, history: list[tuple[Floats, Floats]]
) -> Floats:
    """The L-BFGS recursion over earlier moves and the changes of gradient that they caused."""
    if not history:
        turned = (directions @ gradient).transpose(1, 0, 2)
        return np.asarray(directions.T @ (turned @ inverses).transpose(1, 0, 2))
    move, change = history[-1]
    curvature = np.vdot(move, change)
    along = np.vdot(move, gradient) / curvature
    step = _step(gradient - along * change, directions, inverses, history[:-1])
    return np.asarray(step + (along - np.vdot(change, step) / curvature) * move)
