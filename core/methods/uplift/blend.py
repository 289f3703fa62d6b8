"""The default uplift method: several R-learners, weighted by their evidence on a causal loss."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats, Integers
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ...data.splits import Fold, k_folds
from ..balance.batches import Batch
from ..models.forms import Linear, Predictor
from ..models.growing import grow_lightgbm
from ..models.trees import Trees
from .base import Encoded
from .effects import Blend, Surface, scales
from .learners import Learnt, Sparse, linear
from .nuisance_models import cross_fit

FOLDS = 3
PRIORS = (0.5, 0.2, 0.3)  # of the sparse shapes, the ridge and the spike and slab
LEAST_VARIANCE = 0.05
ROWS_FOR_RULES = 5_000
RULE_ROUNDS = 12
# Full steps, but only splits with a chi-squared of 20: the trees find sharp rules or nothing.
_RULES = {
    "objective": "l2",
    "learning_rate": 1.0,
    "num_leaves": 12,
    "max_bin": 63,
    "min_gain_to_split": 20,
}
# The other learners are judged on their own rows, which flatters them by about their free terms.
FREE_TERMS = 4


@dataclass(frozen=True)
class BlendLearner:
    random_state: int = 0

    def learn(self, rows: Encoded) -> Blend:
        features, X_all = rows.dataset.features, None
        if rows.preparation.names != list(features.columns):
            X_all = Preparation.learn(features).encode(features)
        return fit_blend(rows.X, rows.dataset, rows.randomised, self.random_state, X_all)


def fit_blend(
    X: Floats, training: Labelled, randomised: bool, seed: int, X_all: Floats | None = None
) -> Blend:
    """Robinson's residuals, y − m(x) = (w − e(x))·effect(x) + noise, with m and e cross-fitted.

    X_all, if given, holds every column: those that a filter dropped from X may still steer
    treatment.
    """
    treated, good = training.treated, training.outcome.labels
    folds = [
        f for f in k_folds(training, FOLDS, seed) if training.take(f.train).strata.sizes().all()
    ]
    outcome = cross_fit(X, good, folds, seed)
    propensity = (
        treated.mean()
        if randomised
        else cross_fit(X if X_all is None else X_all, treated, folds, seed).held_out
    )
    w_residuals = treated - np.clip(propensity, 0.005, 0.995)
    rooms = scales(outcome.held_out)
    # Penalised fits fall short along their own direction, which would pass for an effect.
    directions = np.column_stack([np.ones(len(X)), outcome.held_out, treated - w_residuals])
    y_residuals = good - directions @ np.linalg.lstsq(directions, good)[0]
    variance = np.maximum(outcome.held_out * (1 - outcome.held_out), LEAST_VARIANCE)
    variance *= max(np.mean(y_residuals**2 / variance), 1e-3)
    # Copies of a row, or rows of one person, are one piece of evidence between them.
    variance *= np.bincount(training.groups)[training.groups]

    sparse = Sparse(X)
    fits = [
        _learners(X, sparse, y_residuals / dose, dose**2 / variance) for dose in w_residuals * rooms
    ]
    evidence = np.array([[one.evidence for one in scale] for scale in fits])
    evidence += np.log(PRIORS)
    shares = np.exp(evidence - np.logaddexp.reduce(evidence, axis=None))
    surfaces = [_averaged(*pair) for pair in zip(fits, shares, strict=True)]
    blend = Blend(tuple(surfaces), outcome.predictor)
    if len(X) < ROWS_FOR_RULES:
        return blend
    fitted = (rooms * [surface.at(X) for surface in surfaces]).sum(axis=0)
    return _with_rules(
        blend, fitted, X, y_residuals / w_residuals, w_residuals**2 / variance, folds, seed
    )


def _learners(X: Floats, sparse: Sparse, target: Floats, weights: Floats) -> list[Learnt]:
    """The sparse learner's prior holds the constant effect too. Evidence is beyond no effect."""
    constant_evidence = (weights @ target) ** 2 / weights.sum() / 2
    learnt = [sparse.fit(target, weights), *linear(X, target, weights)]
    for one in learnt:
        one.evidence += float(constant_evidence)
    return learnt


def _averaged(learnt: list[Learnt], shares: Floats) -> Surface:
    coefficients = shares @ np.array([one.coefficients for one in learnt])
    constant = shares @ np.array([[one.constant] for one in learnt])
    line = Linear(coefficients[:, None], np.zeros(1), np.zeros(len(coefficients)))
    lookups = tuple(
        replace(lookup, values=share * lookup.values)
        for one, share in zip(learnt, shares, strict=True)
        for lookup in one.lookups
        if share > 1e-3
    )
    return Surface(Predictor((line,), np.ones(1), constant), lookups)


def _with_rules(
    blend: Blend,
    fitted: Floats,
    X: Floats,
    target: Floats,
    weights: Floats,
    folds: list[Fold],
    seed: int,
) -> Blend:
    """Mix in boosted trees, for rules that the dictionary lacks, by their cross-fitted loss."""
    settings = _RULES | {"min_data_in_leaf": len(X) // 100}

    def grown(rows: Integers | slice) -> Trees:
        batch = Batch(X[rows], target[rows], weights[rows])  # type: ignore[arg-type]
        return grow_lightgbm(settings, batch, RULE_ROUNDS, seed)[0]

    gaps = np.zeros(len(X))
    for fold in folds:
        gaps[fold.test] = grown(fold.train).raw(X[fold.test])[:, 0] - fitted[fold.test]
    gradient, hessian = (weights * gaps) @ (target - fitted), (weights * gaps) @ gaps
    share = float(np.clip((gradient + FREE_TERMS) / (hessian + 2 * FREE_TERMS), 0, 1))
    first, *rest = (_scaled(surface, 1 - share) for surface in blend.surfaces)
    parts, sizes = (
        (*first.predictor.parts, grown(slice(None))),
        np.append(first.predictor.weights, share),
    )
    return replace(
        blend,
        surfaces=(
            replace(first, predictor=Predictor(parts, sizes, first.predictor.intercept)),
            *rest,
        ),
    )


def _scaled(surface: Surface, factor: float) -> Surface:
    predictor = surface.predictor
    return Surface(
        Predictor(predictor.parts, factor * predictor.weights, factor * predictor.intercept),
        tuple(replace(lookup, values=factor * lookup.values) for lookup in surface.lookups),
    )
