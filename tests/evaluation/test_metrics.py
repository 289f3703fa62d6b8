import numpy as np
import pytest
from imblearn.metrics import geometric_mean_score
from scipy.stats import binomtest, ks_2samp, norm
from sklearn import metrics

from risklift.core.evaluation.curves import curves
from risklift.core.evaluation.intervals import Bootstrap, share_of
from risklift.core.evaluation.metrics import (
    Predictions,
    baseline_figures,
    estimates,
    measure,
    point_figures,
)
from risklift.core.evaluation.thresholds import ThresholdRule, choose_threshold, decide


def binary(seed, rows=900, digits=6):
    random = np.random.default_rng(seed)
    labels = (random.random(rows) < 0.25).astype(int)
    risk = (1 / (1 + np.exp(1.5 - labels - random.normal(size=rows)))).round(digits)
    probabilities = np.column_stack([1 - risk, risk])
    return Predictions(labels, probabilities, decide(probabilities, 0.3))


@pytest.mark.parametrize("digits", [1, 6], ids=["ties", "no ties"])
@pytest.mark.parametrize("seed", range(3))
def test_two_classes_agree_with_scikit_learn(seed, digits):
    found = binary(seed, digits=digits)
    y, risk, flagged = found.labels, found.probabilities[:, 1], found.decisions
    assert point_figures(found) == pytest.approx(
        {
            "auc": metrics.roc_auc_score(y, risk),
            "gini": 2 * metrics.roc_auc_score(y, risk) - 1,
            "ks": ks_2samp(risk[y == 1], risk[y == 0]).statistic,
            "pr_auc": metrics.average_precision_score(y, risk),
            "brier": metrics.brier_score_loss(y, risk),
            "accuracy": metrics.accuracy_score(y, flagged),
            "precision": metrics.precision_score(y, flagged),
            "recall": metrics.recall_score(y, flagged),
            "specificity": metrics.recall_score(y, flagged, pos_label=0),
            "f1": metrics.f1_score(y, flagged),
            "mcc": metrics.matthews_corrcoef(y, flagged),
            "g_mean": geometric_mean_score(y, flagged),
        }
    )


def test_several_classes_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    y = random.integers(4, size=700)
    odds = np.exp(random.normal(size=(700, 4)) + np.eye(4)[y])
    probabilities = odds / odds.sum(axis=1, keepdims=True)
    best = probabilities.argmax(axis=1)
    expected = {
        "auc": metrics.roc_auc_score(y, probabilities, multi_class="ovr"),
        "pr_auc": metrics.average_precision_score(y, probabilities),
        "brier": metrics.brier_score_loss(y, probabilities),
        "accuracy": metrics.accuracy_score(y, best),
        "precision": metrics.precision_score(y, best, average="macro"),
        "f1": metrics.f1_score(y, best, average="macro"),
        "mcc": metrics.matthews_corrcoef(y, best),
        "g_mean": geometric_mean_score(y, best),
    }
    found = point_figures(Predictions(y, probabilities, best))
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def auc_interval(found, groups):
    return estimates(measure(found, Bootstrap(groups)).overall)["auc"]


def test_the_auc_interval_covers_the_truth():
    truth = norm.cdf(1 / np.sqrt(2))
    intervals = [auc_interval(binary(seed, 300), np.arange(300)) for seed in range(100)]
    assert 90 <= sum(one.low <= truth <= one.high for one in intervals) <= 99


def test_copies_of_rows_do_not_narrow_the_interval():
    once = binary(0, 300)
    copies = np.tile(np.arange(300), 9)
    repeated = Predictions(once.labels[copies], once.probabilities[copies], once.decisions[copies])
    single, many = auc_interval(once, np.arange(300)), auc_interval(repeated, copies)
    assert many.high - many.low == pytest.approx(single.high - single.low, rel=0.1)


def test_baselines_by_hand():
    found = baseline_figures(np.array([1, 0, 0, 0]), 2)
    assert [
        found[name] for name in ("auc", "accuracy", "brier", "precision", "f1")
    ] == pytest.approx([0.5, 0.75, 0.1875, 0.25, 0.4])


def test_thresholds_are_the_best_of_all_cuts():
    found = binary(1)
    y, risk = found.labels, found.probabilities[:, 1]

    def flagged(kind):
        return risk >= choose_threshold(ThresholdRule(kind=kind), found.probabilities, y)

    precision, recall, _ = metrics.precision_recall_curve(y, risk)
    best_f1 = np.max(2 * precision * recall / np.maximum(precision + recall, 1e-9))
    assert metrics.f1_score(y, flagged("f1")) == pytest.approx(best_f1)
    alarms, caught, _ = metrics.roc_curve(y, risk)
    youden = metrics.balanced_accuracy_score(y, flagged("balanced"), adjusted=True)
    assert youden == pytest.approx(np.max(caught - alarms))


def test_curves_trace_the_auc():
    found = binary(2)
    drawn = curves(found.probabilities[:, 1], found.labels)
    area = np.trapezoid(drawn.recall, drawn.false_alarms)
    assert area == pytest.approx(point_figures(found)["auc"], abs=0.002)
    assert sum(band.rows for band in drawn.calibration) == 900


def test_shares_have_wilson_intervals():
    found, expected = share_of(3, 20), binomtest(3, 20).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx((expected.low, expected.high))
