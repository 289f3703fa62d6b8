"""A support vector machine with an RBF kernel: each class against the rest."""

from collections.abc import Callable
from typing import Self

import numpy as np
from scipy.optimize import minimize
from sklearn.base import clone
from sklearn.kernel_approximation import RBFSampler
from sklearn.svm import SVC

from ...base.arrays import Floats
from ...base.reporter import checkpoint, note
from ...evaluation.metrics import macro_auc
from ..balance.batches import Batch
from .base import FormClassifier, tune
from .forms import Form, one_hot, to_probabilities
from .smooth_forms import Kernel, Network, likeness

MOST_EXACT_ROWS = 2_500
COSTS = (0.1, 0.5, 2.5, 12.0)
UNTUNED_COST = 1.0
AUC_TOLERANCE = 0.002
MOST_STEPS = 60


class Svm(FormClassifier):
    """Its raw scores are margins. A cost of 0 means the one that does best on validation rows.

    `gamma` is a multiple of one over the inputs' total variance.
    """

    def __init__(
        self,
        cost: float = 0.0,
        gamma: float = 0.4,
        approximate: bool = False,
        features: int = 500,
        random_state: int = 0,
    ) -> None:
        self.cost = cost
        self.gamma = gamma
        self.approximate = approximate
        self.features = features
        self.random_state = random_state

    def for_rows(self, rows: int) -> Self:
        if rows > MOST_EXACT_ROWS:
            note(
                f"An exact SVM is slow above {MOST_EXACT_ROWS:,} training rows, so its kernel was "
                f"approximated with {self.features:,} random Fourier features."
            )
            copy: Self = clone(self).set_params(approximate=True)
            return copy
        if not self.approximate:
            note(
                "An exact SVM keeps some training rows, and so does its model file; "
                "turn on its option “Always approximate” for a model that holds none."
            )
        return self

    def _learn(self, batch: Batch) -> Form:
        gamma = self.gamma / (float(batch.X.var(axis=0, dtype=float).sum()) or 1.0)
        signs, weights = _sides(batch, self._outputs)
        if self.approximate or len(batch.y) > MOST_EXACT_ROWS:
            waves = RBFSampler(gamma=gamma, n_components=self.features, random_state=self._seed)
            fitted = _approximate(batch.X, signs, weights, waves.fit(batch.X[:1]))
        else:
            fitted = _exact(batch.X, signs, weights, gamma)
        if self.cost or batch.validation is None:
            return fitted(self.cost or UNTUNED_COST)
        X, y = batch.validation

        def merit(form: Form) -> float:
            return macro_auc(to_probabilities(form.raw(X)), y)

        self.tuned_["cost"], best = tune(COSTS, fitted, merit, AUC_TOLERANCE)
        return best


def _sides(batch: Batch, outputs: int) -> tuple[Floats, Floats]:
    """Each row's side (±1) and weight, rows × outputs.

    Both sides weigh the same, since the widest margin round a rare class is otherwise to ignore it.
    """
    inside = one_hot(batch.y, outputs).astype(bool)
    weights = np.ones(len(inside)) if batch.weights is None else batch.weights
    totals = np.where(inside, weights @ inside, weights @ ~inside)
    return np.where(inside, 1.0, -1.0), weights[:, None] * len(inside) / (2 * totals)


def _exact(X: Floats, signs: Floats, weights: Floats, gamma: float) -> Callable[[float], Form]:
    kernel = likeness(X, X, gamma)

    def fitted(cost: float) -> Kernel:
        coefficients, intercept = np.zeros(signs.shape), np.zeros(signs.shape[1])
        for output, (side, weight) in enumerate(zip(signs.T, weights.T, strict=True)):
            checkpoint()
            machine = SVC(C=cost, kernel="precomputed").fit(kernel, side, weight.copy())
            coefficients[machine.support_, output] = machine.dual_coef_[0]
            intercept[output] = machine.intercept_[0]
        used = coefficients.any(axis=1)
        return Kernel(X[used], coefficients[used], intercept, gamma)

    return fitted


def _approximate(
    X: Floats, signs: Floats, weights: Floats, waves: RBFSampler
) -> Callable[[float], Form]:
    """A squared-hinge linear SVM on random features.

    LinearSVC solves the same problem, but a class at a time and on a copy four times the size.
    """
    features = waves.transform(X)
    means = features.mean(axis=0)
    features -= means
    spreads, axes = np.linalg.eigh((features.T @ features).astype(float))
    rows, outputs = signs.shape

    def fitted(cost: float) -> Network:
        # Along these axes the loss is nearly round, so that a few steps reach its bottom.
        basis = axes / np.sqrt(np.maximum(spreads, 0) + 0.5 / cost)

        def unpacked(point: Floats) -> tuple[Floats, Floats]:
            return basis @ point[outputs:].reshape(-1, outputs), point[:outputs] / np.sqrt(rows)

        def loss(point: Floats) -> tuple[float, Floats]:
            checkpoint()
            coefficients, intercept = unpacked(point)
            slacks = np.maximum(
                1 - signs * (features @ coefficients.astype(np.float32) + intercept), 0
            )
            by_score = -2 * weights * signs * slacks
            by_coefficient = basis.T @ (
                (by_score.astype(np.float32).T @ features).T + coefficients / cost
            )
            total = (weights * slacks**2).sum() + (coefficients**2).sum() / (2 * cost)
            return float(total), np.append(by_score.sum(axis=0) / np.sqrt(rows), by_coefficient)

        start = np.zeros((len(basis) + 1) * outputs)
        limits = {"maxiter": MOST_STEPS, "ftol": 1e-4}
        best = minimize(loss, start, jac=True, method="L-BFGS-B", options=limits).x
        coefficients, intercept = unpacked(best)
        return Network(
            (waves.random_weights_, coefficients * np.sqrt(2 / len(coefficients))),
            (waves.random_offset_, intercept - means @ coefficients),
            "cosine",
        )

    return fitted
