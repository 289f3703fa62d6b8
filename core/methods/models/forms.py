"""The few forms that a fitted model takes. Scoring, explaining and saving all work on these."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from .additive import Additive
from .card import Card
from .smooth_forms import Kernel, Network
from .trees import Trees


@dataclass(frozen=True, eq=False)
class Linear:
    coefficients: Floats  # inputs × outputs
    intercept: Floats
    means: Floats  # of the training inputs: the point that contributions are measured from

    def raw(self, X: Floats) -> Floats:
        return np.asarray(X @ self.coefficients + self.intercept)

    def contributions(self, X: Floats) -> Floats:
        return np.asarray((X - self.means)[:, None, :] * self.coefficients.T)


Exact = Linear | Additive | Trees | Card  # their SHAP values are
Form = Exact | Kernel | Network


@dataclass(frozen=True, eq=False)
class Surrogate:
    """Trees that imitate the raw score of a model that has no exact SHAP values."""

    trees: Trees
    fidelity: float  # R² against that score, on rows that the trees did not train on

    def describe(self) -> str:
        return (
            "This model has no exact SHAP values, so they come from an XGBoost surrogate that "
            "imitates its score. On rows that the surrogate did not train on, its fidelity (R²) "
            f"is {self.fidelity:.3f}, where 1 is a perfect match."
        )


@dataclass(frozen=True, eq=False)
class Predictor:
    """A weighted sum of forms, on the log-odds scale. Being linear keeps SHAP values exact."""

    parts: tuple[Form, ...]
    weights: Floats
    intercept: Floats

    def raw(self, X: Floats) -> Floats:
        """One column of log-odds for two classes, or else one log-score per class."""
        total = np.tile(self.intercept, (len(X), 1))
        for part, weight in zip(self.parts, self.weights, strict=True):
            total += weight * part.raw(X)
        return total

    def parted(self, inputs: Collection[int]) -> tuple[Predictor, Predictor]:
        """Two that add up to it: the first reads none of these inputs."""
        sides: tuple[list[tuple[Form, float]], ...] = ([], [])
        for part, weight in zip(self.parts, self.weights, strict=True):
            if isinstance(part, Additive):
                for side, terms in zip(sides, part.parted(inputs), strict=True):
                    side.append((terms, weight))
            else:
                is_apart = isinstance(part, Trees) and not part.reads(inputs)
                sides[not is_apart].append((part, weight))
        first, second = (
            Predictor(tuple(part for part, _ in side), np.array([w for _, w in side]), intercept)
            for side, intercept in zip(sides, (self.intercept, 0 * self.intercept), strict=True)
        )
        return first, second

    def probabilities(self, X: Floats) -> Floats:
        return to_probabilities(self.raw(X))

    @property
    def holds_rows(self) -> bool:
        """Whether training rows can be read back from it."""
        return any(isinstance(part, Kernel) for part in self.parts)

    @property
    def has_exact_shap(self) -> bool:
        return all(isinstance(part, Exact) for part in self.parts)

    def explaining_steps(self) -> int:
        """A measure of the work in one row's SHAP values."""
        return 1 + sum(part.explaining_steps() for part in self.parts if isinstance(part, Trees))

    def contributions(self, X: Floats) -> Floats:
        """SHAP values, shaped rows × outputs × inputs."""
        total = np.zeros((len(X), len(self.intercept), X.shape[1]))
        for part, weight in zip(self.parts, self.weights, strict=True):
            if not isinstance(part, Exact):
                raise TypeError("This form has no exact SHAP values; it needs a surrogate.")
            total += weight * part.contributions(X)
        return total


def to_probabilities(raw: Floats) -> Floats:
    if raw.shape[1] == 1:
        event = sigmoid(raw[:, 0])
        return np.column_stack([1 - event, event])
    odds = np.exp(raw - raw.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def one_hot(labels: Integers, outputs: int) -> Floats:
    """Rows × outputs. With one output it marks the event."""
    return np.eye(max(outputs, 2), dtype=np.float32)[labels][:, -outputs:]


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -60, 60))))


def to_raw(probabilities: Floats) -> Floats:
    logs = np.log(probabilities)
    return logs[:, 1:] - logs[:, :1] if logs.shape[1] == 2 else logs
