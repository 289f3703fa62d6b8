"""The solver that fits every fold at once, against scikit-learn's logistic regression."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from risklift.core.methods.models.fold_fits import (
    TOLERANCE,
    Hessian,
    fit_folds,
    fit_ridge,
    losses_and_chances,
    with_ones,
)
from risklift.core.methods.models.forms import one_hot


def problem(classes, rows=900):
    random = np.random.default_rng(classes)
    X = random.normal(size=(rows, 5)) + random.normal(size=(rows, 1))
    y = (X @ random.normal(0, 0.6, (5, classes)) + random.gumbel(size=(rows, classes))).argmax(1)
    return X, y, one_hot(y, classes if classes > 2 else 1).T


def peer(X, y, penalty):
    """Its intercepts and coefficients, outputs × inputs."""
    model = LogisticRegression(C=1 / penalty, tol=1e-10, max_iter=5000).fit(X, y)
    return np.column_stack([model.intercept_, model.coef_])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("penalty", [0.5, 100])
@pytest.mark.parametrize("classes", [2, 4])
def test_each_fold_gets_the_coefficients_of_its_own_rows(classes, penalty, dtype):
    X, y, truth = problem(classes)
    trains = np.arange(len(y)) % 3 != np.arange(3)[:, None]
    start = np.zeros((3, len(truth), 6))
    found = fit_folds(with_ones(X.T.astype(dtype)), truth, trains.astype(dtype), penalty, start)
    expected = np.array([peer(X[rows], y[rows], penalty) for rows in trains])
    assert found == pytest.approx(expected, abs=0.01)
    assert np.abs(expected - peer(X, y, penalty)).max() > 0.05, "the folds must differ"


def test_a_far_start_and_separable_classes_reach_the_same_optimum():
    X, _, _ = problem(2)
    y = (X[:, 0] > 1).astype(int)

    def loss(coefficients):
        raw = coefficients[0] + X @ coefficients[1:]
        return (np.logaddexp(0, raw) - y * raw).sum() + coefficients[1:] @ coefficients[1:] / 2

    # The optimum is flat here, and the solver's tolerance is on the loss.
    for start in (None, np.full(6, -3.0)):
        found = fit_ridge(with_ones(X.T), y, 1.0, start)
        assert loss(found) == pytest.approx(loss(peer(X, y, 1.0)[0]), abs=TOLERANCE)


@pytest.mark.parametrize("classes", [2, 4])
def test_losses_and_chances(classes):
    _, y, truth = problem(classes)
    raw = np.random.default_rng(0).normal(0, 3, truth.shape)
    expected = softmax(raw if classes > 2 else np.vstack([0 * raw, raw]), axis=0)
    losses, chances = losses_and_chances(raw, truth)
    assert chances == pytest.approx(expected[-len(truth) :])
    assert losses.mean() == pytest.approx(log_loss(y, expected.T))


def test_the_hessian_is_exact_for_two_classes():
    X, _, _ = problem(2)
    chances, penalties = np.random.default_rng(0).random(len(X)), np.arange(5.0)
    expected = X.T @ np.diag(chances * (1 - chances)) @ X + np.diag(penalties)
    assert Hessian.at(chances[None]).blocks(X.T, penalties)[0] == pytest.approx(expected, rel=1e-4)
