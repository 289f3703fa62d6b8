"""Whom to treat, and what treating them is worth on held-out rows."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ....base.arrays import Flags, Floats, Integers
from ....evaluation.intervals import Estimate
from ....evaluation.qini import Ranking
from ....methods.uplift.nuisance import Nuisance

FEWEST_BANDS, MOST_BANDS = 3, 50
KINDS = ("Persuadable", "Sure thing", "Lost cause", "Do not disturb")
# A predicted change smaller than this counts as none.
LEAST_CHANGE = 0.02
EVEN_CHANCE = 0.5


@dataclass(frozen=True, eq=False)
class EffectByRank:
    """The held-out effect in each of some equal bands of a ranking, best first."""

    effects: Floats
    covariance: Floats
    estimable: Flags  # the arms can be compared, and the band holds rows of both

    @classmethod
    def of(
        cls, nuisance: Nuisance, ranking: Ranking, groups: Integers, comparable: bool = True
    ) -> EffectByRank:
        treated, scores = nuisance.treated == 1, nuisance.doubly_robust_scores()
        rarer = min(treated.sum(), (~treated).sum())
        count = int(np.clip(np.sqrt(rarer) / 3, FEWEST_BANDS, MOST_BANDS))
        effects, estimable = np.empty(count), np.empty(count, dtype=bool)
        errors = np.empty((count, groups.max() + 1))
        for band, (start, end) in enumerate(pairwise(np.linspace(0, 1, count + 1))):
            rows = np.flatnonzero((ranking.start < end - 1e-12) & (ranking.end > start + 1e-12))
            inside = Ranking(ranking.start[rows], ranking.end[rows])
            weights = inside.within(end) - inside.within(start)
            weights /= weights.sum()
            effects[band] = (scores[rows] * weights).sum()
            misses = weights * (scores[rows] - effects[band])
            errors[band] = np.bincount(groups[rows], misses, errors.shape[1])
            estimable[band] = comparable and 0 < treated[rows].sum() < len(rows)
        return cls(effects, errors @ errors.T, estimable)

    @classmethod
    def unknown(cls) -> EffectByRank:
        return cls(np.zeros(1), np.zeros((1, 1)), np.zeros(1, dtype=bool))

    def total(self, places: Floats) -> Estimate:
        """Extra good outcomes from treating people who stand at these places, from 0 to 1."""
        count = len(self.effects)
        people = np.bincount(np.minimum(places * count, count - 1).astype(int), minlength=count)
        if people[~self.estimable].any():
            return Estimate()
        variance = max(float(people @ self.covariance @ people), 0)
        return Estimate.normal(float(people @ self.effects), variance**0.5)


@dataclass(frozen=True, eq=False)
class Queue:
    """People in the order in which they would be treated.

    Who is eligible depends on outcome and arm, so their own scores would give a false effect.
    Each is credited instead with the effect among all held-out rows at their place.
    """

    rows: Integers
    places: Floats  # the share of the run's rows that stand ahead of each
    by_rank: EffectByRank

    @classmethod
    def of(cls, scores: Floats, in_run: Flags, by_rank: EffectByRank, seed: int) -> Queue:
        """Ties are settled by lot, so that the file's order favours nobody."""
        lots = np.random.default_rng(seed).permutation(len(scores))
        rows = lots[np.argsort(-scores[lots], kind="stable")]
        return cls(rows, (np.cumsum(in_run[rows]) - in_run[rows] / 2) / in_run.sum(), by_rank)

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, eligible: Flags) -> Queue:
        kept = eligible[self.rows]
        return Queue(self.rows[kept], self.places[kept], self.by_rank)

    def extra(self, count: int) -> Estimate:
        """Extra good outcomes from treating the first `count`."""
        return self.by_rank.total(self.places[:count])


@dataclass(frozen=True)
class Stakes:
    cost: float  # of treating one person
    value: float  # of one more good outcome

    def affordable(self, budget: float, people: int) -> int:
        # The margin keeps 0.3 / 0.1 from coming to two people.
        return int(min(budget / self.cost + 1e-9, people)) if self.cost else people

    def worth_treating(self, uplift: Floats) -> int:
        """Counted from predictions: the peak of the held-out curve would flatter itself."""
        return int((uplift * self.value > self.cost).sum())

    def net(self, extra: Estimate, count: int) -> Estimate:
        return rescaled(extra, self.value, -self.cost * count)


def rescaled(estimate: Estimate, factor: float, shift: float = 0) -> Estimate:
    """The factor must not be negative."""
    return Estimate(**{name: x if x is None else x * factor + shift for name, x in estimate})


def kinds_of(uplift: Floats, risk: Floats) -> Integers:
    """Each person's position in KINDS."""
    tests = [uplift >= LEAST_CHANGE, uplift <= -LEAST_CHANGE, risk <= EVEN_CHANCE]
    return np.select(tests, [0, 3, 1], 2)


def times_listed(repeats: Floats, count: int) -> Floats:
    """The share of the cross-fits (rows) in which each person (column) is in the top `count`."""
    listed = [Ranking.of(scores).within(count / len(scores)) for scores in repeats]
    return np.asarray(np.mean(listed, axis=0))
