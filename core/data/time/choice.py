"""The question about time: what the user named, with the rest filled in from the file."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

import numpy as np

from ...base.arrays import Flags
from ...base.errors import UserError
from ...base.reporter import collecting_notes, note
from ..calendar import day_at, is_dated
from ..names import mentions
from ..table import Table
from ..target import (
    HAS_A_DATE,
    MAX_VALUES,
    Target,
    is_partly_dated,
    labels_of,
)
from ..target_choice import is_settled_well, suggest_target
from . import finding
from .asked import Asked
from .columns import dates_in, duration_unit, ends_in
from .exits import exits_in_panel, read_values
from .panel import Panel
from .reading import can_judge, longest_horizon, read_timeline
from .standing import latest_date, latest_so_far
from .timing import USUAL_HORIZON, Timing, span_text

_DURATION = r"tenure|duration|stag|\w+ at company|\w+ (?:of|in) service|months on book|time spend"


def suggest_time(table: Table, target: Target | None) -> tuple[Target, Timing] | None:
    """For a file that has just been opened, in which `target` is the likeliest by its name."""
    with suppress(UserError), collecting_notes():
        if target and (found := time_question(table, Asked(target.column, target.events))):
            return found
        if not suggest_target(table, only_clear=True):
            return time_question(table, Asked())
    return None


def time_for(table: Table, column: str) -> tuple[Target, Timing] | None:
    """A question about time with this target, if the file's dates call for one."""
    with suppress(UserError), collecting_notes():
        return time_question(table, Asked(target=column))
    return None


def tenure_column(table: Table) -> str | None:
    """One that could be the duration. Nothing in its values shows that, so it is only offered."""
    return next((name for name in table.named("number") if mentions(name, _DURATION)), None)


def time_question(table: Table, asked: Asked) -> tuple[Target, Timing] | None:
    """None if no column was named for the time, and the file's structure shows none."""
    if (filled := _with_columns(table, asked)) is None:
        return None
    target, running = read_values(table, filled)
    timing = Timing(
        start=filled.start,
        end=filled.end,
        other_ends=filled.other_ends,
        duration=filled.duration,
        id=filled.id,
        period=filled.period,
        open=running,
        horizon=asked.horizon
        or (duration_unit(asked.duration)[1] if asked.duration else USUAL_HORIZON),
        as_of=asked.as_of,
        since=asked.since,
    )
    if not asked.as_of and timing.shape == "dates":
        timing = timing.but(as_of=_last_day_so_far(table, target, timing))
    if asked.horizon is None:
        timing = _with_horizon_that_fits(table, target, timing)
    return target, timing


def _with_columns(table: Table, asked: Asked) -> Asked | None:
    if asked.duration:
        if asked.target is None:
            raise UserError("A duration needs a status beside it; name that with --target.")
        return asked
    if asked.period or not (asked.start and asked.end):
        named = (asked.id, asked.period) if asked.id and asked.period else None
        pair = named or finding.panel_columns(table, asked.id, asked.period)
        if pair and (found := _as_panel(table, replace(asked, id=pair[0], period=pair[1]), asked)):
            return found
        if asked.period:
            raise UserError("A row per period needs the person's column; name it with --id.")
        if pair and not asked.names_columns:
            return None  # one person's rows are not so many spells
    for end, has_end in _ends(table, asked):
        start = asked.start or finding.start_before(table, dates_in(table, end), [end])
        if not start or start == end:
            continue
        others = finding.other_ends(table, start, end)
        filled = replace(asked, start=start, end=end, other_ends=others)
        ended = has_end | ~np.isnan(ends_in(table, *others))
        if is_partly_dated(table, end):
            filled = replace(filled, target=asked.target or _status(table, asked, end, ended))
        elif not (status := asked.target or finding.reason_column(table, ended, fewest=1)):
            if asked.end:
                raise UserError(
                    f"Every row has “{end}”; check that it is the end, and name the status with "
                    "--target."
                )
            continue
        else:
            filled = replace(filled, target=status)
        if asked.end or filled.target == end or _tells_of(table, filled, ended):
            return filled
    if asked.names_columns:
        lacking = "start" if asked.end else "end"
        raise UserError(f"No column looks like the {lacking} date; name it with --{lacking}.")
    return None


def _ends(table: Table, asked: Asked) -> Iterator[tuple[str, Flags]]:
    """The columns that could be the end, each with the rows that it says have ended."""
    ends = [asked.end] if asked.end else finding.end_columns(table)
    if asked.target in ends:
        ends = [asked.target] * (asked.events in ((), (HAS_A_DATE,)))
    yield from ((end, ~np.isnan(ends_in(table, end))) for end in ends)
    if not asked.end and asked.target not in ends:
        yield from finding.ends_for_all(table)


def _tells_of(table: Table, asked: Asked, has_end: Flags) -> bool:
    assert asked.target is not None
    if table.columns[asked.target].distinct > MAX_VALUES:
        return False
    shares = finding.shares_by_value(table, asked.target, has_end)
    exits = asked.events or [value for value in shares if shares[value] >= finding.NEARLY_ALL]
    # Loans that were repaid at some unknown time cannot be followed.
    undated = [value for value in shares if shares[value] < 0.5]
    if len(undated) > 1 and any(map(is_settled_well, undated)):
        return False
    is_event = labels_of(table, asked.target).isin(exits).to_numpy()
    own = ~np.isnan(dates_in(table, asked.end))
    if own.all():  # a maturity date, too, has passed for most of the loans that went bad
        return finding.agrees(is_event, has_end) and bool(has_end[is_event].mean() > 0.99)
    return finding.agrees(is_event, has_end) and (not asked.events or finding.agrees(is_event, own))


def _status(table: Table, asked: Asked, end: str, is_exit: Flags) -> str:
    """Where the end was named, every exit counts. Otherwise the user is shown a choice of them."""
    found = None if asked.end else finding.reason_column(table, is_exit)
    return found or end


def _as_panel(table: Table, paired: Asked, asked: Asked) -> Asked | None:
    assert paired.id is not None
    assert paired.period is not None
    panel = Panel.of(table, paired.id, paired.period)
    end = asked.end or finding.panel_end(table, panel, paired.period)
    start = asked.start or finding.panel_start(table, panel, [paired.period, end])
    target = asked.target
    if end and not target:
        is_exit = is_dated(table.frame[end]) & panel.spread(panel.is_last, len(table), False)
        target = _status(table, asked, end, is_exit)
    filled = replace(paired, start=start, end=end, target=target)
    if filled.target is None:
        if asked.period:
            raise UserError("A row per period needs a status or an end; name --target or --end.")
        return None
    if asked.names_columns or asked.target in (None, end):
        return filled
    # An exit is on a person's last row. On all their rows, it says only that they ever left.
    events = asked.events or exits_in_panel(table, filled.target, panel)
    is_event = labels_of(table, filled.target).isin(events).to_numpy()[panel.rows]
    if end:
        has_end = ~np.isnan(panel.from_next(dates_in(table, end)[panel.rows]))
        return filled if finding.agrees(is_event[panel.is_last], has_end[panel.is_last]) else None
    relapses = is_event[:-1] & ~is_event[1:] & ~panel.is_last[:-1]
    is_final = relapses.sum() <= 0.1 * (is_event & panel.is_last).sum()
    # A label that looks ahead is on several rows, and then the person's rows stop.
    gone = is_event & panel.is_last & (panel.recorded < panel.recorded.max())
    looks_ahead = (gone & np.roll(is_event, 1) & ~panel.is_first).sum() > gone.sum() / 2
    is_label = looks_ahead or panel.is_carried(is_event)
    return filled if is_event.any() and is_final and not is_label else None


def _last_day_so_far(table: Table, target: Target, timing: Timing) -> date | None:
    """The day is written out where today's date decided it, so that a rerun keeps it."""
    so_far = latest_so_far(table, target, timing)
    return day_at(so_far) if so_far < latest_date(table, target, timing) else None


def _with_horizon_that_fits(table: Table, target: Target, timing: Timing) -> Timing:
    if timing.id and timing.period:
        step = Panel.of(table, timing.id, timing.period).step
        timing = timing.but(horizon=max(round(timing.horizon / step), 1) * step)
    with suppress(UserError):  # the run will say what is wrong
        with collecting_notes():
            timeline = read_timeline(table, target, timing)
        usual = timing.horizon
        if not can_judge(timeline, usual) and (fits := longest_horizon(timeline, usual)):
            note(
                f"The horizon is {span_text(fits, timeline.unit)}, since too few rows were "
                f"watched for {usual:g}."
            )
            return timing.but(horizon=fits)
    return timing
