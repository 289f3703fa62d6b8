"""Scores as one merit for each row, whose mean is the score and whose spread is its noise."""

import numpy as np
from scipy.stats import rankdata

from ...base.arrays import Flags, Floats, Integers
from ...evaluation.thresholds import ThresholdRule, choose_threshold, decide

SCORE_NAMES = {"log-loss": "Negative log loss", "auc": "AUC", "f1": "F1", "accuracy": "Accuracy"}


def merits(metric: str, probabilities: Floats, labels: Integers) -> Floats:
    """Higher is better. With more than two classes, AUC and F1 are means over the classes."""
    if metric == "log-loss":
        return np.log(np.maximum(probabilities[np.arange(len(labels)), labels], 1e-15))
    if metric == "accuracy":
        return np.asarray(probabilities.argmax(axis=1) == labels, dtype=float)
    judged = [1] if probabilities.shape[1] == 2 else np.unique(labels).tolist()
    if metric == "auc":
        each = [_auc_merits(probabilities[:, label], labels == label) for label in judged]
    else:
        decided = decide(probabilities, choose_threshold(ThresholdRule(), probabilities, labels))
        each = [_f1_merits(decided == label, labels == label) for label in judged]
    return np.asarray(np.mean(each, axis=0))


def _auc_merits(scores: Floats, is_event: Flags) -> Floats:
    """From DeLong's placements: the share of the other class that each row is ranked right of."""
    if is_event.all() or not is_event.any():
        return np.full(len(scores), 0.5)
    others_below = rankdata(scores)
    for side in (is_event, ~is_event):
        others_below[side] -= rankdata(scores[side])
    own_share = np.where(is_event, is_event.mean(), 1 - is_event.mean())
    below = others_below / (len(scores) * (1 - own_share))
    placements = np.where(is_event, below, 1 - below)
    area = placements[is_event].mean()
    return np.asarray(area + (placements - area) / own_share)


def _f1_merits(flagged: Flags, is_event: Flags) -> Floats:
    """F1 is a ratio of two means; this is each row's first-order effect on it."""
    top, bottom = 2.0 * (flagged & is_event), flagged.astype(float) + is_event
    scale = max(float(bottom.mean()), 1e-12)
    f1 = top.mean() / scale
    return np.asarray(f1 + (top - f1 * bottom) / scale)
