"""Fitting an uplift model to a fold's training rows or to all rows, in steps."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...base.arrays import Floats
from ...base.reporter import collecting_notes
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ...data.splits import inner_folds
from ...engine.fitting import Resampled, Selected, check_weights, fit, resample
from ...engine.folds import Step, Trial
from ...engine.pipeline import Choice, Pipeline
from ...engine.result import Explanation
from ...methods.selection.catalogue import SELECTORS
from ...methods.uplift.base import ClassifierLearner, Encoded, Learner
from ...methods.uplift.catalogue import UPLIFT_METHODS
from ...methods.uplift.column_tests import Selection
from ...methods.uplift.nuisance_models import cross_fit, fit_nuisance
from .drivers import explain_uplift
from .model import UpliftModel
from .task import UpliftTask

FEWEST_TO_LEARN = 4


@dataclass(frozen=True, eq=False)
class Prepared:
    """What the steps have made so far. A fold with too few rows to learn from has None instead."""

    selected: Selected
    selection: Selection | None
    resampled: Resampled | None = None


@dataclass(frozen=True, eq=False)
class UpliftFit:
    model: UpliftModel
    notes: list[str]
    selection: Selection | None = None
    counts_after: list[int] | None = None  # by arm and outcome, if the rows were resampled


@dataclass(frozen=True, eq=False)
class FinalFit:
    fitted: UpliftFit
    explanation: Explanation
    fidelity: float  # of the imitation behind the explanation


@dataclass(frozen=True, eq=False)
class UpliftScores:
    uplift: Floats
    joint: Floats | None  # the chance of each arm and outcome, if the model has them
    notes: list[str]
    selection: Selection | None = None
    counts_after: list[int] | None = None


def fitting_steps(task: UpliftTask) -> list[Step]:
    """They end in an UpliftFit."""
    first = Step(_selecting, (task.pipeline.selection,))
    if not task.learner.takes_classifier:
        return [first, Step(_learning, (task.method, task.randomised))]
    return [
        first,
        Step(_resampling, (task.method, task.pipeline.sampler_in_use)),
        Step(_classifying, (task.method, task.pipeline)),
    ]


def adjusting(dataset: Labelled, trial: Trial, _: None) -> Floats:
    return fit_nuisance(dataset, trial.fold, trial.seed)


def scoring(dataset: Labelled, trial: Trial, fitted: UpliftFit | None) -> UpliftScores:
    if fitted is None:
        unranked = "A fold had too few training rows of one class, so its rows were left unranked."
        return UpliftScores(np.zeros(len(trial.fold.test)), None, [unranked])
    X = fitted.model.preparation.encode(dataset.features.take(trial.fold.test))
    effect = fitted.model.effect
    return UpliftScores(
        effect.uplift(X), effect.joint(X), fitted.notes, fitted.selection, fitted.counts_after
    )


def finishing(dataset: Labelled, trial: Trial, fitted: UpliftFit) -> FinalFit:
    """The fit on all rows also learns the risk if untreated, and is explained."""
    controls, seed = (
        replace(dataset, arm=None).take(np.flatnonzero(dataset.treated == 0)),
        trial.seed,
    )
    X = fitted.model.preparation.encode(controls.features)
    untreated = cross_fit(X, controls.outcome.labels, inner_folds(controls, seed), seed).predictor
    model = replace(fitted.model, untreated=untreated)
    sample, contributions, fidelity = explain_uplift(
        model.preparation, model.effect, dataset.features, seed
    )
    return FinalFit(replace(fitted, model=model), Explanation(sample, contributions), fidelity)


def _selecting(dataset: Labelled, trial: Trial, _: None, pipeline: Pipeline) -> Prepared | None:
    training, choice = dataset.take(trial.fold.train), pipeline.selector
    distinct = training.strata.take(np.unique(training.groups, return_index=True)[1])
    if len(trial.fold.test) and distinct.sizes().min() < FEWEST_TO_LEARN:
        return None
    check_weights(training.weights, SELECTORS[choice.name])
    sweep = SELECTORS.build(
        choice.name, choice.options, trial.seed, max_features=pipeline.max_features
    )
    with collecting_notes() as notes:
        selection = None
        if sweep:
            about = training.treated, training.groups, training.dates
            selection = sweep.fit(training.features, training.outcome.labels, *about).selection_
        frame = training.features[selection.kept] if selection else training.features
        preparation = Preparation.learn(frame, pipeline.binning)
        preparation.tell()
    return Prepared(Selected(preparation, notes), selection)


def _learning(
    dataset: Labelled, trial: Trial, so_far: Prepared | None, method: Choice, randomised: bool
) -> UpliftFit | None:
    if so_far is None:
        return None
    training, preparation = dataset.take(trial.fold.train), so_far.selected.preparation
    check_weights(training.weights, UPLIFT_METHODS[method.name])
    learner: Learner = _built(method, trial)
    rows = Encoded(preparation.encode(training.features), preparation, training, randomised)
    model = UpliftModel(preparation, learner.learn(rows))
    return UpliftFit(model, so_far.selected.notes, so_far.selection)


def _resampling(
    dataset: Labelled, trial: Trial, so_far: Prepared | None, method: Choice, sampler: Choice
) -> Prepared | None:
    if so_far is None:
        return None
    learner: ClassifierLearner = _built(method, trial)
    training = learner.as_classes(dataset.take(trial.fold.train))
    resampled = resample(training, so_far.selected, sampler, trial.seed, learner.resampler)
    return replace(so_far, resampled=resampled)


def _classifying(
    dataset: Labelled, trial: Trial, so_far: Prepared | None, method: Choice, pipeline: Pipeline
) -> UpliftFit | None:
    if so_far is None or so_far.resampled is None:
        return None
    learner: ClassifierLearner = _built(method, trial)
    fitted = fit(so_far.resampled, pipeline, trial.seed)
    model = UpliftModel(so_far.selected.preparation, learner.effect(fitted.classifier.predictor))
    changed = fitted.counts_after if fitted.counts_after != fitted.counts_before else None
    return UpliftFit(model, fitted.notes, so_far.selection, changed)


def _built(method: Choice, trial: Trial) -> Any:
    return UPLIFT_METHODS.build(method.name, method.options, trial.seed)
