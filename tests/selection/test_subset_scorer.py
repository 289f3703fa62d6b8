"""The scorer, the lasso and the filter's measures against independent answers."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.feature_selection import f_classif
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from risklift.core.data.dataset import Classes, Dataset
from risklift.core.data.preparation import Preparation
from risklift.core.data.splits import k_folds
from risklift.core.methods.selection import scorer as scoring
from risklift.core.methods.selection.filter import f_test, information_value
from risklift.core.methods.selection.lasso_path import GroupLasso
from risklift.core.methods.selection.scorer import SubsetScorer


def made(classes=2, metric="log-loss", rows=1200):
    random = np.random.default_rng(classes)
    frame = pd.DataFrame(random.normal(size=(rows, 4)), columns=list("abcd"))
    frame["kind"] = pd.Categorical(random.choice(list("pqrs"), rows))
    latent = 2 * frame["a"] + 0.5 * frame["b"] + 2 * (frame["kind"] == "p")
    latent += random.logistic(size=rows)
    y = np.digitize(latent, np.quantile(latent, np.sqrt(np.arange(1, classes) / classes)))
    cases = Dataset(frame, Classes(y, classes), np.arange(rows), np.arange(rows))
    folds = k_folds(cases, 3, 0)
    return SubsetScorer(cases, Preparation.learn(frame), folds, metric), frame, y, folds


def best_f1(y, chances):
    if chances.shape[1] > 2:
        return metrics.f1_score(y, chances.argmax(axis=1), average="macro")
    precision, recall, _ = metrics.precision_recall_curve(y, chances[:, 1])
    return (2 * precision * recall / np.maximum(precision + recall, 1e-12)).max()


PEERS = {
    "log-loss": lambda y, chances: -metrics.log_loss(y, chances),
    "auc": lambda y, chances: metrics.roc_auc_score(np.eye(chances.shape[1])[y], chances),
    "accuracy": lambda y, chances: metrics.accuracy_score(y, chances.argmax(axis=1)),
    "f1": best_f1,
}


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("metric", PEERS)
def test_scores_match_scikit_learn_whatever_was_fitted_before(metric, classes):
    scorer, frame, y, folds = made(classes, metric)
    for subset in ([0], [0, 1, 2, 3, 4], [1, 4], [0, 4]):
        X = Preparation.learn(frame.iloc[:, subset]).encode(frame).astype(float)
        model, cv = LogisticRegression(tol=1e-8), [(fold.train, fold.test) for fold in folds]
        chances = cross_val_predict(model, X, y, cv=cv, method="predict_proba")
        # A row or two on the boundary may be decided differently.
        slack = 3e-4 if metric in ("log-loss", "auc") else 3e-3
        assert scorer.score(subset) == pytest.approx(PEERS[metric](y, chances), abs=slack)


def test_no_subset_is_fitted_twice(monkeypatch):
    fits, fit_folds = [], scoring.fit_folds
    monkeypatch.setattr(scoring, "fit_folds", lambda *given: fits.append(1) or fit_folds(*given))
    scorer, *_ = made()
    assert scorer.score([0, 4]) == scorer.score((4, 0))
    assert scorer.noise([0, 4], [4, 0]) == 0
    assert len(fits) == 1


@pytest.mark.parametrize("classes", [2, 5])
def test_screening_orders_columns_as_refitting_would(classes):
    scorer, *_ = made(classes)
    refitted = sorted([1, 2, 3, 4], key=lambda column: -scorer.score([0, column]))
    assert scorer.promising([0], [1, 2, 3, 4])[:2] == refitted[:2] == [4, 1]
    assert list(scorer.dispensable(range(5), range(5), 5, together=False))[2:] == [1, 4, 0]
    assert set(scorer.dispensable(range(5), range(5), 2, together=True)) == {2, 3}


def test_the_lasso_matches_scikit_learn_on_single_inputs():
    scorer, _, y, _ = made()
    lasso = GroupLasso(scorer.inputs[:5], scorer.truth, scorer.blocks[:4], [])
    lasso.fit(25)
    peer = LogisticRegression(C=1 / 25, l1_ratio=1, solver="saga", tol=1e-7, random_state=0)
    expected = peer.fit(lasso.inputs[1:].T.astype(float), y).coef_[0]
    assert lasso.coefficients[0, 1:] == pytest.approx(expected, abs=2e-3)
    assert (lasso.coefficients[0, 1:] == 0).tolist() == [False, False, True, True]


def test_the_filters_measures():
    counts = np.array([[29, 9], [9, 29]])
    assert information_value(counts) == pytest.approx(2 * 20 / 39 * np.log(29.5 / 9.5))
    scorer, _, y, _ = made(5)
    f, chance = f_classif(scorer.inputs[2:3].T.astype(float), y)
    assert f_test(scorer.inputs[2:3], y) == pytest.approx((f[0], chance[0]), rel=1e-4)
