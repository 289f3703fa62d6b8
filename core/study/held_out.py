"""A stage's predictions for rows it never saw, fold by fold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Integers
from ..data.cases import Cases
from ..evaluation.intervals import finite
from ..evaluation.metrics import METRICS, Predictions
from ..evaluation.thresholds import decide


@dataclass(frozen=True, eq=False)
class FoldScores:
    """Rows are positions among the run's cases."""

    test: Integers
    probabilities: Floats
    checked_rows: Integers  # training rows with inner-fold probabilities, for choosing cut-offs
    checked: Floats
    threshold: float | None
    training_figures: dict[str, float]
    notes: list[str]


def held_out_rows(folds: list[FoldScores]) -> Integers:
    return np.concatenate([fold.test for fold in folds])


def pooled(cases: Cases, folds: list[FoldScores]) -> Predictions:
    """All folds' held-out predictions, each decided at its own fold's threshold."""
    return Predictions(
        cases.labels[held_out_rows(folds)],
        np.vstack([fold.probabilities for fold in folds]),
        np.concatenate([decide(fold.probabilities, fold.threshold) for fold in folds]),
    )


def training_figures(folds: list[FoldScores]) -> dict[str, float | None]:
    return {
        name: finite(float(np.mean([fold.training_figures[name] for fold in folds])))
        for name in METRICS
    }


def distinct_notes(notes: Iterable[str]) -> list[str]:
    """The first of each kind of note: folds say the same things with other figures and names."""
    first: dict[str, str] = {}
    for text in notes:
        first.setdefault(re.sub(r"“.*”( and [\d,]+ more)?|[\d.,]+", "", text), text)
    return list(first.values())


def fold_seed(seed: int, number: int) -> int:
    """Fold 0 is the fit on all rows."""
    return int(np.random.SeedSequence([seed, number]).generate_state(1)[0] >> 1)
