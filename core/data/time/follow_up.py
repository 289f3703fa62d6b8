"""How long rows are watched for, where no calendar says."""

import numpy as np

from ...base.arrays import Flags, Floats, Integers
from .timing import LEFT_OUT, OPEN


def still_watched(stop: Floats, is_censored: Flags) -> tuple[Floats, Floats]:
    """The times of censoring, and Kaplan and Meier's chance of being watched beyond each.

    An exit comes before a censoring at the same time.
    """
    times, counts = np.unique(stop[is_censored], return_counts=True)
    later = len(stop) - np.searchsorted(np.sort(stop), times, side="right")
    return times, np.cumprod(later / (later + counts), dtype=float)


def potential_follow_up(stop: Floats, kind: Integers) -> Floats:
    """An open row's own time. For one that ended, a draw from the censoring times after its exit.

    Windows that are chosen by this hold events and non-events in their true shares, and so need
    no weights (Ruan and Gray, 2008).
    """
    used, watched = kind != LEFT_OUT, stop.copy()
    ended = kind > OPEN
    times, chances = still_watched(stop[used], kind[used] == OPEN)
    before = np.append(1, chances)[np.searchsorted(times, stop[ended])]
    lots = before * np.random.default_rng(0).random(len(before))
    longest = stop[used].max(initial=0)
    watched[ended] = np.append(times, longest)[np.searchsorted(-chances, -lots)]
    return watched
