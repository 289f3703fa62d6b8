"""How each row stands on the as-of date, in a file to learn from or one to score."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ...base.arrays import Flags, Floats, Integers
from ...base.errors import counted
from ...base.reporter import note
from ..calendar import day_at, month_at
from ..table import Table
from ..target import Target
from .columns import UNSAID, dates_in, durations_in, ends_in, share_by_value, statuses
from .timing import EVENT, LEFT_OUT, OPEN, OTHER, Timing

STRAY_SHARE = 0.01  # of dates, which may be slips if they lie a year or more after the rest
AHEAD_SHARE = 0.05  # of starts
PLANNED = 6  # months
LOST_SHARE = 0.1  # of open rows, last seen long ago, beyond which follow-up has no one calendar


@dataclass(frozen=True, eq=False)
class Standing:
    state: Integers  # OPEN, EVENT, OTHER or LEFT_OUT
    served: Floats  # by the time at which the row's values were recorded; NaN if it has not begun
    recorded: Floats  # that time, in months; NaN without a calendar


def tell(rows: Flags, what: str) -> None:
    """Note what was done with some rows. `what` follows their count."""
    if count := int(rows.sum()):
        first = f"{'the first is ' * (count > 1)}row {int(rows.argmax()) + 1:,}"
        note(f"{counted(count, 'row')} ({first}) {what}.")


def latest_date(table: Table, target: Target, timing: Timing, until: float = np.inf) -> float:
    """The last start or exit, but for a few strays; NaN if there is none."""
    status = statuses(table, target, timing)
    ends = np.array([dates_in(table, name) for name in (timing.end, *timing.other_ends)])
    sure = np.append(dates_in(table, timing.start), ends[:, (status == EVENT) | (status == UNSAID)])
    sure = np.sort(sure[sure <= until])
    if not len(sure):
        return np.nan
    last = sure[-int(STRAY_SHARE * len(sure)) - 2 :]
    breaks = np.flatnonzero((np.diff(last) > 12) & (len(sure) * STRAY_SHARE >= 1))
    latest = last[breaks[0] if len(breaks) else -1]
    # Other rows' ends count only if they stop soon after. Otherwise they are planned ones.
    others = ends[(ends > latest) & (ends <= until) & (status != EVENT) & (status != UNSAID)]
    return float(others.max() if len(others) and others.max() < latest + PLANNED else latest)


def latest_so_far(table: Table, target: Target, timing: Timing) -> float:
    """Notice periods and signed offers lie ahead of today. A file that is set there is let be."""
    today, starts = month_at(date.today()), dates_in(table, timing.start)
    is_ahead = (starts > today).sum() > max(AHEAD_SHARE * len(table), 3)
    return latest_date(table, target, timing, np.inf if is_ahead else today)


def standing_by_dates(table: Table, target: Target, timing: Timing, as_of: float) -> Standing:
    start, own = dates_in(table, timing.start), ends_in(table, timing.end)
    end, status = np.fmin(own, ends_in(table, *timing.other_ends)), statuses(table, target, timing)
    status = np.where(np.isnan(own) & ~np.isnan(end) & (status != EVENT), OTHER, status)
    end = np.where(status == EVENT, np.where(np.isnan(own), dates_in(table, timing.end), own), end)
    has_end, day = ~np.isnan(end), day_at(as_of)
    every_exit_counts = not set(target.non_events) - set(timing.open)
    kind = np.where(status == UNSAID, EVENT if every_exit_counts else OTHER, status)
    if timing.end not in table.columns:
        # Only the status tells. A plain 0, with no other value or blank for open rows, is open.
        tells_others = timing.open or (status == UNSAID).any()
        state = np.where((status == EVENT) | ((status == OTHER) & bool(tells_others)), status, OPEN)
        return Standing(
            state, np.where(start <= as_of, as_of - start, np.nan), np.full(len(table), as_of)
        )
    state = np.where(end <= as_of, kind, OPEN)
    ends, says = f"“{timing.end}”", f"“{target.column}”"
    if target.column in table.columns:
        counts_as = "the event" if every_exit_counts else "ended another way"
        tell((state != OPEN) & (status == UNSAID), f"ended with {says} blank: taken as {counts_as}")
    tell(
        (end > as_of) & (status != OPEN), f"had an end after {day}: taken as still open on that day"
    )

    # A value that the file gives to open rows too, such as a plain 0, does not say "ended".
    is_exit = (status == EVENT) | (
        (status == OTHER) & (share_by_value(table, target, has_end.astype(float)) >= 0.9)
    )
    backwards = (end < start) & (is_exit | (status == UNSAID))
    state[end < start] = OPEN
    state[backwards | (is_exit & ~has_end)] = LEFT_OUT
    tell(is_exit & ~has_end, f"ended, by {says}, but with no date in {ends}: left out")
    tell(backwards, f"had {ends} before “{timing.start}”, as after a rehire or a slip: left out")

    recorded = np.where(state > OPEN, end, as_of)
    running = state == OPEN
    seen = running & (end <= as_of)
    if (running & has_end).sum() <= running.sum() / 2:
        tell(seen, f"had an earlier end in {ends} but not by {says}: taken as rehired, and open")
    elif (seen & (end < as_of - 2)).sum() > LOST_SHARE * running.sum():
        note(f"Where {says} says that a row is still open, {ends} is when it was last seen.")
        recorded = np.where(seen & (end >= start), end, recorded)
    return Standing(state, np.where(start <= as_of, recorded - start, np.nan), recorded)


def standing_by_duration(table: Table, target: Target, timing: Timing) -> Standing:
    served, status = durations_in(table, timing.duration), statuses(table, target, timing)
    # With no value for it, as in a column of reasons for leaving, a blank is still running.
    blank_is_open = not timing.open or target.column not in table.columns
    state = np.where(status == UNSAID, OPEN if blank_is_open else UNSAID, status)
    state[served < 0] = LEFT_OUT
    tell(served < 0, f"had a negative “{timing.duration}”: left out")
    return Standing(state, served, np.full(len(table), np.nan))
