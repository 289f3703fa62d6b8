"""Fitting a risk model, in one stage or two, to a fold's training rows or to all rows."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Integers
from ...base.reporter import collecting_notes
from ...data.cases import Cases
from ...data.splits import Fold, sample_rows
from ...engine.model import RiskModel
from ...engine.recipe import RiskTask
from ...engine.result import Explanation
from ...engine.stage import Fitted, balance_of, fit, fit_stage, resample, score_fold, select
from ...evaluation.metrics import Predictions
from ...methods.balance.changes import BalanceCounts, BalancePicture
from ...methods.models.catalogue import MODELS
from ...methods.models.surrogate import fit_surrogate
from .held_out import FoldScores
from .two_stage import fit_first

# Exact SHAP values cost milliseconds a row, so a sample is explained: as many rows as take about
# two seconds, within these bounds.
EXPLAINING_STEPS = 10**9
EXPLAINED_ROWS = (100, 1_000)


@dataclass(frozen=True, eq=False)
class FoldFit:
    scores: FoldScores
    without_bucket: FoldScores | None  # with two stages, as is the next
    buckets: Predictions | None
    counts: BalanceCounts | None  # of what a sampler did, as is the next
    picture: BalancePicture | None


@dataclass(frozen=True, eq=False)
class FinalFit:
    """What the fit on all rows gives."""

    model: RiskModel
    explanation: Explanation
    notes: list[str]
    fitted: Fitted


def fit_fold(
    cases: Cases, truth: Integers | None, fold: Fold, task: RiskTask, seed: int, shown: bool
) -> FoldFit:
    """Only the fold that is `shown` records what its sampler did."""
    stage, first, without, counts, picture = task.stage, None, None, None, None
    if task.first and truth is not None:
        first = fit_first(cases, truth, fold, task.first.without(stage.forced_out), seed)
        plain = fit_stage(cases.take(fold.train), stage, seed)
        without, cases = score_fold(cases, fold, plain), first.cases
    training = cases.take(fold.train)
    resampled = resample(training, select(training, stage, seed), stage, seed)
    if shown and stage.sampler.name != "none" and not MODELS[stage.model.name].skips_sampler:
        counts, picture = balance_of(training, resampled, cases.labels[fold.test], seed)
    scores = score_fold(cases, fold, fit(resampled, stage, seed))
    return FoldFit(scores, without, first.held_out if first else None, counts, picture)


def fit_final(cases: Cases, truth: Integers | None, task: RiskTask, seed: int) -> FinalFit:
    first = None
    if task.first and truth is not None:
        whole = Fold(np.arange(len(cases)), np.arange(0))
        first = fit_first(cases, truth, whole, task.first.without(task.stage.forced_out), seed)
    fitted = fit_stage(first.cases if first else cases, task.stage, seed)
    with collecting_notes() as notes:
        classifier = fitted.classifier.without_idle_columns()
    notes = [*fitted.notes, *notes, *(first.notes if first else [])]
    if not classifier.scorer.has_exact_shap:
        surrogate = fit_surrogate(
            classifier.scorer, classifier.preparation, first.cases if first else cases, seed
        )
        classifier, notes = replace(classifier, surrogate=surrogate), [*notes, surrogate.describe()]
    steps = max(classifier.explainer.explaining_steps(), 1)
    most = int(np.clip(EXPLAINING_STEPS // steps, *EXPLAINED_ROWS))
    model = RiskModel(classifier, None, first.buckets if first else None)
    sample = model.inputs(cases.frame.take(sample_rows(len(cases), most, seed)))
    explanation = Explanation(sample, classifier.contributions(sample))
    return FinalFit(model, explanation, notes, fitted)
