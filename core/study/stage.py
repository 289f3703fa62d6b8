"""Fitting a stage to training rows, in three steps whose results several stages can share."""

from dataclasses import dataclass

from ..balance.batches import Batches, make_batches
from ..base.arrays import Floats, Integers
from ..base.errors import UserError
from ..base.reporter import collecting_notes
from ..data.cases import Cases
from ..data.preparation import Preparation
from ..data.splits import Fold, inner_folds, sample_rows
from ..evaluation.metrics import Predictions, point_figures
from ..evaluation.thresholds import ThresholdRule, choose_threshold, decide
from ..models.calibration import fit_calibrated
from ..models.catalogue import MODELS
from .held_out import FoldScores
from .model import Classifier
from .recipe import Stage

TRAINING_ROWS_SCORED = 20_000


@dataclass(frozen=True, eq=False)
class Selected:
    preparation: Preparation
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Resampled:
    preparation: Preparation
    batches: Batches
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Fitted:
    classifier: Classifier
    checked_rows: Integers  # the training rows that inner folds held out
    checked: Floats  # and their probabilities
    notes: list[str]


def select(training: Cases, stage: Stage, seed: int) -> Selected:
    with collecting_notes() as notes:
        preparation = Preparation.learn(training.frame, stage.binning)
        preparation.tell()
    return Selected(preparation, notes)


def resample(training: Cases, selected: Selected, stage: Stage, seed: int) -> Resampled:
    with collecting_notes() as notes:
        X = selected.preparation.encode(training.frame)
        batches = make_batches(X, training.labels, inner_folds(training, seed))
    return Resampled(selected.preparation, batches, selected.notes + notes)


def fit(resampled: Resampled, stage: Stage, seed: int) -> Fitted:
    method = MODELS[stage.model.name]
    if resampled.batches.whole.y.max() > 1 and not method.several_classes:
        raise UserError(
            f"{method.label} needs two classes; group the values, or pick another model."
        )
    with collecting_notes() as notes:
        built = MODELS.build(stage.model.name, stage.model.options, seed)
        members = built if isinstance(built, list) else [built]
        calibrated = fit_calibrated(members, resampled.batches)
    return Fitted(
        Classifier(resampled.preparation, calibrated.scorer),
        resampled.batches.checked_rows,
        calibrated.checked,
        resampled.notes + notes,
    )


def fit_stage(training: Cases, stage: Stage, seed: int) -> Fitted:
    return fit(resample(training, select(training, stage, seed), stage, seed), stage, seed)


def score_fold(cases: Cases, fold: Fold, fitted: Fitted, rule: ThresholdRule) -> FoldScores:
    checked_rows = fold.train[fitted.checked_rows]
    threshold = choose_threshold(rule, fitted.checked, cases.labels[checked_rows])
    seen = cases.take(fold.train[sample_rows(len(fold.train), TRAINING_ROWS_SCORED)])
    on_seen = fitted.classifier.probabilities(seen.frame)
    return FoldScores(
        test=fold.test,
        probabilities=fitted.classifier.probabilities(cases.frame.take(fold.test)),
        checked_rows=checked_rows,
        checked=fitted.checked,
        threshold=threshold,
        training_figures=point_figures(
            Predictions(seen.labels, on_seen, decide(on_seen, threshold))
        ),
        columns=fitted.classifier.preparation.names,
        notes=fitted.notes,
    )
