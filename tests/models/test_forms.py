"""Plain forms give the same scores and SHAP values as the libraries that grew them."""

from dataclasses import replace

import lightgbm
import numpy as np
import pytest
import shap
import xgboost
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from risklift.core.methods.balance.batches import Batch
from risklift.core.methods.models.calibration import stack_weights
from risklift.core.methods.models.forests import averaged
from risklift.core.methods.models.growing import grow_lightgbm, grow_xgboost
from risklift.core.methods.models.linear import Logistic

RANDOM = np.random.default_rng(0)
# Rounded, so that many rows lie exactly on a threshold.
X = RANDOM.normal(size=(500, 5)).round(1).astype(np.float32)
SIGNAL = X[:, 0] * X[:, 1] + X[:, 2] + RANDOM.normal(size=500)
TWO, THREE = (SIGNAL > 0.8).astype(int), np.digitize(SIGNAL, [-1, 0.5])


@pytest.mark.parametrize(
    ("y", "settings"),
    [(TWO, {"objective": "binary"}), (THREE, {"objective": "multiclass", "num_class": 3})],
)
def test_lightgbm(y, settings):
    theirs = lightgbm.train(settings | {"verbose": -1}, lightgbm.Dataset(X, y), 20)
    ours, _ = grow_lightgbm(settings, Batch(X, y), 20, 0)
    assert ours.raw(X) == pytest.approx(
        theirs.predict(X, raw_score=True).reshape(500, -1), abs=1e-5
    )
    expected = shap.TreeExplainer(theirs)(X).values.reshape(500, 5, -1).transpose(0, 2, 1)
    assert ours.contributions(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("y", "settings"),
    [
        (TWO, {"objective": "binary:logistic"}),
        (THREE, {"objective": "multi:softprob", "num_class": 3}),
    ],
)
def test_xgboost(y, settings):
    theirs = xgboost.train(settings, xgboost.DMatrix(X, y), 20)
    ours, _ = grow_xgboost(settings, Batch(X, y), 20, 0)
    expected = theirs.predict(xgboost.DMatrix(X), output_margin=True, strict_shape=True)
    assert ours.raw(X) == pytest.approx(expected, abs=1e-5)


def test_a_tree_gives_its_leaves_smoothed_log_odds():
    tree = DecisionTreeClassifier(max_depth=5, random_state=0).fit(X, TWO)
    leaves = tree.apply(X)
    events, rows = np.bincount(leaves, TWO)[leaves], np.bincount(leaves)[leaves]
    risk = (events + TWO.mean()) / (rows + 1)
    assert averaged([tree], 5).raw(X)[:, 0] == pytest.approx(np.log(risk / (1 - risk)), abs=1e-5)


def test_logistic_regression():
    ours = Logistic(penalty=2).fit(X, TWO)
    assert ours.predict_proba(X) == pytest.approx(
        LogisticRegression(C=0.5).fit(X, TWO).predict_proba(X), abs=2e-3
    )
    background = shap.maskers.Independent(X, max_samples=500)
    expected = shap.LinearExplainer((ours.form_.coefficients[:, 0], 0.0), background)(X).values
    assert ours.form_.contributions(X)[:, 0] == pytest.approx(expected, abs=1e-5)


def test_stacking_recovers_known_weights_and_ignores_noise():
    random = np.random.default_rng(1)
    raws = random.normal(size=(3, 40_000, 1))
    labels = random.random(40_000) < 1 / (1 + np.exp(1 - 0.5 * raws[0, :, 0] - 1.5 * raws[1, :, 0]))
    weights, intercept = stack_weights(raws, labels.astype(int))
    assert [*weights, *intercept] == pytest.approx([0.5, 1.5, 0, -1], abs=0.05)


@pytest.mark.parametrize(
    ("array", "value"),
    [("left", 0), ("left", 10**6), ("left", -1), ("feature", 5), ("output", 1), ("sizes", 1)],
)
def test_damaged_trees_are_told_from_sound_ones(array, value):
    trees, _ = grow_lightgbm({"objective": "binary"}, Batch(X, TWO), 3, 0)
    assert trees.is_sound()
    damaged = getattr(trees, array).copy()
    damaged[0] = value
    assert not replace(trees, **{array: damaged}).is_sound()
