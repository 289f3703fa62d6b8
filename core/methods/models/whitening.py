"""Linear changes of a network's inputs that help it learn, and then fold into its first layer."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...base.arrays import Floats
from ...data.splits import sample_rows
from .smooth_forms import Network

MOST_ROWS = 20_000
# Added to each direction's variance, so that noise and rare categories are not blown up.
RIDGE = 0.1


@dataclass(frozen=True, eq=False)
class Whitening:
    matrix: Floats
    shift: Floats

    @classmethod
    def by_input(cls, X: Floats) -> Self:
        """Each input standardised by itself, in float64, as its mean may dwarf its spread."""
        spreads = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, dtype=float), 1)
        return cls(np.diag(1 / spreads), -X.mean(axis=0, dtype=float) / spreads)

    @classmethod
    def learn(cls, X: Floats) -> Self:
        """Decorrelated, without which a network is slow to learn from gaps between like columns."""
        sample = X[sample_rows(len(X), MOST_ROWS)]
        variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(sample.T)))
        matrix = axes / np.sqrt(np.maximum(variances, 0) + RIDGE)
        return cls(matrix.astype(X.dtype), (-sample.mean(axis=0) @ matrix).astype(X.dtype))

    def apply(self, X: Floats) -> Floats:
        whitened: Floats = X @ self.matrix
        whitened += self.shift
        return whitened.astype(X.dtype, copy=False)

    def folded_into(self, network: Network) -> Network:
        """The network that gives plain inputs the scores that this one gives whitened inputs."""
        first, *weights = network.weights
        bias, *biases = network.biases
        return replace(
            network,
            weights=(self.matrix @ first, *weights),
            biases=(self.shift @ first + bias, *biases),
        )
