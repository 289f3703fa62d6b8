"""What has happened so far, by time served. No model is involved."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Integers
from ...base.errors import counted
from ...data.profiles import banded
from ...data.text import OTHER as THE_REST
from ...data.text import short_number
from ...data.time.columns import MONTHS
from ...data.time.timeline import Timeline
from ...data.time.timing import EVENT, OPEN, OTHER, span_text
from ...evaluation.expected import rate_of
from ...evaluation.incidence import Incidence, incidence
from ...evaluation.intervals import Estimate
from ...present.tables import Rows

_MONTHS = (0.5, 1, 3, 6, 12, 24, 60)
_DECIMAL = tuple(step * 10.0**power for power in range(-2, 6) for step in (1, 2, 5))
POINTS_A_TICK = 12
MOST_GROUPS, NUMBER_GROUPS = 8, 4
FEWEST_AT_RISK = 10  # where the curves are cut off


@dataclass(frozen=True, eq=False)
class History:
    """One entry for each spell, in time served."""

    rows: Integers  # the first of each, in the table
    entry: Floats
    stop: Floats
    kind: Integers
    unit: str

    @classmethod
    def of(cls, timeline: Timeline) -> History:
        rows = np.flatnonzero(timeline.is_first)
        spells = timeline.spells.take(rows)
        before = np.nan_to_num(timeline.standing.served[rows]) * spells.by_period
        return cls(rows, before + spells.entry, before + spells.stop, spells.kind, timeline.unit)

    @cached_property
    def ticks(self) -> Floats:
        """Round times, up to where few are left."""
        longest = float(np.sort(self.stop)[-max(FEWEST_AT_RISK, len(self.stop) // 12)])
        sizes = _MONTHS if self.unit == MONTHS else _DECIMAL
        size = next((one for one in sizes if longest / one <= 12), longest / 10)
        return np.arange(max(int(longest / size), 1) + 1) * size

    @property
    def times(self) -> Floats:
        return np.linspace(0, self.ticks[-1], POINTS_A_TICK * (len(self.ticks) - 1) + 1)

    def groups(self, column: pd.Series[Any] | None) -> dict[str, Integers]:
        """The spells in each band of a column, with the smaller bands pooled."""
        if column is None:
            return {"All": np.arange(len(self.rows))}
        bands, names = banded(column.take(self.rows), NUMBER_GROUPS)
        sizes = np.bincount(bands, minlength=len(names))
        kept = np.sort(np.argsort(-sizes, kind="stable")[:MOST_GROUPS])
        found = {
            names[band]: np.flatnonzero(bands == band) for band in kept if names[band] != THE_REST
        }
        rest = np.setdiff1d(np.arange(len(bands)), np.concatenate(list(found.values())))
        return {name: spells for name, spells in (found | {THE_REST: rest}).items() if len(spells)}

    def incidence(self, spells: Integers, times: Floats) -> Incidence:
        return incidence(self.entry[spells], self.stop[spells], self.kind[spells], times)

    def vintages(self, starts: pd.Series[Any]) -> dict[str, Integers]:
        """The spells of the latest years of start, or quarters if the file is short."""
        starts = starts.take(self.rows)
        is_short = (starts.max() - starts.min()).days <= 2 * 365
        codes, periods = starts.dt.to_period("Q" if is_short else "Y").factorize(sort=True)
        latest = range(len(periods))[-MOST_GROUPS:]
        return {str(periods[code]): np.flatnonzero(codes == code) for code in latest}

    def curves(self, groups: dict[str, Integers]) -> tuple[dict[str, Incidence], Rows]:
        """Each group's curve, and a table of the numbers at risk."""
        times, ticks = self.times, self.ticks
        places = np.linspace(0, len(times) - 1, len(ticks)).round().astype(int)
        found = {name: self.incidence(spells, times) for name, spells in groups.items()}
        rows = [
            {f"At risk after so many {self.unit}": name}
            | {
                short_number(tick): f"{count:,}"
                for tick, count in zip(ticks, one.at_risk[places], strict=True)
            }
            for name, one in found.items()
        ]
        return found, rows

    def by_time_served(self, horizon: float) -> tuple[list[str], Floats, Floats, list[Estimate]]:
        """Bands' names, events, other exits, and events per 100 cases watched for a horizon."""
        starts = self.ticks
        ends = np.append(starts[1:], np.inf)
        bands = np.maximum(np.searchsorted(starts, self.stop) - 1, 0)
        events, others = (
            np.bincount(bands, self.kind == one, len(starts)).astype(float)
            for one in (EVENT, OTHER)
        )
        exposures = [
            (self.stop.clip(a, b) - self.entry.clip(a, b)).sum()
            for a, b in zip(starts, ends, strict=True)
        ]
        names = [f"{short_number(a)}–{short_number(b)}" for a, b in pairwise(starts)]
        rates = [
            rate_of(count, time / horizon / 100)
            for count, time in zip(events, exposures, strict=True)
        ]
        return [*names, f"over {short_number(starts[-1])}"], events, others, rates

    def finding(self, horizon: float) -> str:
        events, others, running = ((self.kind == one).sum() for one in (EVENT, OTHER, OPEN))
        found = self.incidence(np.arange(len(self.rows)), np.array([horizon]))
        share = Estimate.of(found.value[0], found.low[0], found.high[0])
        other_exits = f", {others:,} ended another way" * bool(others)
        return (
            f"Of {counted(len(self.rows), 'case')}, {events:,} had the event{other_exits} and "
            f"{running:,} are still open. The share that has it in the first "
            f"{span_text(horizon, self.unit)} is {share.text('.1%')}."
        )
