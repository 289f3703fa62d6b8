"""Many networks with one hidden layer, scored and trained together."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from ...base.arrays import Flags, Floats, Integers
from .forms import one_hot
from .smooth_forms import ROWS_AT_ONCE, Network

# Adam's customary rates.
MOMENTUM, MEMORY, STEADYING = 0.9, 0.99, 1e-8


@dataclass(frozen=True, eq=False)
class Population:
    """Each member is a network, and a cut-off for each cluster.

    A hidden unit's weights in and out lie side by side, so that it is inherited whole.
    """

    units: Floats  # members × hidden units × (inputs, a bias, outputs)
    biases: Floats  # members × outputs
    reaches: Floats  # members × clusters: the share of each cluster that lies within its cut-off

    @classmethod
    def drawn(
        cls, reaches: Floats, inputs: int, hidden: int, outputs: int, random: np.random.Generator
    ) -> Population:
        scales = np.repeat(
            [0.5 / np.sqrt(inputs), 0.3, 0.5 / np.sqrt(hidden)], [inputs, 1, outputs]
        )
        units = random.normal(0, scales, (len(reaches), hidden, len(scales)))
        return cls(units.astype(np.float32), np.zeros((len(reaches), outputs), np.float32), reaches)

    def __len__(self) -> int:
        return len(self.units)

    @property
    def _inputs(self) -> int:
        return int(self.units.shape[2] - self.biases.shape[1] - 1)

    def _forward(self, X: Floats) -> tuple[Floats, Floats]:
        """Hidden values and raw scores, each members × its width × rows."""
        flat = self.units.reshape(-1, self.units.shape[2])
        hidden = flat[:, : self._inputs] @ X.T
        hidden += flat[:, [self._inputs]]
        hidden = np.tanh(hidden, out=hidden).reshape(len(self), -1, len(X))
        outgoing = np.ascontiguousarray(self.units[:, :, self._inputs + 1 :].transpose(0, 2, 1))
        return hidden, outgoing @ hidden + self.biases[:, :, None]

    def g_means(self, X: Floats, y: Integers) -> Floats:
        """Each member's geometric mean of the classes' recalls."""
        starts = range(0, len(X), ROWS_AT_ONCE)
        raw = np.concatenate([self._forward(X[at : at + ROWS_AT_ONCE])[1] for at in starts], axis=2)
        right = (raw[:, 0] > 0 if np.size(raw, 1) == 1 else raw.argmax(axis=1)) == y
        recalls = np.array([right[:, y == label].mean(axis=1) for label in np.unique(y)])
        return np.asarray(recalls.prod(axis=0) ** (1 / len(recalls)))

    def gradients(self, X: Floats, y: Integers, weights: Floats) -> tuple[Floats, Floats]:
        """Gradients of the weighted log loss, for units and biases; weights is members × rows."""
        hidden, raw = self._forward(X)
        outputs = raw.shape[1]
        truth = one_hot(y, outputs).T
        residuals = ((expit(raw) if outputs == 1 else softmax(raw, axis=1)) - truth) * weights[
            :, None
        ]
        back = np.einsum("mho,mor->mhr", self.units[:, :, self._inputs + 1 :], residuals)
        back *= 1 - hidden**2
        incoming = (back.reshape(-1, len(X)) @ X).reshape(len(self), -1, self._inputs)
        parts = [incoming, back.sum(axis=2, keepdims=True), hidden @ residuals.transpose(0, 2, 1)]
        return np.concatenate(parts, axis=2), residuals.sum(axis=2)

    def replaced(self, where: Flags, others: Population) -> Population:
        return Population(
            np.where(where[:, None, None], others.units, self.units),
            np.where(where[:, None], others.biases, self.biases),
            np.where(where[:, None], others.reaches, self.reaches),
        )

    def network(self, members: Integers) -> Network:
        """One network whose raw score is the mean of these members'."""
        units = np.vstack(list(self.units[members])).astype(float)
        incoming, biases, outgoing = np.split(units, [self._inputs, self._inputs + 1], axis=1)
        return Network(
            (incoming.T.copy(), outgoing / len(members)),
            (biases.ravel(), self.biases[members].mean(axis=0, dtype=float)),
            "tanh",
        )


class Adam:
    """Gradient steps that change a population in place."""

    def __init__(self, population: Population, rate: float, penalty: float) -> None:
        self.population, self.rate, self.penalty, self.steps = population, rate, penalty, 0
        self.moments = [
            (values, np.zeros_like(values), np.zeros_like(values))
            for values in (population.units, population.biases)
        ]

    def step(self, X: Floats, y: Integers, weights: Floats) -> None:
        self.steps += 1
        rate = self.rate * (1 - MEMORY**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        units, biases = self.population.gradients(X, y, weights)
        units += self.penalty * self.population.units
        for gradient, (values, mean, square) in zip((units, biases), self.moments, strict=True):
            mean[:] += (1 - MOMENTUM) * (gradient - mean)
            square[:] += (1 - MEMORY) * (gradient * gradient - square)
            values[:] -= rate * mean / (np.sqrt(square) + STEADYING)
