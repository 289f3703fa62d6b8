"""Estimates with 95% intervals, and the bootstrap behind them."""

import math
import re
from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Integers
from ..base.values import Value

Z95 = 1.959964
BLOCKS = 1_000
DRAWS = 600
type Count = float | np.integer[Any]


class Estimate(Value):
    """A figure and its 95% interval. Whatever is not estimable is None."""

    value: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, value: float, low: float = math.nan, high: float = math.nan) -> Estimate:
        return cls(value=finite(value), low=finite(low), high=finite(high))

    @classmethod
    def normal(cls, value: float, error: float) -> Estimate:
        return cls.of(value, value - Z95 * error, value + Z95 * error)

    @classmethod
    def from_draws(cls, draws: Floats) -> Estimate:
        """The percentile interval of bootstrap figures, of which the first is the real sample's."""
        value, usable = draws[0], draws[1:][np.isfinite(draws[1:])]
        if not np.isfinite(value) or len(usable) < len(draws) / 2:
            return cls.of(value)
        low, high = np.quantile(usable, [0.025, 0.975])
        return cls.of(value, min(low, value), max(high, value))

    @property
    def above_zero(self) -> bool:
        return self.low is not None and self.low > 0

    @property
    def below_zero(self) -> bool:
        return self.high is not None and self.high < 0

    def text(self, pattern: str = ".3f") -> str:
        if self.value is None:
            return "not estimable"
        pattern = re.sub(r"^(\+?)z?", r"\1z", pattern)  # no "-0.000"
        if self.low is None or self.high is None:
            return f"{self.value:{pattern}}"
        return f"{self.value:{pattern}} ({self.low:{pattern}} to {self.high:{pattern}})"


def share_of(count: Count, total: Count) -> Estimate:
    """A proportion with Wilson's interval, which stays sensible for small counts."""
    if not total:
        return Estimate()
    share, pull = float(count / total), Z95**2 / float(total)
    centre = (share + pull / 2) / (1 + pull)
    reach = Z95 * np.sqrt(share * (1 - share) / total + pull / (4 * total)) / (1 + pull)
    return Estimate.of(
        share, min(max(centre - reach, 0), share), max(min(centre + reach, 1), share)
    )


def gap_in_shares(count: int, total: int, other_count: int, other_total: int) -> Estimate:
    """Newcombe's interval, which holds for small groups and for shares of 0 or 1."""
    first, first_below, first_above = _wilson(count, total)
    second, second_below, second_above = _wilson(other_count, other_total)
    gap = first - second
    below, above = math.hypot(first_below, second_above), math.hypot(first_above, second_below)
    return Estimate.of(gap, gap - below, gap + above)


def _wilson(count: int, total: int) -> tuple[float, float, float]:
    """A share, and how far its Wilson interval reaches below and above it."""
    share = share_of(count, total)
    assert share.value is not None
    assert share.low is not None
    assert share.high is not None
    return share.value, share.value - share.low, share.high - share.value


def finite(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Division that gives NaN, quietly, where there is nothing to divide by."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(bottom == 0, np.nan, top / bottom)


class Bootstrap:
    """Resamples rows in random blocks that keep duplicates together.

    A figure is computed from totals per cell (a score band, say). The totals of every draw are
    one small matrix product, so the cost hardly grows with the number of rows. Figures from the
    same Bootstrap are paired draw by draw.
    """

    def __init__(self, groups: Integers, seed: int = 0, draws: int = DRAWS) -> None:
        generator = np.random.default_rng(seed)
        codes, distinct = pd.factorize(groups)
        count = min(len(distinct), BLOCKS)
        self._blocks = (generator.permutation(len(distinct)) % count)[codes]
        picks = generator.multinomial(count, np.full(count, 1 / count), size=draws)
        self._picks = np.vstack([np.ones(count), picks])

    def totals(self, cells: Integers, size: int, values: Floats | None = None) -> Floats:
        """Each draw's count (or sum of values) in each cell. Draw 0 is the real sample."""
        count = self._picks.shape[1]
        by_block = np.bincount(self._blocks * size + cells, values, minlength=count * size)
        return np.asarray(self._picks @ by_block.reshape(count, size))

    def mean(self, values: Floats) -> Floats:
        whole = np.zeros(len(values), dtype=int)
        return ratio(self.totals(whole, 1, values), self.totals(whole, 1))[:, 0]


def score_bands(scores: Floats, most: int) -> tuple[Integers, int]:
    """Each row's band, lowest scores first, and the number of bands. Ties share a band."""
    distinct, bands, sizes = np.unique(scores, return_inverse=True, return_counts=True)
    if len(distinct) <= most:
        return bands, len(distinct)
    coarse = ((np.cumsum(sizes) - sizes / 2) * most / len(scores)).astype(int)
    return coarse[bands], most
