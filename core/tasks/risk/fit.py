"""Fitting a risk model, in one stage or two, to a fold's training rows or to all rows."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.reporter import collecting_notes
from ...data.dataset import Classes, Labelled
from ...data.splits import Fold, sample_rows
from ...engine.fitting import (
    Fitted,
    Resampled,
    Selected,
    balance_of,
    fit,
    fit_stage,
    resample,
    select,
)
from ...engine.folds import Trial
from ...engine.result import Explanation
from ...engine.stage import NO_SAMPLER, Choice, Stage
from ...evaluation.metrics import Predictions
from ...methods.balance.changes import BalanceCounts, BalancePicture
from ...methods.models.surrogate import fit_surrogate
from .held_out import FoldScores
from .model import RiskModel
from .task import RiskTask
from .two_stage import fit_first

TRAINING_ROWS_SCORED = 10_000
# Exact SHAP values cost milliseconds a row, so a sample is explained: as many rows as take about
# two seconds, within these bounds.
EXPLAINING_STEPS = 10**9
EXPLAINED_ROWS = (100, 1_000)


@dataclass(frozen=True, eq=False)
class FoldFit:
    scores: FoldScores
    selected: Selected
    counts: BalanceCounts | None  # of what a sampler did, as is the next
    picture: BalancePicture | None
    without_bucket: FoldScores | None = None  # with two stages, as is the next
    buckets: Predictions | None = None


@dataclass(frozen=True, eq=False)
class FinalFit:
    """What the fit on all rows gives."""

    model: RiskModel
    explanation: Explanation
    notes: list[str]
    fitted: Fitted


def selecting(cases: Labelled, trial: Trial, _: None, stage: Stage) -> Selected:
    return select(cases.take(trial.fold.train), stage, trial.seed)


def resampling(cases: Labelled, trial: Trial, selected: Selected, sampler: Choice) -> Resampled:
    return resample(cases.take(trial.fold.train), selected, sampler, trial.seed)


def fitting(
    cases: Labelled, trial: Trial, resampled: Resampled, stage: Stage, comparing: bool
) -> FoldFit:
    """A run's first fold also records what its sampler did."""
    fold, counts, picture = trial.fold, None, None
    if not comparing and trial.number == 1 and stage.sampler_in_use != NO_SAMPLER:
        tested = cases.outcome.labels[fold.test]
        counts, picture = balance_of(cases.take(fold.train), resampled, tested, trial.seed)
    scores = score_fold(cases, fold, fit(resampled, stage, trial.seed))
    return FoldFit(scores, resampled.selected, counts, picture)


def fitting_two_stages(
    cases: Labelled, trial: Trial, _: None, task: RiskTask, buckets: Classes
) -> FoldFit:
    assert task.first is not None
    stage, fold, seed = task.stage, trial.fold, trial.seed
    first = fit_first(cases, buckets.labels, fold, task.first.without(stage.forced_out), seed)
    without = score_fold(cases, fold, fit_stage(cases.take(fold.train), stage, seed))
    selected = selecting(first.cases, trial, None, stage)
    resampled = resampling(first.cases, trial, selected, stage.sampler_in_use)
    second = fitting(first.cases, trial, resampled, stage, comparing=False)
    return replace(second, without_bucket=without, buckets=first.held_out)


def fitting_final(
    cases: Labelled, trial: Trial, _: None, task: RiskTask, buckets: Classes | None
) -> FinalFit:
    first, seed = None, trial.seed
    if task.first and buckets:
        settings = task.first.without(task.stage.forced_out)
        first = fit_first(cases, buckets.labels, trial.fold, settings, seed)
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
    sample = model.inputs(cases.features.take(sample_rows(len(cases), most, seed)))
    explanation = Explanation(sample, classifier.contributions(sample))
    return FinalFit(model, explanation, notes, fitted)


def score_fold(cases: Labelled, fold: Fold, fitted: Fitted) -> FoldScores:
    seen_rows = fold.train[sample_rows(len(fold.train), TRAINING_ROWS_SCORED)]
    return FoldScores(
        test=fold.test,
        probabilities=fitted.classifier.probabilities(cases.features.take(fold.test)),
        checked_rows=fold.train[fitted.checked_rows],
        checked=fitted.checked,
        seen_rows=seen_rows,
        seen=fitted.classifier.probabilities(cases.features.take(seen_rows)),
        notes=fitted.notes,
    )
