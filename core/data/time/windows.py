"""Stretches of one horizon that were watched to their end, so that each has a plain yes or no."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ...base.arrays import Flags, Floats, Integers
from ..dataset import Classes, Dataset
from .spells import Spells
from .timing import EVENT, LEFT_OUT
from .winding import Pace, wound

MOST_WINDOWS = 100_000
SLACK = 0.02  # of the horizon, by which a window may reach back before a purge
FROM_THE_START = -1


@dataclass(frozen=True, eq=False)
class Cases:
    """The rows of a time task, with their values as they were recorded."""

    dataset: Dataset[Spells]
    paces: dict[str, Pace]
    served: str | None  # the column that holds the time served
    horizon: float
    is_open: Flags

    def take(self, chosen: Integers) -> Self:
        return replace(self, dataset=self.dataset.take(chosen), is_open=self.is_open[chosen])

    def at(self, chosen: Integers, times: Floats) -> pd.DataFrame:
        """Those cases' values at those times."""
        by = times - self.dataset.outcome.recorded[chosen]
        return wound(self.dataset.features.take(chosen), self.paces, by)

    def a_horizon_earlier(self) -> Self:
        """Only what had happened by then."""
        spells = self.dataset.outcome.known_earlier(self.horizon)
        earlier = replace(self, dataset=replace(self.dataset, outcome=spells))
        return earlier.take(np.flatnonzero(spells.kind != LEFT_OUT))


@dataclass(frozen=True, eq=False)
class Windows(Classes):
    """A window's label is 1 if the event came within it. Another exit is a 0."""

    cases: Cases  # all of them, whichever windows are taken
    case: Integers
    ago: Integers  # how many horizons before the end of watching it closed
    wait: Floats  # from its opening to the event

    def take(self, chosen: Integers) -> Self:
        arrays = ("labels", "case", "ago", "wait")
        return replace(self, **{name: getattr(self, name)[chosen] for name in arrays})


def windows_of(cases: Cases, latest_only: bool = False) -> Dataset[Windows]:
    """End to end, back from the as-of date, and one more from each start. Many are thinned."""
    dataset, horizon = cases.dataset, cases.horizon
    spells = dataset.outcome
    case, ago, opens = placed(spells, horizon, dataset.rows, latest_only)
    wait = spells.stop[case] - opens
    labels = (spells.kind[case] == EVENT) & (wait <= horizon + spells.leeway)
    return Dataset(
        cases.at(case, opens),
        Windows(labels.astype(int), 2, cases, case, ago, wait),
        dataset.rows[case],
        dataset.groups[case],
    )


def placed(
    spells: Spells, horizon: float, lots: Integers, latest_only: bool = False
) -> tuple[Integers, Integers, Floats]:
    """Each window's case, how many horizons ago it closed, and when it opens."""
    span = (spells.watched - spells.entry) / horizon
    slack = np.where(spells.entry > 0, SLACK, spells.leeway / horizon)
    whole = np.floor(span + slack).astype(int)
    fits_exactly = np.abs(span - whole) <= slack
    newest = np.floor((spells.watched - spells.stop + spells.leeway) / horizon).astype(int)
    if spells.by_period:  # a row's values hold only for the window that it opens
        newest = np.where(fits_exactly, np.maximum(whole - 1, 0), whole)
    counts = np.maximum((np.minimum(whole, 1) if latest_only else whole) - newest, 0)
    extra = np.flatnonzero((spells.entry == 0) & (whole > 0) & ~fits_exactly & (not latest_only))

    stride = 1 if latest_only else (int(counts.sum()) + len(extra)) // MOST_WINDOWS + 1
    phase = (lots.astype(np.uint64) * np.uint64(2654435761) >> np.uint64(11)).astype(int) % stride
    skipped = (phase - newest) % stride
    counts = np.maximum(counts - skipped + stride - 1, 0) // stride
    case = np.repeat(np.arange(len(counts)), counts)
    within = np.arange(len(case)) - np.repeat(np.cumsum(counts) - counts, counts)
    ago = (newest + skipped)[case] + stride * within
    opens = np.maximum(spells.watched[case] - (ago + 1) * horizon, spells.entry[case])
    extra = extra[phase[extra] == 0]
    return (
        np.append(case, extra),
        np.append(ago, np.full(len(extra), FROM_THE_START)),
        np.append(opens, np.zeros(len(extra))),
    )
