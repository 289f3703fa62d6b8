"""Fitting a time model to some people, and foreseeing what becomes of others."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats, Integers
from ...base.errors import UserError
from ...base.reporter import collecting_notes
from ...data.dataset import Dataset
from ...data.splits import Fold, sample_rows
from ...data.time.clocks import Clocks
from ...data.time.reading import FEWEST_EVENTS
from ...data.time.timing import EVENT
from ...data.time.windows import Cases, Windows, windows_of
from ...engine.fitting import Fitted, Selected, fit_pipeline, select
from ...engine.folds import Trial
from ...engine.model import Classifier
from ...engine.pipeline import Pipeline
from ..risk.fit import FinalFit, FoldFit, delivered, explained, score_fold
from .hazard_fit import fit_hazards
from .model import TimeModel, curves_of, marks_of
from .task import fits_hazards

CUT_OFF_ROWS = 10_000
MOST_FROM_ENTRY = 20_000  # in each fold
FEWEST_EXPLAINED = 30
TimeDataset = Dataset[Windows]


@dataclass(frozen=True, eq=False)
class PeopleFold(Fold):
    """`train` and `test` are windows, and these are the cases of the same people."""

    train_cases: Integers
    test_cases: Integers


@dataclass(frozen=True, eq=False)
class TimeFit:
    fit: FoldFit
    open_cases: Integers  # held out, as are the next
    curves: Floats
    entering_cases: Integers
    entry_risks: Floats


@dataclass(frozen=True, eq=False)
class BackTestFit:
    """What a model that knew nothing of the last horizon foresaw for it."""

    windows: TimeDataset
    risks: Floats
    known: Cases


@dataclass(frozen=True, eq=False)
class FinalTimeFit(FinalFit):
    model: TimeModel
    back_test: BackTestFit | None


def fitting_hazards(
    dataset: TimeDataset, trial: Trial, selected: Selected, comparing: bool
) -> FoldFit:
    fold = trial.fold
    assert isinstance(fold, PeopleFold)
    cases = dataset.outcome.cases.take(fold.train_cases)
    fitted = _hazards(dataset.take(fold.train), cases, selected, trial.seed)
    kept = None if comparing else fitted.classifier
    return FoldFit(score_fold(dataset, fold, fitted), selected, None, None, classifier=kept)


def foreseeing(dataset: TimeDataset, trial: Trial, fit: FoldFit) -> TimeFit:
    fold = trial.fold
    assert isinstance(fold, PeopleFold)
    assert fit.classifier is not None
    cases, tested = dataset.outcome.cases, fold.test_cases
    still_open, marks = tested[cases.is_open[tested]], marks_of(cases.horizon)
    timing = _timing(dataset.outcome.take(fold.train), marks)
    curves = curves_of(fit.classifier, cases.dataset.features.take(still_open), marks, timing)
    entering = tested[sample_rows(len(tested), MOST_FROM_ENTRY)]
    at_entry = cases.at(entering, cases.dataset.outcome.entry[entering])
    risks = fit.classifier.probabilities(at_entry)[:, 1]
    return TimeFit(replace(fit, classifier=None), still_open, curves, entering, risks)


def fitting_final(
    dataset: TimeDataset, trial: Trial, _: None, pipeline: Pipeline, clocks: Clocks
) -> FinalTimeFit:
    cases, seed = dataset.outcome.cases, trial.seed
    fitted = _fitted(dataset, pipeline, seed)
    classifier, notes = delivered(fitted, dataset, seed)
    marks = marks_of(cases.horizon)
    model = TimeModel(
        classifier, None, clocks=clocks, marks=marks, timing=_timing(dataset.outcome, marks)
    )
    still_open = cases.dataset.features[cases.is_open]
    shown = still_open if len(still_open) >= FEWEST_EXPLAINED else dataset.features
    return FinalTimeFit(
        model, explained(model, shown, seed), notes, fitted, _back_test(cases, pipeline, seed)
    )


def _fitted(windows: TimeDataset, pipeline: Pipeline, seed: int) -> Fitted:
    if not fits_hazards(pipeline):
        return fit_pipeline(windows, pipeline, seed)
    return _hazards(windows, windows.outcome.cases, select(windows, pipeline, seed), seed)


def _hazards(windows: TimeDataset, cases: Cases, selected: Selected, seed: int) -> Fitted:
    """The penalties need no inner folds, so the cut-off is chosen on the fit's own windows."""
    hazards = fit_hazards(cases, selected.preparation, seed)
    rows = sample_rows(len(windows), CUT_OFF_ROWS, seed)
    probabilities = hazards.probabilities(windows.features.take(rows))
    counts = windows.outcome.sizes().tolist()
    return Fitted(hazards, rows, probabilities, selected.notes, counts, counts, None, [])


def _back_test(cases: Cases, pipeline: Pipeline, seed: int) -> BackTestFit | None:
    if not cases.dataset.outcome.on_calendar:
        return None
    latest, known = windows_of(cases, latest_only=True), cases.a_horizon_earlier()
    if not len(latest) or (known.dataset.outcome.kind == EVENT).sum() < FEWEST_EVENTS:
        return None
    windows = windows_of(known)
    classifier: Classifier
    with collecting_notes():
        if windows.outcome.sizes().min() >= FEWEST_EVENTS:
            try:
                classifier = _fitted(windows, pipeline, seed).classifier
            except UserError:  # too few rows for this method, back then
                return None
        elif fits_hazards(pipeline) and not (pipeline.selects or cases.dataset.outcome.by_period):
            # Hazards need no whole window, and without a selector the labels go unused.
            people = known.dataset
            labelled = Dataset(people.features, people.strata, people.rows, people.groups)
            selected = select(labelled, pipeline, seed)
            classifier = fit_hazards(known, selected.preparation, seed)
        else:
            return None
    return BackTestFit(latest, classifier.probabilities(latest.features)[:, 1], known)


def _timing(windows: Windows, marks: Floats) -> Floats:
    waits = windows.wait[windows.labels == 1, None]
    grain = np.minimum(windows.cases.dataset.outcome.grain, waits)
    shares = ((marks - waits + grain) / grain).clip(0, 1).mean(axis=0)
    return np.append(shares[:-1], 1).round(3)
