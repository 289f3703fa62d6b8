"""The Qini curve and coefficient of a ranking, from each row's doubly robust (DR) score."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Integers
from ..base.values import Value
from .intervals import Estimate

CURVE_STEPS = 50


class QiniCurve(Value):
    """Extra good outcomes per row of the whole table, when the top share is treated."""

    shares: list[float]
    gains: list[Estimate]


@dataclass(frozen=True, eq=False)
class Ranking:
    """The stretch of the queue, from 0 (first) to 1, that each row shares with its ties."""

    start: Floats
    end: Floats

    @classmethod
    def of(cls, *fold_scores: Floats) -> Ranking:
        """Each fold is ranked on its own, since different models scored them."""
        folds = [cls.weighted(scores, np.ones(len(scores))) for scores in fold_scores]
        starts, ends = [fold.start for fold in folds], [fold.end for fold in folds]
        return cls(np.concatenate(starts), np.concatenate(ends))

    @classmethod
    def weighted(cls, scores: Floats, weights: Floats) -> Ranking:
        """Each row takes up as much of the queue as it weighs."""
        _, ties = np.unique(-scores, return_inverse=True)
        sizes, total = np.bincount(ties, weights), weights.sum()
        end = np.cumsum(sizes)[ties] / total
        return cls(end - sizes[ties] / total, end)

    def within(self, share: float) -> Floats:
        """How much of each row lies in the top share."""
        return np.clip((share - self.start) / (self.end - self.start), 0, 1)

    def top_tenth(self, values: Floats) -> list[float]:
        """The mean of each column of `values` over the top tenth."""
        return list(np.average(values, axis=0, weights=self.within(0.1)))

    @property
    def lead(self) -> Floats:
        """How far ahead of the middle each row stands."""
        return 0.5 - (self.start + self.end) / 2


def mean_of(values: Floats, groups: Integers, weights: Floats | None = None) -> Estimate:
    """A weighted mean and its interval, with each group of duplicates counted as one draw."""
    weights = np.ones(len(values)) if weights is None else weights
    total = weights.sum()
    if total <= 0:
        return Estimate()
    mean = float(values @ weights / total)
    by_group = np.bincount(groups, weights * (values - mean))
    return Estimate.normal(mean, float(np.sqrt(by_group @ by_group) / total))


def qini(
    dr_scores: Floats,
    ranking: Ranking,
    groups: Integers,
    rival: Ranking | None = None,
    weights: Floats | None = None,
) -> Estimate:
    """The area between the curve and the random line, or between it and a rival's curve."""
    lead = ranking.lead if rival is None else ranking.lead - rival.lead
    return mean_of((dr_scores - np.average(dr_scores, weights=weights)) * lead, groups, weights)


def qini_curve(dr_scores: Floats, ranking: Ranking, groups: Integers) -> QiniCurve:
    shares = np.linspace(0, 1, CURVE_STEPS + 1).tolist()
    gains = [mean_of(dr_scores * ranking.within(share), groups) for share in shares]
    return QiniCurve(shares=shares, gains=gains)


def deciles(
    dr_scores: Floats, ranking: Ranking, groups: Integers, treated: Integers
) -> list[Estimate]:
    """The effect in each tenth, best first. It takes rows of both arms to estimate one."""
    tenths = [ranking.within((k + 1) / 10) - ranking.within(k / 10) for k in range(10)]
    return [
        mean_of(dr_scores, groups, weights)
        if len(np.unique(treated[weights > 1e-9])) == 2
        else Estimate()
        for weights in tenths
    ]
