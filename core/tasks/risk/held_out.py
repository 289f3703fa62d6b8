"""A pipeline's predictions for rows it never saw, fold by fold."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats, Integers
from ...evaluation.intervals import finite
from ...evaluation.metrics import METRICS, Predictions, point_figures
from ...evaluation.thresholds import ThresholdRule, choose_threshold, decide


@dataclass(frozen=True, eq=False)
class FoldScores:
    """Rows are positions among the run's cases."""

    test: Integers
    probabilities: Floats
    validation_rows: Integers  # training rows with inner-fold probabilities, for choosing cut-offs
    validation_probabilities: Floats
    seen_rows: Integers  # a sample of the training rows, scored by the model that saw them
    seen: Floats
    notes: list[str]
    threshold: float | None = None


def with_thresholds(
    folds: list[FoldScores], rule: ThresholdRule, labels: Integers, amounts: Floats
) -> list[FoldScores]:
    """Each fold's threshold is chosen on its own training rows."""
    return [
        replace(
            f,
            threshold=choose_threshold(
                rule,
                f.validation_probabilities,
                labels[f.validation_rows],
                amounts[f.validation_rows],
            ),
        )
        for f in folds
    ]


def held_out_rows(folds: list[FoldScores]) -> Integers:
    return np.concatenate([fold.test for fold in folds])


def pooled(labels: Integers, folds: list[FoldScores]) -> Predictions:
    """All folds' held-out predictions, each decided at its own fold's threshold."""
    return Predictions(
        labels[held_out_rows(folds)],
        np.vstack([fold.probabilities for fold in folds]),
        np.concatenate([decide(fold.probabilities, fold.threshold) for fold in folds]),
    )


def training_figures(labels: Integers, folds: list[FoldScores]) -> dict[str, float | None]:
    figures = [
        point_figures(Predictions(labels[f.seen_rows], f.seen, decide(f.seen, f.threshold)))
        for f in folds
    ]
    return {name: finite(float(np.mean([one[name] for one in figures]))) for name in METRICS}
