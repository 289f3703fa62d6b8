"""Whether new rows are spread as the training rows were: the population stability index."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Integers
from ..base.values import Value
from ..data.preparation import CategoryPlan, Plan, as_numbers, level_codes

BANDS = 10
MOVED, SHIFTED = 0.1, 0.25
FEWEST_ROWS = 100


class Spread(Value):
    """The share of training rows in each band; the last band holds the blanks."""

    edges: tuple[float, ...] = ()
    levels: tuple[str, ...] | None = None  # for a category, whose other values share a band
    shares: tuple[float, ...] = ()

    @classmethod
    def of(cls, column: pd.Series[Any], plan: Plan | None = None) -> Spread:
        if isinstance(plan, CategoryPlan):
            bands = cls(levels=plan.levels[: 2 * BANDS])
        else:
            bands = cls(edges=_coarse_edges(as_numbers(column)))
        return bands.but(shares=tuple(bands._counts(column) / len(column)))

    def stability(self, column: pd.Series[Any]) -> float:
        """PSI. An empty band counts as half a row, so that its logarithm exists."""
        least = 0.5 / max(len(column), FEWEST_ROWS)
        new, old = np.array([self._counts(column) / len(column), self.shares]).clip(least)
        return float(((new - old) * np.log(new / old)).sum())

    def _counts(self, column: pd.Series[Any]) -> Integers:
        bands: Integers
        if self.levels is None:
            values, size = as_numbers(column), len(self.edges) + 2
            bands = np.where(np.isnan(values), size - 1, np.searchsorted(self.edges, values))
        else:
            size = len(self.levels) + 2
            bands = level_codes(column, self.levels, unseen=size - 2, blank=size - 1)
        return np.bincount(bands, minlength=size)


def spreads(frame: pd.DataFrame, plans: Iterable[Plan]) -> dict[str, Spread]:
    return {plan.name: Spread.of(frame[plan.name], plan) for plan in plans}


def drift_word(index: float) -> str:
    return "Stable" if index < MOVED else "Moved" if index < SHIFTED else "Shifted a lot"


def _coarse_edges(values: Floats) -> tuple[float, ...]:
    """Deciles, rounded so that they are no row's own value."""
    present = values[~np.isnan(values)][:: len(values) // 100_000 + 1]
    if not len(present):
        return ()
    deciles = np.quantile(present, np.arange(1, BANDS) / BANDS)
    step = 10 ** np.floor(np.log10(np.ptp(deciles) or np.ptp(present) or 1) - 2)
    return tuple(sorted({float(f"{round(edge / step) * step:.12g}") for edge in deciles}))
