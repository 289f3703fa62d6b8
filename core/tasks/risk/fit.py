"""Fitting a risk model, in one stage or two, to a fold's training rows or to all rows."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...base.reporter import collecting_notes
from ...data.dataset import Classes, Labelled
from ...data.splits import Fold, sample_rows
from ...engine.fitting import (
    Fitted,
    Resampled,
    Selected,
    balance_of,
    fit,
    fit_pipeline,
    resample,
    select,
)
from ...engine.folds import Trial
from ...engine.model import Classifier
from ...engine.pipeline import NO_SAMPLER, Choice, Pipeline
from ...engine.result import Explanation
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
    classifier: Classifier | None = None  # in a run, for any step that follows


@dataclass(frozen=True, eq=False)
class FinalFit:
    """What the fit on all rows gives."""

    model: RiskModel
    explanation: Explanation
    notes: list[str]
    fitted: Fitted


def selecting(dataset: Labelled, trial: Trial, _: None, pipeline: Pipeline) -> Selected:
    return select(dataset.take(trial.fold.train), pipeline, trial.seed)


def resampling(dataset: Labelled, trial: Trial, selected: Selected, sampler: Choice) -> Resampled:
    return resample(dataset.take(trial.fold.train), selected, sampler, trial.seed)


def fitting(
    dataset: Labelled, trial: Trial, resampled: Resampled, pipeline: Pipeline, comparing: bool
) -> FoldFit:
    """A run's first fold also records what its sampler did."""
    fold, counts, picture = trial.fold, None, None
    if not comparing and trial.number == 1 and pipeline.sampler_in_use != NO_SAMPLER:
        tested = dataset.outcome.labels[fold.test]
        counts, picture = balance_of(dataset.take(fold.train), resampled, tested, trial.seed)
    fitted = fit(resampled, pipeline, trial.seed)
    scores, kept = score_fold(dataset, fold, fitted), None if comparing else fitted.classifier
    return FoldFit(scores, resampled.selected, counts, picture, classifier=kept)


def fitting_two_stages(
    dataset: Labelled, trial: Trial, _: None, task: RiskTask, buckets: Classes
) -> FoldFit:
    assert task.first is not None
    pipeline, fold, seed = task.pipeline, trial.fold, trial.seed
    first = fit_first(dataset, buckets.labels, fold, task.first.without(pipeline.forced_out), seed)
    without = score_fold(dataset, fold, fit_pipeline(dataset.take(fold.train), pipeline, seed))
    selected = selecting(first.dataset, trial, None, pipeline)
    resampled = resampling(first.dataset, trial, selected, pipeline.sampler_in_use)
    second = fitting(first.dataset, trial, resampled, pipeline, comparing=False)
    return replace(second, without_bucket=without, buckets=first.held_out)


def fitting_final(
    dataset: Labelled, trial: Trial, _: None, task: RiskTask, buckets: Classes | None
) -> FinalFit:
    first, seed = None, trial.seed
    if task.first and buckets:
        settings = task.first.without(task.pipeline.forced_out)
        first = fit_first(dataset, buckets.labels, trial.fold, settings, seed)
    learnt = first.dataset if first else dataset
    fitted = fit_pipeline(learnt, task.pipeline, seed)
    classifier, notes = delivered(fitted, learnt, seed)
    model = RiskModel(classifier, None, first.buckets if first else None)
    notes += first.notes if first else []
    return FinalFit(model, explained(model, dataset.features, seed), notes, fitted)


def delivered(fitted: Fitted, dataset: Labelled, seed: int) -> tuple[Classifier, list[str]]:
    """The classifier as it is handed over, able to explain itself, and the notes on it."""
    with collecting_notes() as notes:
        classifier = fitted.classifier.without_idle_columns()
    notes = [*fitted.notes, *notes]
    if classifier.predictor.has_exact_shap:
        return classifier, notes
    surrogate = fit_surrogate(classifier.predictor, classifier.preparation, dataset, seed)
    return replace(classifier, surrogate=surrogate), [*notes, surrogate.describe()]


def explained(model: RiskModel, frame: pd.DataFrame, seed: int) -> Explanation:
    steps = max(model.classifier.explaining_steps(), 1)
    most = int(np.clip(EXPLAINING_STEPS // steps, *EXPLAINED_ROWS))
    sample = model.inputs(frame.take(sample_rows(len(frame), most, seed)))
    return Explanation(sample, model.classifier.contributions(sample))


def score_fold(dataset: Labelled, fold: Fold, fitted: Fitted) -> FoldScores:
    seen_rows = fold.train[sample_rows(len(fold.train), TRAINING_ROWS_SCORED)]
    return FoldScores(
        test=fold.test,
        probabilities=fitted.classifier.probabilities(dataset.features.take(fold.test)),
        validation_rows=fold.train[fitted.validation_rows],
        validation_probabilities=fitted.validation_probabilities,
        seen_rows=seen_rows,
        seen=fitted.classifier.probabilities(dataset.features.take(seen_rows)),
        notes=fitted.notes,
    )
