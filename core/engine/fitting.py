"""Fitting a pipeline to training rows, in three steps whose results others can share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..base.arrays import Floats, Integers
from ..base.catalogue import Method
from ..base.errors import UserError, counted, quoted
from ..base.reporter import collecting_notes, note
from ..data.dataset import Labelled
from ..data.preparation import Preparation
from ..data.splits import inner_folds
from ..methods.balance.batches import Batches, Resampler, make_batches
from ..methods.balance.catalogue import SAMPLERS
from ..methods.balance.changes import BalanceCounts, BalancePicture
from ..methods.models.calibration import fit_calibrated
from ..methods.models.catalogue import MODELS
from ..methods.models.clusters import Cluster
from ..methods.models.learning import Learning
from ..methods.selection.catalogue import SELECTORS
from ..methods.selection.trace import Trace
from .model import Classifier
from .pipeline import Choice, Pipeline


@dataclass(frozen=True, eq=False)
class Selected:
    preparation: Preparation
    notes: list[str]
    trace: Trace | None = None
    seconds: float = 0


@dataclass(frozen=True, eq=False)
class Resampled:
    selected: Selected
    batches: Batches
    notes: list[str]

    @property
    def preparation(self) -> Preparation:
        return self.selected.preparation


@dataclass(frozen=True, eq=False)
class Fitted:
    classifier: Classifier
    validation_rows: Integers  # the training rows that inner folds held out
    validation_probabilities: Floats  # and their probabilities
    notes: list[str]
    counts_before: list[int]  # training rows per class
    counts_after: list[int]  # and after resampling
    learning: Learning | None
    clusters: list[Cluster]


def select(training: Labelled, pipeline: Pipeline, seed: int) -> Selected:
    with collecting_notes() as notes:
        started, choice = time.perf_counter(), pipeline.selector
        check_weights(training.weights, SELECTORS[choice.name])
        frame = training.features.drop(columns=list(pipeline.forced_out), errors="ignore")
        if frame.columns.empty:
            raise UserError("Every column is forced out; leave at least one.")
        forced = tuple(name for name in pipeline.forced_in if name in frame.columns)
        limits = {"max_features": pipeline.max_features, "forced_in": forced}
        trace = Trace(kept=list(frame.columns), dropped={})
        if selector := SELECTORS.build(choice.name, choice.options, seed, **limits):
            trace = selector.fit(
                frame, training.outcome.labels, groups=training.groups, dates=training.dates
            ).trace_
            note(
                f"{SELECTORS[choice.name].label} kept {len(trace.kept)} of "
                f"{counted(frame.shape[1], 'column')}."
            )
        if forced_out := [name for name in training.features.columns if name not in frame.columns]:
            note(f"You forced out {quoted(forced_out)}.")
            trace = trace.but(
                dropped=trace.dropped | dict.fromkeys(forced_out, "You forced it out.")
            )
        preparation = Preparation.learn(
            frame.drop(columns=list(trace.dropped), errors="ignore"), pipeline.binning
        )
        preparation.tell()
    return Selected(preparation, notes, trace, time.perf_counter() - started)


def resample(
    training: Labelled,
    selected: Selected,
    choice: Choice,
    seed: int,
    wrap: Callable[[Any], Resampler] | None = None,
) -> Resampled:
    """`wrap` is handed the sampler, if there is one, and gives what runs in its place."""
    preparation = selected.preparation
    check_weights(training.weights, SAMPLERS[choice.name])
    sampler = SAMPLERS.build(choice.name, choice.options, seed, preparation=preparation)
    if sampler is not None and wrap is not None:
        sampler = wrap(sampler)
    with collecting_notes() as notes:
        X, folds = preparation.encode(training.features), inner_folds(training, seed)
        batches = make_batches(
            X, training.outcome.labels, folds, sampler, preparation, training.weights
        )
    return Resampled(selected, batches, selected.notes + notes)


def check_weights(weights: Floats | None, method: Method) -> None:
    if weights is not None and method.constructor and not method.takes_weights:
        raise UserError(f"{method.label} cannot take row weights; choose another method.")


def balance_of(
    training: Labelled, resampled: Resampled, test: Integers, seed: int
) -> tuple[BalanceCounts, BalancePicture]:
    """What the sampler did to these training rows; `test` holds their fold's test labels."""
    X, whole = resampled.preparation.encode(training.features), resampled.batches.whole
    return (
        BalanceCounts.of(training.outcome.labels, whole, test),
        BalancePicture.of(X, training.outcome.labels, whole, seed),
    )


def fit(resampled: Resampled, pipeline: Pipeline, seed: int) -> Fitted:
    method = MODELS[pipeline.model.name]
    if resampled.batches.whole.y.max() > 1 and not method.several_classes:
        raise UserError(
            f"{method.label} needs two classes; group the values, or pick another model."
        )
    with collecting_notes() as notes:
        check_weights(resampled.batches.validation_row_weights, method)
        if pipeline.sampler != pipeline.sampler_in_use:
            skipped = SAMPLERS[pipeline.sampler.name].label
            note(f"{method.label} takes no sampler, so {skipped} was skipped.")
        built = MODELS.build(pipeline.model.name, pipeline.model.options, seed)
        members = built if isinstance(built, list) else [built]
        calibrated = fit_calibrated(members, resampled.batches)
    return Fitted(
        Classifier(resampled.preparation, calibrated.predictor),
        resampled.batches.validation_rows,
        calibrated.validation_probabilities,
        resampled.notes + notes,
        resampled.batches.counts_before,
        resampled.batches.counts_after,
        getattr(calibrated.members[0], "learning_", None),
        [
            Cluster.of(found, resampled.preparation)
            for found in getattr(calibrated.members[0], "clusters_", [])
        ],
    )


def fit_pipeline(training: Labelled, pipeline: Pipeline, seed: int) -> Fitted:
    selected = select(training, pipeline, seed)
    return fit(resample(training, selected, pipeline.sampler_in_use, seed), pipeline, seed)
