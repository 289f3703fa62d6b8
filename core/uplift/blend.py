"""The default uplift method: several R-learners, weighted by their evidence on a causal loss."""

from dataclasses import replace

import numpy as np

from ..balance.batches import Batch
from ..base.arrays import Floats
from ..data.cases import Cases
from ..data.splits import Fold, k_folds
from ..models.boosters import grow_lightgbm
from ..models.forms import Linear, Scorer
from .classes import arm_and_outcome
from .effects import Blend, Surface, scales
from .learners import Learnt, Sparse, linear
from .nuisance_models import cross_fit

FOLDS = 3
PRIORS = (0.5, 0.2, 0.3)  # of the sparse shapes, the ridge and the spike and slab
LEAST_VARIANCE = 0.05
ROWS_FOR_BOOSTING = 5_000
LEAST_BOOSTING_GAIN = 3.0  # in log-likelihood on validation rows
_BOOSTING = {"objective": "l2", "learning_rate": 0.05, "num_leaves": 8, "max_bin": 63}


def fit_blend(
    X: Floats, training: Cases, randomised: bool, seed: int, X_all: Floats | None = None
) -> Blend:
    """Robinson's residuals, y − m(x) = (w − e(x))·effect(x) + noise, with m and e cross-fitted.

    X_all, if given, holds every column: those that a filter dropped from X may still steer
    treatment.
    """
    treated, good = arm_and_outcome(training.labels)
    folds = [f for f in k_folds(training, FOLDS, seed) if training.take(f.train).counts().all()]
    outcome = cross_fit(X, good, folds, seed)
    propensity = (
        treated.mean()
        if randomised
        else cross_fit(X if X_all is None else X_all, treated, folds, seed).held_out
    )
    push = treated - np.clip(propensity, 0.005, 0.995)
    rooms = scales(outcome.held_out)
    # Penalised fits fall short along their own direction, which would pass for an effect.
    directions = np.column_stack([np.ones(len(X)), outcome.held_out, treated - push])
    surprise = good - directions @ np.linalg.lstsq(directions, good)[0]
    variance = np.maximum(outcome.held_out * (1 - outcome.held_out), LEAST_VARIANCE)
    variance *= max(np.mean(surprise**2 / variance), 1e-3)
    # Copies of a row are one piece of evidence between them.
    variance *= np.bincount(training.groups)[training.groups]

    sparse = Sparse(X)
    fits = [_learners(X, sparse, surprise / dose, dose**2 / variance) for dose in push * rooms]
    evidence = np.array([[one.evidence for one in scale] for scale in fits])
    evidence += np.log(PRIORS)
    shares = np.exp(evidence - np.logaddexp.reduce(evidence, axis=None))
    surfaces = [_averaged(*pair) for pair in zip(fits, shares, strict=True)]
    if len(X) >= ROWS_FOR_BOOSTING:
        left = surprise / push - (rooms * [surface.at(X) for surface in surfaces]).sum(axis=0)
        surfaces[0] = _boosted(surfaces[0], X, left, push**2 / variance, folds[0], seed)
    return Blend(tuple(surfaces), outcome.scorer)


def _learners(X: Floats, sparse: Sparse, target: Floats, weights: Floats) -> list[Learnt]:
    """The sparse learner's prior holds the constant effect too. Evidence is beyond no effect."""
    constant_evidence = (weights @ target) ** 2 / weights.sum() / 2
    learnt = [sparse.fit(target, weights), *linear(X, target, weights)]
    for one in learnt:
        one.evidence += float(constant_evidence)
    return learnt


def _averaged(learnt: list[Learnt], shares: Floats) -> Surface:
    slopes = shares @ np.array([one.slopes for one in learnt])
    constant = shares @ np.array([[one.constant] for one in learnt])
    line = Linear(slopes[:, None], np.zeros(1), np.zeros(len(slopes)))
    lookups = tuple(
        replace(lookup, values=share * lookup.values)
        for one, share in zip(learnt, shares, strict=True)
        for lookup in one.lookups
        if share > 1e-3
    )
    return Surface(Scorer((line,), np.ones(1), constant), lookups)


def _boosted(
    surface: Surface, X: Floats, left: Floats, weights: Floats, fold: Fold, seed: int
) -> Surface:
    """Add trees for shapes that the dictionary lacks, if validation rows clearly gain by them."""
    train, test = fold.train, fold.test
    settings = _BOOSTING | {"min_data_in_leaf": max(100, len(X) // 200)}
    batch = Batch(X[train], left[train], weights[train], (X[test], left[test]))  # type: ignore[arg-type]
    trees, rounds = grow_lightgbm(
        settings, batch, 0, seed, patience=10, check_weights=weights[test]
    )
    fitted = trees.raw(X[test])[:, 0]
    if weights[test] @ (fitted * (left[test] - fitted / 2)) < LEAST_BOOSTING_GAIN:
        return surface
    trees, _ = grow_lightgbm(settings, Batch(X, left, weights), rounds, seed)  # type: ignore[arg-type]
    scorer = surface.scorer
    return replace(surface, scorer=Scorer((*scorer.parts, trees), np.ones(2), scorer.intercept))
