"""Fitting a stage to training rows, in three steps whose results several stages can share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..base.arrays import Floats, Integers
from ..base.errors import UserError, counted, quoted
from ..base.reporter import collecting_notes, note
from ..data.cases import Cases
from ..data.preparation import Preparation
from ..data.splits import Fold, inner_folds, sample_rows
from ..methods.balance.batches import Batches, Resampler, make_batches
from ..methods.balance.catalogue import SAMPLERS
from ..methods.balance.changes import BalanceCounts, BalancePicture
from ..methods.models.calibration import fit_calibrated
from ..methods.models.catalogue import MODELS
from ..methods.models.clusters import Cluster
from ..methods.models.learning import Learning
from ..methods.selection.catalogue import SELECTORS
from ..methods.selection.trace import Trace
from ..tasks.risk.held_out import FoldScores
from .model import Classifier
from .recipe import Stage

TRAINING_ROWS_SCORED = 10_000


@dataclass(frozen=True, eq=False)
class Selected:
    preparation: Preparation
    notes: list[str]
    trace: Trace | None = None
    seconds: float = 0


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
    counts_before: list[int]  # training rows per class
    counts_after: list[int]  # and after resampling
    learning: Learning | None
    clusters: list[Cluster]


def select(training: Cases, stage: Stage, seed: int) -> Selected:
    with collecting_notes() as notes:
        started, choice = time.perf_counter(), stage.selector
        frame = training.frame.drop(columns=list(stage.forced_out), errors="ignore")
        if frame.columns.empty:
            raise UserError("Every column is forced out; leave at least one.")
        forced = tuple(name for name in stage.forced_in if name in frame.columns)
        limits = {"max_features": stage.max_features, "forced_in": forced}
        trace = Trace(kept=list(frame.columns), dropped={})
        if selector := SELECTORS.build(choice.name, choice.options, seed, **limits):
            trace = selector.fit(
                frame, training.labels, groups=training.groups, dates=training.dates
            ).trace_
            note(
                f"{SELECTORS[choice.name].label} kept {len(trace.kept)} of "
                f"{counted(frame.shape[1], 'column')}."
            )
        if forced_out := [name for name in training.frame.columns if name not in frame.columns]:
            note(f"You forced out {quoted(forced_out)}.")
            trace = trace.but(
                dropped=trace.dropped | dict.fromkeys(forced_out, "You forced it out.")
            )
        preparation = Preparation.learn(
            frame.drop(columns=list(trace.dropped), errors="ignore"), stage.binning
        )
        preparation.tell()
    return Selected(preparation, notes, trace, time.perf_counter() - started)


def resample(
    training: Cases,
    selected: Selected,
    stage: Stage,
    seed: int,
    wrap: Callable[[Any], Resampler] | None = None,
) -> Resampled:
    """`wrap` is handed the stage's sampler, if one is to run, and gives what runs in its place."""
    method, choice = MODELS[stage.model.name], stage.sampler
    sampler = SAMPLERS.build(choice.name, choice.options, seed, preparation=selected.preparation)
    with collecting_notes() as notes:
        if sampler is not None and method.skips_sampler:
            note(f"{method.label} takes no sampler, so {SAMPLERS[choice.name].label} was skipped.")
            sampler = None
        if sampler is not None and wrap is not None:
            sampler = wrap(sampler)
        X = selected.preparation.encode(training.frame)
        batches = make_batches(X, training.labels, inner_folds(training, seed), sampler)
    return Resampled(selected.preparation, batches, selected.notes + notes)


def balance_of(
    training: Cases, resampled: Resampled, test: Integers, seed: int
) -> tuple[BalanceCounts, BalancePicture]:
    """What the sampler did to these training rows; `test` holds their fold's test labels."""
    X, whole = resampled.preparation.encode(training.frame), resampled.batches.whole
    return (
        BalanceCounts.of(training.labels, whole, test),
        BalancePicture.of(X, training.labels, whole, seed),
    )


def fit(resampled: Resampled, stage: Stage, seed: int) -> Fitted:
    method = MODELS[stage.model.name]
    if resampled.batches.whole.y.max() > 1 and not method.several_classes:
        raise UserError(
            f"{method.label} needs two classes; group the values, or pick another model."
        )
    with collecting_notes() as notes:
        built = MODELS.build(stage.model.name, stage.model.options, seed)
        members = built if isinstance(built, list) else [built]
        # A scorecard bins whole columns, so it has to know which inputs belong to which.
        if "preparation" in members[0].get_params():
            members[0].set_params(preparation=resampled.preparation)
        calibrated = fit_calibrated(members, resampled.batches)
    return Fitted(
        Classifier(resampled.preparation, calibrated.scorer),
        resampled.batches.checked_rows,
        calibrated.checked,
        resampled.notes + notes,
        resampled.batches.counts_before,
        resampled.batches.counts_after,
        getattr(calibrated.members[0], "learning_", None),
        [
            Cluster.of(found, resampled.preparation)
            for found in getattr(calibrated.members[0], "clusters_", [])
        ],
    )


def fit_stage(training: Cases, stage: Stage, seed: int) -> Fitted:
    return fit(resample(training, select(training, stage, seed), stage, seed), stage, seed)


def score_fold(cases: Cases, fold: Fold, fitted: Fitted) -> FoldScores:
    seen_rows = fold.train[sample_rows(len(fold.train), TRAINING_ROWS_SCORED)]
    return FoldScores(
        test=fold.test,
        probabilities=fitted.classifier.probabilities(cases.frame.take(fold.test)),
        checked_rows=fold.train[fitted.checked_rows],
        checked=fitted.checked,
        seen_rows=seen_rows,
        seen=fitted.classifier.probabilities(cases.frame.take(seen_rows)),
        notes=fitted.notes,
    )
