"""The network that estimates Q, and its optimiser.

MLPRegressor cannot learn from one output per row, and checks its input at each of many small steps.
"""

from itertools import pairwise

import numpy as np

from ...base.arrays import Floats, Integers
from .smooth_forms import Network

# Keeps the moments of idle units out of the subnormal range, where arithmetic is far slower.
LEAST_GRADIENT = 1e-12
STARTING_SCALE = 0.5


class QNetwork:
    """ReLU layers whose weights and biases are views of one array, `parameters`. All start at 0."""

    def __init__(self, sizes: list[int]) -> None:
        shapes = [(inputs + 1, outputs) for inputs, outputs in pairwise(sizes)]
        ends = np.cumsum([rows * columns for rows, columns in shapes])
        self.parameters = np.zeros(ends[-1], dtype=np.float32)
        pieces = np.split(self.parameters, ends[:-1])
        layers = [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=True)]
        self.weights = [layer[:-1] for layer in layers]
        self.biases = [layer[-1] for layer in layers]

    def randomise(self, random: np.random.Generator) -> None:
        """The last layer stays at 0, so that no action starts out preferred."""
        for weights in self.weights[:-1]:
            weights[:] = random.normal(0, STARTING_SCALE / np.sqrt(len(weights)), weights.shape)

    def values(self, X: Floats) -> Floats:
        """Q, rows × actions."""
        return self._activations(X)[-1]

    def _activations(self, X: Floats) -> list[Floats]:
        layers = [X]
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layers.append(np.maximum(layers[-1] @ weights + biases, 0))
        return [*layers, layers[-1] @ self.weights[-1] + self.biases[-1]]

    def backpropagate(
        self, X: Floats, actions: Integers, targets: Floats, gradients: QNetwork
    ) -> tuple[float, float]:
        """Write the loss's gradient into `gradients`; give the loss and the mean of the best Q.

        The loss is the mean squared gap between each target and the Q of the action taken.
        """
        *inputs, values = self._activations(X)
        taken = (np.arange(len(X)), actions)
        residuals = values[taken] - targets
        deltas = np.zeros_like(values)
        deltas[taken] = 2 * residuals / len(X)
        for layer in reversed(range(len(inputs))):
            np.matmul(inputs[layer].T, deltas, out=gradients.weights[layer])
            deltas.sum(axis=0, out=gradients.biases[layer])
            if layer:
                deltas = (deltas @ self.weights[layer].T) * (inputs[layer] > 0)
        return float(residuals @ residuals) / len(X), float(values.max(axis=1).mean())

    def form(self) -> Network:
        """A copy that scores Q for each class or, for two, the event's Q less the other's."""
        actions = len(self.biases[-1])
        outputs = np.array([[-1.0], [1.0]]) if actions == 2 else np.eye(actions)
        return Network(
            (*(layer.astype(float) for layer in self.weights[:-1]), self.weights[-1] @ outputs),
            (*(layer.astype(float) for layer in self.biases[:-1]), self.biases[-1] @ outputs),
            "relu",
        )


class Adam:
    """Adam with its usual constants and decoupled weight decay. It works in place."""

    def __init__(self, parameters: Floats, rate: float, decay: float) -> None:
        self._parameters, self._rate, self._decay = parameters, rate, decay
        self._means, self._squares, self._scratch = (np.zeros_like(parameters) for _ in range(3))
        self._updates = 0

    def update(self, gradients: Floats) -> None:
        self._updates += 1
        rate = self._rate * (1 - 0.999**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        # One scratch array serves throughout, as a large network's temporaries are costly.
        scratch = np.add(gradients, LEAST_GRADIENT, out=self._scratch)
        scratch *= 0.1
        self._means *= 0.9
        self._means += scratch
        scratch *= scratch
        scratch *= 0.001 / 0.1**2
        self._squares *= 0.999
        self._squares += scratch
        np.sqrt(self._squares, out=scratch)
        scratch += 1e-8
        np.divide(self._means, scratch, out=scratch)
        scratch *= rate
        self._parameters *= 1 - self._rate * self._decay
        self._parameters -= scratch
