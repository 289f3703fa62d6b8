"""A risk run's held-out figures. They hold no rows."""

import numpy as np

from ...base.values import Value
from ...engine.result import Summary
from ...evaluation.curves import Curves
from ...evaluation.fairness import Audit
from ...evaluation.intervals import Estimate
from ...evaluation.profit import Profit, RiskBand
from ...methods.balance.changes import BalanceCounts
from ...methods.models.clusters import Cluster
from ...methods.models.learning import Learning


class BucketSummary(Value):
    """How the first of two stages did on held-out rows, and whether it helped the second."""

    names: list[str]
    features: list[str]
    accuracy: Estimate
    macro_f1: Estimate
    within_one: Estimate
    baseline_accuracy: float
    confusion: list[list[int]]
    auc_without: Estimate
    auc_gain: Estimate

    @property
    def baseline_within_one(self) -> float:
        counts = np.sum(self.confusion, axis=1)
        return float(np.convolve(counts, np.ones(3), "same").max() / counts.sum())


class RiskSummary(Summary):
    classes: list[str]
    class_counts: list[int]
    training: dict[str, float | None] = {}
    baseline: dict[str, float | None]
    by_class: list[dict[str, Estimate]] = []  # the event alone where there are two classes
    curves: list[Curves]  # likewise
    confusion: list[list[int]] = []
    bands: list[RiskBand] = []
    profit: Profit | None = None
    audits: list[Audit] = []
    learning: Learning | None = None
    clusters: tuple[Cluster, ...] = ()  # the genetic network's
    buckets: BucketSummary | None = None
    balance: BalanceCounts | None = None  # in the first fold, if a sampler ran
    notice: str | None = None  # set when the result looks too good to be true
