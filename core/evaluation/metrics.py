"""How good held-out predictions are, with intervals and plain baselines."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Integers
from .intervals import Bootstrap, Estimate, ratio, score_bands

BANDS = 400


@dataclass(frozen=True)
class Metric:
    label: str
    help: str
    lower_is_better: bool = False


METRICS = {
    "auc": Metric("AUC", "How often an event is ranked above a non-event; 0.5 is a coin toss."),
    "gini": Metric("Gini", "2 × AUC − 1; 0 is a coin toss."),
    "ks": Metric("KS", "The widest gap between the shares of events and non-events flagged."),
    "pr_auc": Metric("PR-AUC", "Precision averaged over all cut-offs."),
    "brier": Metric("Brier", "Mean squared error of the probabilities; lower is better.", True),
    "accuracy": Metric("Accuracy", "The share of rows put in the right class."),
    "precision": Metric("Precision", "The share of flagged rows that were events."),
    "recall": Metric("Recall", "The share of events that were flagged."),
    "specificity": Metric("Specificity", "The share of non-events that were not flagged."),
    "f1": Metric("F1", "The harmonic mean of precision and recall."),
    "mcc": Metric("MCC", "The correlation between predicted and true class."),
    "g_mean": Metric("G-mean", "The geometric mean of the classes' recalls."),
}
RANKED_BY = ("auc", "pr_auc", "f1", "mcc", "g_mean", "brier")


@dataclass(frozen=True, eq=False)
class Predictions:
    labels: Integers
    probabilities: Floats  # one column per class
    decisions: Integers

    @property
    def class_count(self) -> int:
        return int(self.probabilities.shape[1])

    @property
    def judged_classes(self) -> range:
        """The event alone if there are two classes, or else each class against the rest."""
        return range(1, 2) if self.class_count == 2 else range(self.class_count)

    def confusion(self) -> Integers:
        size = self.class_count
        counts = np.bincount(self.labels * size + self.decisions, minlength=size * size)
        return counts.reshape(size, size)


@dataclass(frozen=True, eq=False)
class Draws:
    """Every metric's bootstrap figures; the first of each is the real sample's."""

    overall: dict[str, Floats]
    by_class: list[dict[str, Floats]]


def estimates(draws: dict[str, Floats]) -> dict[str, Estimate]:
    return {name: Estimate.from_draws(draws[name]) for name in METRICS if name in draws}


def measure(predictions: Predictions, bootstrap: Bootstrap) -> Draws:
    labels, size = predictions.labels, predictions.class_count
    confusion = bootstrap.totals(labels * size + predictions.decisions, size * size)
    confusion = confusion.reshape(-1, size, size)
    by_class = []
    for label in predictions.judged_classes:
        scores, is_event = predictions.probabilities[:, label], (labels == label).astype(int)
        by_class.append(
            ranking_draws(scores, is_event, bootstrap)
            | _decision_metrics(confusion, label)
            | {"brier": bootstrap.mean((scores - is_event) ** 2)}
        )
    overall = {name: np.mean([one[name] for one in by_class], axis=0) for name in by_class[0]}
    overall["brier"] = np.sum([one["brier"] for one in by_class], axis=0)
    return Draws(overall | _agreement_metrics(confusion), by_class)


def point_figures(predictions: Predictions) -> dict[str, float]:
    """The metrics without intervals."""
    whole = Bootstrap(np.zeros(len(predictions.labels), dtype=int), draws=0)
    return {name: float(draws[0]) for name, draws in measure(predictions, whole).overall.items()}


def baseline_figures(labels: Integers, class_count: int) -> dict[str, float]:
    """What can be had with no model: class shares as probabilities, and one answer for all."""
    shares = np.tile(np.bincount(labels, minlength=class_count) / len(labels), (len(labels), 1))
    commonest = point_figures(Predictions(labels, shares, shares.argmax(axis=1)))
    if class_count > 2:
        return commonest
    flag_all = point_figures(Predictions(labels, shares, np.ones_like(labels)))
    kept = {
        name: value for name, value in commonest.items() if name not in ("recall", "specificity")
    }
    return kept | {name: flag_all[name] for name in ("precision", "f1")}


def band_counts(
    scores: Floats, is_event: Integers, most: int, weights: Floats | None = None
) -> Floats:
    """Non-events and events in each score band, lowest first, shaped as a single draw."""
    bands, count = score_bands(scores, most)
    return np.bincount(bands * 2 + is_event, weights, 2 * count).reshape(1, count, 2).astype(float)


def auc(scores: Floats, is_event: Integers) -> float:
    return float(_ranking_metrics(band_counts(scores, is_event, len(scores)))["auc"][0])


def macro_auc(probabilities: Floats, labels: Integers) -> float:
    """The AUC, averaged over classes if there are more than two; 0.5 where it is not estimable."""
    judged = Predictions(labels, probabilities, labels).judged_classes
    areas = [auc(probabilities[:, label], (labels == label).astype(int)) for label in judged]
    return float(np.nan_to_num(areas, nan=0.5).mean())


def ranking_draws(
    scores: Floats, is_event: Integers, bootstrap: Bootstrap, weights: Floats | None = None
) -> dict[str, Floats]:
    exact = _ranking_metrics(band_counts(scores, is_event, len(scores), weights))
    bands, count = score_bands(scores, BANDS)
    banded = _ranking_metrics(
        bootstrap.totals(bands * 2 + is_event, 2 * count, weights).reshape(-1, count, 2)
    )
    # Bands give the spread; shifting it makes the real sample's figure exact.
    return {name: np.minimum(draws - draws[0] + exact[name], 1) for name, draws in banded.items()}


def _ranking_metrics(counts: Floats) -> dict[str, Floats]:
    others, events = counts[:, ::-1, 0], counts[:, ::-1, 1]
    caught, alarms = events.cumsum(axis=1), others.cumsum(axis=1)
    event_total, other_total = caught[:, -1:], alarms[:, -1:]
    wins = (others * (caught - events / 2)).sum(axis=1)
    area = ratio(wins, (event_total * other_total)[:, 0])
    precision = caught / np.maximum(caught + alarms, 1)
    return {
        "auc": area,
        "gini": 2 * area - 1,
        "ks": np.abs(ratio(caught, event_total) - ratio(alarms, other_total)).max(axis=1),
        "pr_auc": ratio((events * precision).sum(axis=1), event_total[:, 0]),
    }


def _decision_metrics(confusion: Floats, label: int) -> dict[str, Floats]:
    hits = confusion[:, label, label]
    actual, flagged = confusion[:, label].sum(axis=1), confusion[:, :, label].sum(axis=1)
    others = confusion.sum(axis=(1, 2)) - actual
    return {
        "precision": hits / np.maximum(flagged, 1),
        "recall": ratio(hits, actual),
        "specificity": 1 - ratio(flagged - hits, others),
        "f1": ratio(2 * hits, actual + flagged),
    }


def _agreement_metrics(confusion: Floats) -> dict[str, Floats]:
    hits = np.einsum("dkk->dk", confusion)
    actual, predicted = confusion.sum(axis=2), confusion.sum(axis=1)
    total, right = actual.sum(axis=1), hits.sum(axis=1)
    spread = (total**2 - (actual**2).sum(axis=1)) * (total**2 - (predicted**2).sum(axis=1))
    agreement = right * total - (actual * predicted).sum(axis=1)
    return {
        "accuracy": ratio(right, total),
        "mcc": np.nan_to_num(ratio(agreement, np.sqrt(spread))),
        "g_mean": ratio(hits, actual).prod(axis=1) ** (1 / hits.shape[1]),
    }
