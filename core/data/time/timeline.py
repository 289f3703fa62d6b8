"""For how long each row was watched, and how that ended."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Flags, Floats, Integers
from ...base.errors import UserError
from ...base.reporter import note
from ..calendar import day_at, month_at
from ..table import Table
from ..target import Target, labels_of
from .columns import MONTHS, UNSAID, dates_in, duration_unit, grain_of
from .follow_up import potential_follow_up
from .purging import counted_since
from .spells import Spells
from .standing import PLANNED, Standing, latest_date, standing_by_dates, standing_by_duration, tell
from .timing import EVENT, LEFT_OUT, OPEN, Timing

MOST_LEFT_OUT = 0.5


@dataclass(frozen=True, eq=False)
class Timeline:
    """Every array has one entry for each row of the table."""

    standing: Standing
    spells: Spells
    unit: str  # in the plural
    is_open: Flags  # the rows that a forecast covers
    is_first: Flags  # one for each spell, which may have many rows
    as_of: float | None = None  # in months, as is the next
    since: float | None = None

    @property
    def event_rows(self) -> Integers:
        """One for each event."""
        return np.flatnonzero(self.is_first & (self.spells.kind == EVENT))


def timeline_by_dates(table: Table, target: Target, timing: Timing) -> Timeline:
    as_of = month_at(timing.as_of) if timing.as_of else latest_date(table, target, timing)
    start = dates_in(table, timing.start)
    if not (start <= as_of).any():
        raise UserError(f"No “{timing.start}” lies before the as-of date; choose a later day.")
    found = standing_by_dates(table, target, timing, as_of)
    exits = found.state[(found.state != OPEN) & ~np.isnan(start)]
    if (exits == LEFT_OUT).sum() > MOST_LEFT_OUT * len(exits):
        raise UserError(
            f"Most exits have no “{timing.end}”, or one before “{timing.start}”; check that those "
            "are the end and the start."
        )
    tell(np.isnan(start), f"had no “{timing.start}”: left out")
    tell(start > as_of, f"started after {day_at(as_of)}: left out")
    kind = np.where(np.isnan(found.served), LEFT_OUT, found.state)
    used = kind != LEFT_OUT
    # A purge may spare some exits, such as retirements, so the commonest is tried by itself too.
    values = labels_of(table, target.column).cat.codes.to_numpy()
    commonest = values == np.bincount(values[kind > OPEN] + 1, minlength=1).argmax() - 1
    kinds = [ended[used] for ended in (kind > OPEN, kind == EVENT, (kind > OPEN) & commonest)]
    since = counted_since(timing, start[used], found.recorded[used], kinds, as_of)
    if timing.as_of and as_of - (last := latest_date(table, target, timing)) > PLANNED:
        note(f"The file's last start or exit is on {day_at(last)}, long before the as-of date.")
    entry = np.zeros(len(table))
    if since is not None:
        early = (kind > OPEN) & (found.recorded < since)
        tell(early, f"ended before {day_at(since)}: left out")
        kind, entry = np.where(early, LEFT_OUT, kind), np.fmax(since - start, 0)
    grain = grain_of(found.recorded[kind > OPEN])
    on_calendar = bool((found.recorded[kind == OPEN] == as_of).all())
    timeline = _one_row_each(
        found, kind, entry, grain, MONTHS, as_of - start if on_calendar else None
    )
    return replace(timeline, as_of=as_of, since=since)


def timeline_by_duration(table: Table, target: Target, timing: Timing) -> Timeline:
    assert timing.duration is not None
    found = standing_by_duration(table, target, timing)
    tell(found.state == UNSAID, f"had no “{target.column}”: left out")
    tell(np.isnan(found.served), f"had no “{timing.duration}”: left out")
    kind = np.where(np.isnan(found.served) | (found.state == UNSAID), LEFT_OUT, found.state)
    grain, (unit, _) = grain_of(found.served[kind > OPEN]), duration_unit(timing.duration)
    note("A duration cannot show whether early leavers were purged; if so, every risk is too low.")
    timeline = _one_row_each(found, kind, np.zeros(len(table)), grain, unit, None)
    if not (found.served[kind != LEFT_OUT] == 0).any():
        return timeline
    # A zero shows that only whole steps are counted: each row is somewhere within the next.
    lots = np.where(kind > OPEN, np.random.default_rng(0).uniform(0.001, 1, len(table)), 0.5)
    stop = found.served + grain * lots
    spells = replace(
        timeline.spells, stop=stop, watched=potential_follow_up(stop, kind), grain=grain / 1000
    )
    return replace(timeline, spells=spells)


def _one_row_each(
    found: Standing,
    kind: Integers,
    entry: Floats,
    grain: float,
    unit: str,
    watched: Floats | None,
) -> Timeline:
    grain = grain or 1e-3
    # An exit on the first day still took some time.
    stop = np.where(kind > OPEN, np.fmax(found.served, entry + grain / 2), found.served)
    spells = Spells(
        kind=kind,
        entry=np.fmin(entry, stop),
        stop=stop,
        watched=potential_follow_up(stop, kind) if watched is None else np.fmax(watched, stop),
        recorded=found.served,
        grain=grain,
        on_calendar=watched is not None,
    )
    return Timeline(found, spells, unit, kind == OPEN, kind != LEFT_OUT)
