"""Fitted forms with no exact SHAP values. They score in float64, so batches change nothing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...base.libraries import loading

# Hidden layers and kernels are far wider than the inputs.
ROWS_AT_ONCE = 1_000
ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "cosine": np.cos,
    "relu": lambda values: np.maximum(values, 0),
    "tanh": np.tanh,
}


@dataclass(frozen=True, eq=False)
class Network:
    """Dense layers, with the activation after each but the last."""

    weights: tuple[Floats, ...]  # each inputs × outputs
    biases: tuple[Floats, ...]
    activation: str

    def raw(self, X: Floats) -> Floats:
        return _in_pieces(self._forward, X)

    def _forward(self, values: Floats) -> Floats:
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            values = ACTIVATIONS[self.activation](values @ weights + biases)
        return np.asarray(values @ self.weights[-1] + self.biases[-1])


@dataclass(frozen=True, eq=False)
class Kernel:
    """A weighted sum of likenesses to support vectors, which are encoded training rows."""

    support: Floats
    coefficients: Floats  # support vectors × outputs
    intercept: Floats
    gamma: float

    def raw(self, X: Floats) -> Floats:
        def margins(rows: Floats) -> Floats:
            return np.asarray(
                likeness(rows, self.support, self.gamma) @ self.coefficients + self.intercept
            )

        return _in_pieces(margins, X)


def likeness(rows: Floats, others: Floats, gamma: float) -> Floats:
    """The RBF kernel, rows × others."""
    with loading("scikit-learn"):
        from sklearn.metrics.pairwise import rbf_kernel

    return np.asarray(rbf_kernel(rows.astype(float), others.astype(float), gamma))


def _in_pieces(function: Callable[[Floats], Floats], X: Floats) -> Floats:
    starts = range(0, len(X), ROWS_AT_ONCE)
    return np.vstack([function(X[start : start + ROWS_AT_ONCE].astype(float)) for start in starts])
