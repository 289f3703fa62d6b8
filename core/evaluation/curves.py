"""ROC, precision-recall and calibration curves, coarse enough to hold no single row's score."""

import numpy as np

from ..base.arrays import Floats, Integers
from ..base.values import Value
from .intervals import Estimate, score_bands, share_of
from .metrics import Predictions, band_counts

POINTS = 150


class CalibrationBand(Value):
    predicted: float
    observed: Estimate
    rows: int


class Curves(Value):
    """One class against the rest, from the strictest cut-off to the loosest."""

    false_alarms: list[float]
    recall: list[float]
    precision: list[float]
    calibration: list[CalibrationBand]


def curves(scores: Floats, is_event: Integers) -> Curves:
    counts = band_counts(scores, is_event, POINTS)[0, ::-1]
    alarms, caught = counts[counts.sum(axis=1) > 0].cumsum(axis=0).T
    precision = caught / (caught + alarms)
    return Curves(
        false_alarms=[0, *(alarms / alarms[-1]).round(5)],
        recall=[0, *(caught / caught[-1]).round(5)],
        precision=[precision[0], *precision.round(5)],
        calibration=calibration(scores, is_event),
    )


def class_curves(predictions: Predictions) -> list[Curves]:
    return [
        curves(predictions.probabilities[:, label], (predictions.labels == label).astype(int))
        for label in predictions.judged_classes
    ]


def calibration(scores: Floats, is_event: Integers) -> list[CalibrationBand]:
    bands, _ = score_bands(scores, int(np.clip(len(scores) // 30, 2, 10)))
    members = [bands == band for band in np.unique(bands)]
    return [
        CalibrationBand(
            predicted=float(scores[rows].mean()),
            observed=share_of(is_event[rows].sum(), rows.sum()),
            rows=int(rows.sum()),
        )
        for rows in members
    ]
