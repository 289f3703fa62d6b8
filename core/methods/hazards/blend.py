"""One hazard: a penalised additive model, and a booster for whatever that misses."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar

from ...base.arrays import Flags, Floats, Integers
from ..balance.batches import Batch
from ..models.forms import Predictor, sigmoid
from ..models.growing import grow_lightgbm
from ..models.trees import Trees
from .moments import Moments
from .smooth import fit_smooth

FEWEST_TO_MODEL = 8  # exits; with fewer the hazard is a constant
FEWEST_TO_BOOST = 60
FOLDS, EXITS_TO_VALIDATE = 4, 400  # only as many folds are tried as hold that many
PATIENCE, MOST_ROUNDS = 10, 100
LEAST_GAIN = 1.5  # in log likelihood on validation rows


def fit_hazard(
    X: Floats,
    moments: Moments,
    people: Integers,
    exits: int,
    blocks: Sequence[slice],
    boosted_on_time: bool,
    seed: int,
) -> Predictor:
    """The log of the hazard. X has a row for each moment, and its last input is the time.

    `exits` counts the distinct ones, and `people` says which rows must be validated together.
    """
    is_exit, offset = moments.is_exit, moments.offset
    if exits < FEWEST_TO_MODEL:
        watched = np.exp(offset[is_exit == 0]).sum()
        return Predictor((), np.zeros(0), np.log([(is_exit.sum() + 0.01) / watched]))
    # With a row per period, one exit is seen from several rows, and is no more evidence for that.
    dispersion = is_exit.sum() / exits
    smooth, intercept = fit_smooth(X, is_exit, offset, blocks, dispersion)
    predictor = Predictor((smooth,), np.ones(1), np.array([intercept]))
    if exits < FEWEST_TO_BOOST:
        return predictor
    start = predictor.raw(X)[:, 0] + offset
    if not boosted_on_time:
        X = np.column_stack([X[:, :-1], np.zeros(len(X), X.dtype)])
    booster = _Booster(X, is_exit, start, exits, dispersion, seed)
    folds = np.random.default_rng(seed).integers(FOLDS, size=int(people.max()) + 1)[people]
    tried = [folds == fold for fold in range(min(FOLDS * EXITS_TO_VALIDATE // exits + 1, FOLDS))]
    trials = [booster.trial(held_out) for held_out in tried]
    rows = np.concatenate([np.flatnonzero(held_out) for held_out in tried])
    added = np.concatenate([scores for scores, _ in trials])

    def loss(weight: float) -> float:
        raw = start[rows] + weight * added
        return float((np.logaddexp(0, raw) - is_exit[rows] * raw).sum() / dispersion)

    weight = float(minimize_scalar(loss, bounds=(0, 1.1), options={"xatol": 0.02}).x)
    if loss(0) - loss(weight) < LEAST_GAIN * len(trials):
        return predictor
    trees = booster.grown(round(1.2 * np.mean([rounds for _, rounds in trials])))
    raw = start + weight * trees.raw(X)[:, 0]
    level = np.log(is_exit.sum() / sigmoid(raw).sum())
    return Predictor((smooth, trees), np.array([1, weight]), np.array([intercept + level]))


class _Booster:
    def __init__(
        self, X: Floats, y: Integers, start: Floats, exits: int, dispersion: float, seed: int
    ) -> None:
        self._X, self._y, self._start, self._seed = X, y, start, seed
        self._settings = {
            "objective": "binary",
            "learning_rate": float(np.clip(np.sqrt(exits) / 300, 0.1, 0.2)),
            "num_leaves": int(np.clip(np.sqrt(exits) / 8, 4, 12)),
            "min_sum_hessian_in_leaf": 8 * dispersion,
            "lambda_l2": 20 * dispersion,
            "feature_fraction": 0.8,
            "max_bin": 127,
        }

    def trial(self, held_out: Flags) -> tuple[Floats, int]:
        """What trees grown on the other rows add to these, and how many were worth growing."""
        X, y, start = self._X, self._y, self._start
        batch = Batch(X[~held_out], y[~held_out], validation=(X[held_out], y[held_out]))
        starts = (start[~held_out], start[held_out])
        trees, rounds = grow_lightgbm(
            self._settings, batch, 0, self._seed, starts, PATIENCE, MOST_ROUNDS
        )
        return trees.raw(X[held_out])[:, 0], rounds

    def grown(self, rounds: int) -> Trees:
        batch = Batch(self._X, self._y)
        return grow_lightgbm(self._settings, batch, rounds, self._seed, (self._start, None))[0]
