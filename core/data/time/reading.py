"""A table's timeline, whichever its shape, and whether it can answer for a horizon."""

import numpy as np

from ...base.errors import UserError, counted, quoted
from ..table import Table
from ..target import MIN_ROWS, Target
from .panel import timeline_by_periods
from .timeline import Timeline, timeline_by_dates, timeline_by_duration
from .timing import EVENT, LEFT_OUT, Timing, span_text
from .windows import placed

FEWEST_EVENTS = 10
_READERS = {
    "dates": timeline_by_dates,
    "duration": timeline_by_duration,
    "periods": timeline_by_periods,
}


def read_timeline(table: Table, target: Target, timing: Timing) -> Timeline:
    """It notes every row that is left out or read in a special way."""
    if absent := [name for name in (target.column, *timing.columns) if name not in table.columns]:
        raise UserError(f"The file lacks {quoted(absent)}; add them, or change the question.")
    if target.classes or not target.events:
        raise UserError(f"No value of “{target.column}” counts as the event; choose at least one.")
    if both := [value for value in target.events if value in timing.open]:
        raise UserError(f"{quoted(both)} cannot be both the event and still open; choose one side.")
    timeline = _READERS[timing.shape](table, target, timing)
    if (people := int(timeline.is_first.sum())) < MIN_ROWS:
        raise UserError(
            f"There are too few rows: only {counted(people, 'case')} can be followed over time; "
            f"use a file with at least {MIN_ROWS}."
        )
    if (events := len(timeline.event_rows)) < FEWEST_EVENTS:
        raise UserError(
            f"There are too few events: {events}, where a forecast needs at least {FEWEST_EVENTS}; "
            "count more kinds of exit, or add history."
        )
    return timeline


def check_horizon(timeline: Timeline, horizon: float) -> None:
    if not can_judge(timeline, horizon):
        usable = longest_horizon(timeline, horizon)
        remedy = f"choose {usable:g} or less" if usable else "choose another, or add history"
        raise UserError(
            f"Too few rows with and without the event were watched for a whole "
            f"{span_text(horizon, timeline.unit)} to test that horizon; {remedy}."
        )


def can_judge(timeline: Timeline, horizon: float) -> bool:
    rows = np.flatnonzero(timeline.spells.kind != LEFT_OUT)
    spells = timeline.spells.take(rows)
    case, _, opens = placed(spells, horizon, rows)
    is_event = (spells.kind[case] == EVENT) & (spells.stop[case] - opens <= horizon + spells.leeway)
    lasted = spells.stop[case] - opens >= horizon * 0.98 - spells.leeway
    counts = (len(np.unique(case[flags])) for flags in (is_event, lasted & ~is_event))
    return min(counts) >= FEWEST_EVENTS


def longest_horizon(timeline: Timeline, most: float) -> float | None:
    """A round one, up to `most`, that the data can judge."""
    spells = timeline.spells
    most = min(most, float(np.nanmax(spells.stop)))
    step = spells.grain if spells.by_period else 1 if most >= 2 else 0.1
    tried = np.unique(np.floor(most * 0.85 ** np.arange(20) / step + 1e-9) * step)[::-1]
    return next((round(float(one), 6) for one in tried if one and can_judge(timeline, one)), None)
