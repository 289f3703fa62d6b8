"""A row for each person and period. Each row looks ahead from its own period."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...base.arrays import Flags, Floats, Integers
from ...base.errors import UserError
from ...base.reporter import note
from ..calendar import A_DAY, month_at
from ..table import Table
from ..target import Target
from .columns import MONTHS, PERIODS, UNSAID, dates_in, periods_in, statuses
from .follow_up import potential_follow_up
from .purging import counted_since
from .spells import Spells
from .standing import Standing, tell
from .timeline import Timeline
from .timing import EVENT, LEFT_OUT, OPEN, OTHER, Timing, span_text


@dataclass(frozen=True, eq=False)
class Panel:
    """The rows that have a person and a period, each person's in order of time."""

    rows: Integers  # positions in the table
    person: Integers
    recorded: Floats
    step: float
    unit: str
    origin: float  # the end of one period

    @classmethod
    def of(cls, table: Table, key: str, period: str) -> Panel:
        person, (times, unit) = table.frame[key].factorize()[0], periods_in(table, period)
        rows = np.flatnonzero((person >= 0) & ~np.isnan(times))
        rows = rows[
            np.lexsort(
                (table.frame[period].factorize(sort=True)[0][rows], times[rows], person[rows])
            )
        ]
        person, times = person[rows], times[rows]
        gaps = np.diff(times)[np.diff(person) == 0]
        step = _commonest(gaps[gaps > 0], 1)
        origin = _commonest(times % step, 0)
        return cls(rows, person, times, step, unit, origin)

    def period_of(self, times: Floats) -> Floats:
        """The end of the period in which each time falls."""
        return np.ceil((times - self.origin) / self.step - 1e-9) * self.step + self.origin

    @property
    def is_first(self) -> Flags:
        return np.diff(self.person, prepend=-1).astype(bool)

    @property
    def is_last(self) -> Flags:
        return np.diff(self.person, append=-1).astype(bool)

    @property
    def counts_age(self) -> bool:
        """Periods numbered from each person's own start, such as months on book."""
        firsts = self.recorded[self.is_first]
        return self.unit == PERIODS and bool((firsts == firsts.min()).mean() >= 0.95)

    def from_next(self, values: Floats) -> Floats:
        """Each blank filled from the same person's next value."""
        return pd.Series(values).groupby(self.person).bfill().to_numpy()

    def is_carried(self, ended: Flags) -> bool:
        """Whether leavers are marked on all their rows, and not only on the last."""
        several = ~(self.is_first & self.is_last)
        return bool(ended[several & self.is_first].sum() > ended[several & self.is_last].sum() / 2)

    def spread[T: np.generic](self, values: NDArray[T], size: int, blank: float) -> NDArray[T]:
        """In the table's order."""
        whole = np.full(size, blank, dtype=values.dtype)
        whole[self.rows] = values
        return whole


def standing_by_periods(table: Table, target: Target, timing: Timing, as_of: float) -> Standing:
    """Each row as of its own period. A file to be scored may lack the person or the period."""
    state = statuses(table, target, timing)
    recorded, unit = np.full(len(table), as_of), MONTHS
    if timing.period and timing.period in table.columns:
        recorded, unit = periods_in(table, timing.period)
        if timing.id and timing.id in table.columns:
            panel = Panel.of(table, timing.id, timing.period)
            state[panel.rows] = _exits(panel, table, target, timing)[0]
    served = recorded - dates_in(table, timing.start) if unit == MONTHS else recorded
    return Standing(np.where(state == UNSAID, OPEN, state), np.maximum(served, 0), recorded)


def latest_rows(table: Table, timing: Timing) -> Integers:
    """Each person's last row, if it is of the last period."""
    if not (timing.id and timing.period and {timing.id, timing.period} <= table.columns.keys()):
        return np.arange(len(table))
    panel = Panel.of(table, timing.id, timing.period)
    time = panel.period_of(panel.recorded)
    return np.asarray(
        panel.rows[panel.is_last & ((time == time.max(initial=0)) | panel.counts_age)]
    )


def timeline_by_periods(table: Table, target: Target, timing: Timing) -> Timeline:
    assert timing.id is not None
    assert timing.period is not None
    panel, size = Panel.of(table, timing.id, timing.period), len(table)
    _check(panel, timing)
    time, step = panel.period_of(panel.recorded), panel.step
    state, kind, stop = _exits(panel, table, target, timing)
    as_of = float(time[state == OPEN].max(initial=time.min()))
    if timing.as_of:
        as_of = min(as_of, float(panel.period_of(np.array(month_at(timing.as_of) // 1 + 2))) - step)

    def rows(flags: Flags) -> Flags:
        return panel.spread(flags, size, False)

    tell(~rows(time == time), f"had no “{timing.id}” or no “{timing.period}”: left out")
    tell(rows(time > as_of), "came after the last whole period or the as-of date: left out")
    repeats = ~panel.is_last & (np.diff(time, append=0) == 0) & (state == OPEN)
    tell(
        rows(repeats), f"shared “{timing.id}” and a period with a later row, which is used instead"
    )
    follows_exit = ~panel.is_first & (np.roll(state, 1) != OPEN) & (state == OPEN)
    tell(rows(follows_exit), "followed the same person's exit: taken as a rehire, and a new spell")
    tell(
        rows(panel.is_first & (state != OPEN)),
        "ended in the person's first period, with no earlier row to foresee it from: left out",
    )
    used = (state == OPEN) & ~repeats & (time <= as_of)

    vanished = (kind == OPEN) & (stop < as_of)
    if panel.counts_age:
        note(
            f"“{timing.period}” starts alike for everyone, so it counts the time served, and a "
            "person whose rows stop with no exit is still open."
        )
    else:
        tell(
            rows(vanished & panel.is_last),
            "were a person's last, with no exit: taken as ended another way",
        )
        kind, stop = np.where(vanished, OTHER, kind), stop + step * vanished
        kind, stop = np.where(stop > as_of, OPEN, kind), np.minimum(stop, as_of)
    if not used.any():
        raise UserError("No row is still running before the as-of date; say which with --open.")

    since = None
    if panel.unit == MONTHS:
        first = _firsts(panel, used, stop)
        # An exit lies somewhere within its period, and a row looks ahead from the end of its own.
        since = counted_since(timing, time[first], stop[first] - step, [kind[first] != OPEN], as_of)
        used &= since is None or time >= since - step / 2
    first, watched = _firsts(panel, used, stop), np.full(len(time), as_of)
    if panel.counts_age:
        watched = np.append(np.nan, potential_follow_up(stop[first], kind[first]))[first.cumsum()]
    spells = Spells(
        kind=panel.spread(np.where(used, kind, LEFT_OUT), size, LEFT_OUT),
        entry=np.zeros(size),
        stop=panel.spread(stop - time, size, np.nan),
        watched=panel.spread(watched - time, size, np.nan),
        recorded=np.zeros(size),
        grain=step,
        on_calendar=not panel.counts_age,
        by_period=True,
    )
    is_open = rows(used & (kind == OPEN) & (stop == time))
    day = as_of - A_DAY if panel.unit == MONTHS else None
    found = standing_by_periods(table, target, timing, as_of)
    if panel.unit == PERIODS and not panel.counts_age:
        found = Standing(found.state, np.full(size, np.nan), found.recorded)
    return Timeline(found, spells, panel.unit, is_open, rows(first), day, since)


def _exits(
    panel: Panel, table: Table, target: Target, timing: Timing
) -> tuple[Integers, Integers, Floats]:
    """How each row stands, and how and in which period its spell stops."""
    status, time = statuses(table, target, timing)[panel.rows], panel.period_of(panel.recorded)
    status = np.where(status == UNSAID, OPEN, status)
    end = panel.from_next(panel.period_of(np.floor(dates_in(table, timing.end)[panel.rows]) + 1))
    last = panel.from_next(np.where(panel.is_last, time, np.nan))
    state = status
    if panel.is_carried(status != OPEN):
        state = np.where(time >= np.where(np.isnan(end), last, end), status, OPEN)
    ended = state != OPEN
    kind, stop = (panel.from_next(np.where(ended, one, np.nan)) for one in (state, time))
    # An end date may lie beyond the person's last row.
    by_date = np.isnan(stop) & (end >= last)
    said = panel.from_next(np.where(panel.is_last, status, np.nan))
    kind = np.where(by_date, np.where(said == EVENT, EVENT, OTHER), kind)
    stop = np.where(by_date, np.maximum(end, last + panel.step), stop)
    return state, np.nan_to_num(kind, nan=OPEN).astype(int), np.where(np.isnan(stop), last, stop)


def _firsts(panel: Panel, used: Flags, stop: Floats) -> Flags:
    places, first = np.flatnonzero(used), np.zeros(len(used), dtype=bool)
    changes = (np.diff(panel.person[places], prepend=-1) != 0) | (
        np.diff(stop[places], prepend=np.nan) != 0
    )
    first[places[changes]] = True
    return first


def _check(panel: Panel, timing: Timing) -> None:
    if panel.is_first.all():
        raise UserError(
            f"No “{timing.id}” has several rows; for one row each, give --start and --end."
        )
    repeats = (np.diff(panel.recorded) == 0) & ~panel.is_first[1:]
    if panel.unit == PERIODS and repeats.mean() > 0.1:
        raise UserError(
            f"“{timing.period}” repeats within one “{timing.id}”; give a period that does not, "
            "such as the year and month together."
        )
    if panel.unit == PERIODS and (timing.start or timing.end or timing.as_of or timing.since):
        raise UserError(f"“{timing.period}” holds no dates, so it cannot go with other dates.")
    if abs(timing.horizon / panel.step - round(timing.horizon / panel.step)) > 1e-6:
        apart = span_text(panel.step, panel.unit)
        raise UserError(f"The rows are {apart} apart, so the horizon must be a multiple of that.")


def _commonest(values: Floats, otherwise: float) -> float:
    distinct, counts = np.unique(values, return_counts=True)
    return float(distinct[counts.argmax()]) if len(values) else otherwise
