"""Judges each column by itself, with no model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import mutual_info_score

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint
from ...data.preparation import CategoryPlan, Plan, as_numbers
from .base import Problem, Selector
from .ranking import keep_best
from .trace import Trace

MOST_BINS = 10
ROWS_PER_BIN_AND_CLASS = 5
FALSE_DISCOVERY_RATE = 0.1
RANKING_NAMES = {
    "information-value": "information value",
    "mutual-information": "mutual information",
    "f-test": "F",
}


class Filter(Selector):
    """Keeps the columns whose link with the target is beyond chance, given how many were tried."""

    def __init__(
        self,
        ranking: str = "information-value",
        correlation: float = 0.9,
        max_features: int | None = None,
        forced_in: Sequence[str] = (),
        random_state: int = 0,
    ) -> None:
        super().__init__("log-loss", max_features, forced_in, random_state)
        self.ranking = ranking
        self.correlation = correlation

    def _select(self, problem: Problem) -> Trace:
        tests = [self._test(problem, column) for column in range(len(problem.names))]
        strengths, chances = np.array(tests).T
        doubtful = stats.false_discovery_control(chances) > FALSE_DISCOVERY_RATE
        failures = {
            column: "By itself, its link with the target could be chance "
            f"({RANKING_NAMES[self.ranking]} {strengths[column]:.2g})."
            for column in problem.free
            if doubtful[column]
        }
        return keep_best(problem, strengths, failures, self.correlation)

    def _test(self, problem: Problem, column: int) -> tuple[float, float]:
        """The column's strength, and its p-value."""
        checkpoint()
        dataset, plan = problem.dataset, problem.preparation.plans[column]
        if self.ranking == "f-test":
            return f_test(
                problem.scorer.inputs[problem.scorer.blocks[column]], dataset.outcome.labels
            )
        bins = int(np.clip(dataset.strata.sizes().min() // ROWS_PER_BIN_AND_CLASS, 3, MOST_BINS))
        cells = (
            _bins(plan, dataset.features[plan.name], bins) * dataset.outcome.count
            + dataset.outcome.labels
        )
        size = (cells.max() // dataset.outcome.count + 1) * dataset.outcome.count
        counts = np.bincount(cells, minlength=size).reshape(-1, dataset.outcome.count)
        counts = counts[counts.any(axis=1)]
        chance = float(stats.chi2_contingency(counts, correction=False).pvalue)
        if self.ranking == "information-value":
            return information_value(counts), chance
        return mutual_info_score(None, None, contingency=counts), chance


def information_value(counts: Integers) -> float:
    """From bins × classes, plus half a row a cell; the mean over each class against the rest."""
    own, rest = counts + 0.5, counts.sum(axis=1, keepdims=True) - counts + 0.5
    own, rest = own / own.sum(axis=0), rest / rest.sum(axis=0)
    return float(((own - rest) * np.log(own / rest)).sum(axis=0).mean())


def f_test(inputs: Floats, labels: Integers) -> tuple[float, float]:
    """F and its p-value for a column's centred inputs, from Pillai's trace.

    For one input this is the one-way analysis of variance.
    """
    inputs, sizes = inputs.astype(float), np.bincount(labels)
    sums = np.array([np.bincount(labels, values) for values in inputs])
    spreads, axes = np.linalg.eigh(inputs @ inputs.T)
    real = spreads > 1e-9 * max(spreads.max(), 1)
    rank, classes = int(real.sum()), len(sizes)
    pillai = float(((axes.T @ sums)[real] ** 2 / sizes / spreads[real, None]).sum())
    least = min(rank, classes - 1)
    between, within = rank * (classes - 1), least * (len(labels) - classes - rank + least)
    if min(between, within) <= 0:
        return 0.0, 1.0
    f = pillai / max(least - pillai, 1e-12) * within / between
    return f, float(stats.f.sf(f, between, within))


def _bins(plan: Plan, column: pd.Series[Any], count: int) -> Integers:
    """Categories, or quantile bins in which a much-repeated value and blanks stand alone."""
    if isinstance(plan, CategoryPlan):
        return plan.codes(column)
    values = as_numbers(column)
    blank = np.isnan(values)
    if blank.all():
        return np.zeros(len(values), dtype=int)
    cuts = np.quantile(values[~blank], np.linspace(0, 1, count + 1), method="lower")
    repeated = cuts[1:][cuts[1:] == cuts[:-1]]
    edges = np.union1d(cuts[1:-1], np.nextafter(repeated, -np.inf))
    return np.where(blank, len(edges) + 1, np.searchsorted(edges, values))
