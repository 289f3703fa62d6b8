"""Systems purge old leavers. Then early starters look as if nobody ever left in their day."""

from collections.abc import Sequence

import numpy as np

from ...base.arrays import Flags, Floats
from ...base.errors import UserError
from ...base.reporter import note
from ..calendar import day_at, month_at
from .timing import Timing

FEWEST_EXITS = 10
MOST_KEPT = 0.15  # of the exits that a purged stretch should have had; a few escape a purge
_TIE = 1e-4  # in months
SURPRISE = 7.0  # as a log likelihood ratio: about one in a thousand


def counted_since(
    timing: Timing, start: Floats, stop: Floats, exits: Sequence[Flags], as_of: float
) -> float | None:
    """The time, in months, before which any of these kinds of exit is missing, if one is."""
    if timing.since:
        if month_at(timing.since) >= as_of:
            raise UserError("The date for --since must lie before the as-of date; choose another.")
        return month_at(timing.since)
    found = (_purged_until(start, stop, ended) for ended in exits)
    if (since := max((one for one in found if one is not None), default=None)) is not None:
        note(
            f"Starts go back to {day_at(float(start.min()))} but exits only to {day_at(since)}, so "
            "earlier ones seem to have been purged; everyone counts only from that day."
        )
    return since


def _purged_until(start: Floats, stop: Floats, ended: Flags) -> float | None:
    exits = np.sort(stop[ended])
    if len(exits) < FEWEST_EXITS:
        return None
    ages, hazard = _cumulative_hazard(start, stop, ended, exits[len(exits) // 10])

    def expected_before(time: float) -> float:
        served = np.minimum(stop, time) - start
        return float(hazard[np.searchsorted(ages, served[served > 0] - _TIE)].sum())

    def surprise(time: float) -> float:
        seen, expected = int(np.searchsorted(exits, time)), expected_before(time)
        if seen >= MOST_KEPT * expected:
            return 0
        return float(expected - seen + seen * np.log(max(seen, 1) / expected))

    places = np.unique(np.geomspace(1, len(exits) // 10 + 1, 30).astype(int)) - 1
    since = float(max(np.unique(exits[places]), key=surprise))
    if surprise(since) < SURPRISE:
        return None
    # Purges go by the calendar, and the first exit comes a little after the line.
    for line in (since // 12 * 12, since // 1):
        if expected_before(since) - expected_before(line) < 3:
            return line
    return since


def _cumulative_hazard(
    start: Floats, stop: Floats, ended: Flags, since: float
) -> tuple[Floats, Floats]:
    """Nelson and Aalen's, by time served, from what was seen after `since`. It begins with 0."""
    seen = stop >= since
    entry, served = np.maximum(since - start[seen], 0), (stop - start)[seen]
    ages, counts = np.unique(served[ended[seen]], return_counts=True)
    at_risk = np.searchsorted(np.sort(entry), ages, "right") - np.searchsorted(
        np.sort(served), ages
    )
    return ages, np.append(0, np.cumsum(counts / np.maximum(at_risk, 5)))
