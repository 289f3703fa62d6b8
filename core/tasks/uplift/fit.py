"""Fitting an uplift model to training rows."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats
from ...base.reporter import collecting_notes
from ...data.cases import Cases
from ...data.preparation import Preparation
from ...data.splits import Fold, inner_folds
from ...engine.model import UpliftModel
from ...engine.recipe import Stage, UpliftTask
from ...engine.result import Explanation
from ...engine.stage import Resampled, Selected, fit, resample
from ...methods.selection.catalogue import SELECTORS
from ...methods.uplift.blend import fit_blend
from ...methods.uplift.column_tests import Selection
from ...methods.uplift.effects import FourClass
from ...methods.uplift.nuisance_models import cross_fit
from ...methods.uplift.per_arm import PerArm
from .drivers import explain_uplift

FEWEST_TO_LEARN = 4


@dataclass(frozen=True, eq=False)
class UpliftFit:
    model: UpliftModel
    notes: list[str]
    selection: Selection | None = None
    counts_after: list[int] | None = None  # of the four classes, if they were resampled


@dataclass(frozen=True, eq=False)
class FinalFit:
    fitted: UpliftFit
    explanation: Explanation
    fidelity: float  # of the imitation behind the explanation


@dataclass(frozen=True, eq=False)
class UpliftScores:
    uplift: Floats
    probabilities: Floats | None  # of the four classes, if the model has them
    notes: list[str]


def select_for_uplift(
    training: Cases, stage: Stage, seed: int
) -> tuple[Selected, Selection | None]:
    choice = stage.selector
    sweep = SELECTORS.build(choice.name, choice.options, seed, max_features=stage.max_features)
    with collecting_notes() as notes:
        selection = sweep.choose(training) if sweep else None
        frame = training.frame[selection.kept] if selection else training.frame
        preparation = Preparation.learn(frame, stage.binning)
        preparation.tell()
    return Selected(preparation, notes), selection


def fit_lgwum(
    resampled: Resampled, stage: Stage, seed: int, selection: Selection | None
) -> UpliftFit:
    """Calibration on rows at their natural balance undoes any resampling of the class shares."""
    fitted = fit(resampled, stage, seed)
    model = UpliftModel(resampled.preparation, FourClass(fitted.classifier.scorer))
    changed = fitted.counts_after if fitted.counts_after != fitted.counts_before else None
    return UpliftFit(model, fitted.notes, selection, changed)


def fit_uplift(training: Cases, task: UpliftTask, seed: int) -> UpliftFit:
    selected, selection = select_for_uplift(training, task.stage, seed)
    if task.method.name == "lgwum":
        resampled = resample(training, selected, task.stage, seed, PerArm)
        return fit_lgwum(resampled, task.stage, seed, selection)
    X = selected.preparation.encode(training.frame)
    everything = Preparation.learn(training.frame).encode(training.frame) if selection else None
    blend = fit_blend(X, training, task.randomised, seed, everything)
    return UpliftFit(UpliftModel(selected.preparation, blend), selected.notes, selection)


def scores_of(fitted: UpliftFit, test: Cases) -> UpliftScores:
    X, effect = fitted.model.preparation.encode(test.frame), fitted.model.effect
    probabilities = effect.scorer.probabilities(X) if isinstance(effect, FourClass) else None
    return UpliftScores(effect.uplift(X), probabilities, fitted.notes)


def score_uplift_fold(cases: Cases, fold: Fold, task: UpliftTask, seed: int) -> UpliftScores:
    training = cases.take(fold.train)
    distinct = training.labels[np.unique(training.groups, return_index=True)[1]]
    if np.bincount(distinct, minlength=cases.class_count).min() < FEWEST_TO_LEARN:
        unranked = "A fold had too few training rows of one class, so its rows were left unranked."
        return UpliftScores(np.zeros(len(fold.test)), None, [unranked])
    return scores_of(fit_uplift(training, task, seed), cases.take(fold.test))


def fit_final(cases: Cases, task: UpliftTask, seed: int) -> FinalFit:
    """The fit on all rows, which also learns the risk if untreated, and is explained."""
    fitted = fit_uplift(cases, task, seed)
    controls = replace(cases, class_count=2).take(np.flatnonzero(cases.labels < 2))
    X = fitted.model.preparation.encode(controls.frame)
    untreated = cross_fit(X, controls.labels, inner_folds(controls, seed), seed).scorer
    model = replace(fitted.model, untreated=untreated)
    sample, contributions, fidelity = explain_uplift(
        model.preparation, model.effect, cases.frame, seed
    )
    return FinalFit(replace(fitted, model=model), Explanation(sample, contributions), fidelity)
