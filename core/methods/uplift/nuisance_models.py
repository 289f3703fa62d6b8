"""Fitting the propensity and outcome models."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ...data.splits import Fold, inner_folds
from ..balance.batches import Batch
from ..models.base import tune
from ..models.fold_fits import fit_ridge, losses_and_chances, with_ones
from ..models.forms import Form, Linear, Predictor, one_hot, sigmoid
from ..models.growing import grow_lightgbm
from .nuisance import Nuisance

_BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.2,
    "min_data_in_leaf": 20,
    "lambda_l2": 5.0,
    "max_bin": 63,
}
PENALTIES = (3000.0, 500.0, 100.0, 20.0, 4.0, 0.8)
PATIENCE = 5
# What the trees must gain on validation rows, in log-likelihood, to be more than a fluke.
LEAST_GAIN = 2.0


@dataclass(frozen=True, eq=False)
class CrossFit:
    predictor: Predictor  # the mean of the folds' models
    # Each row's probability from the fold that left it out. That fold's penalty and stopping were
    # tuned on such rows, so these serve for fitting, and never as a held-out figure.
    held_out: Floats


def cross_fit(X: Floats, y: Integers, folds: list[Fold], seed: int) -> CrossFit:
    """Logistic regression, with boosted trees for whatever it clearly misses.

    Trees alone are too noisy for an interval on the effect to hold its level, and a linear model
    alone would leave in any steering that is not linear.
    """
    parts: list[Form] = []
    held_out = np.full(len(y), y.mean())
    for fold in folds:
        batch = Batch(X[fold.train], y[fold.train], None, (X[fold.test], y[fold.test]))
        forms = _line_and_trees(batch, seed)
        held_out[fold.test] = sigmoid(np.sum([f.raw(X[fold.test]) for f in forms], axis=0)[:, 0])
        parts += forms
    predictor = Predictor(tuple(parts), np.full(len(parts), 1 / len(folds)), np.zeros(1))
    return CrossFit(predictor, held_out)


def _line_and_trees(batch: Batch, seed: int) -> list[Form]:
    assert batch.validation is not None
    X, y = batch.validation
    line = _line(batch, X, y)
    leaves = int(np.clip(len(batch.y) // 400, 4, 16))
    start = line.raw(X)
    starts = (line.raw(batch.X)[:, 0], start[:, 0])
    trees, _ = grow_lightgbm(_BOOSTING | {"num_leaves": leaves}, batch, 0, seed, starts, PATIENCE)
    gain = _total_loss(start, y) - _total_loss(start + trees.raw(X), y)
    return [line, trees] if gain > LEAST_GAIN else [line]


def _line(batch: Batch, X_check: Floats, y_check: Integers) -> Linear:
    """Eases the penalty for as long as the validation rows gain."""
    inputs, found = with_ones(batch.X.T), None

    def fitted(penalty: float) -> Linear:
        nonlocal found  # each fit starts from the last
        found = fit_ridge(inputs, batch.y, penalty, found)
        return Linear(found[1:, None], found[:1], np.zeros(len(found) - 1))

    return tune(PENALTIES, fitted, lambda line: -_total_loss(line.raw(X_check), y_check))[1]


def _total_loss(raw: Floats, y: Integers) -> float:
    losses, _ = losses_and_chances(raw.T, one_hot(y, 1).T)
    return float(losses.sum(dtype=float))


def fit_nuisance(dataset: Labelled, fold: Fold, seed: int) -> Floats:
    """For the fold's held-out rows: the propensity, and the chances untreated and treated."""
    training = dataset.take(fold.train)
    preparation = Preparation.learn(training.features)
    X, X_test = (
        preparation.encode(training.features),
        preparation.encode(dataset.features.take(fold.test)),
    )
    treated, good = training.treated, training.outcome.labels
    folds = inner_folds(training, seed)
    outcome = cross_fit(_with_arm(X, treated), good, folds, seed).predictor
    return np.column_stack(
        [
            cross_fit(X, treated, folds, seed).predictor.probabilities(X_test)[:, 1],
            *(outcome.probabilities(_with_arm(X_test, arm))[:, 1] for arm in (0, 1)),
        ]
    )


def cross_fit_nuisance(
    dataset: Labelled, folds: list[Fold], seed: int
) -> tuple[Integers, Nuisance]:
    """The rows that the folds hold out, in their order, and their estimates."""
    rows = np.concatenate([fold.test for fold in folds])
    estimates = np.vstack([fit_nuisance(dataset, fold, seed) for fold in folds])
    return rows, Nuisance.of(dataset, rows, estimates)


def _with_arm(X: Floats, arm: Integers | int) -> Floats:
    # On a large scale, so that the ridge penalty does not shrink the effect itself.
    return np.column_stack([X, 5 * np.broadcast_to(arm, len(X)).astype(np.float32)])
