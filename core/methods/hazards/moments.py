"""Exits beside a sample of the moments at which people were at risk (Hanley and Miettinen, 2009).

The odds that such a row is an exit are the hazard times the spacing of the sample. So any model of
log-odds gives a hazard that is smooth in time, at a cost that does not grow with the follow-up.
"""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from ...data.time.spells import Spells
from ...data.time.timing import OPEN

MOMENTS_AN_EXIT = 25
FEWEST_MOMENTS = 8_000
MOST_ROWS = 240_000
MOST_CELLS = 1.2e7  # rows × inputs
MOST_EXIT_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Moments:
    case: Integers
    time: Floats
    is_exit: Integers
    log_spacing: float  # the log-odds of an exit, less the log of its hazard


def sample_moments(
    spells: Spells, kind: int, until: float, width: int, effort: float, seed: int
) -> Moments:
    """For exits of one kind, up to the time `until`. `effort` is a share of the usual rows."""
    generator = np.random.default_rng(seed)
    # A rounded exit lies anywhere within its step. Left on the step, it would be easy to spot.
    within = np.minimum(spells.grain, spells.stop - spells.entry) * (spells.kind != OPEN)
    stop = spells.stop - within * generator.random(len(within))
    exits = np.flatnonzero((spells.kind == kind) & (stop <= until))
    most = effort * max(min(MOST_ROWS, MOST_CELLS / width), 2 * FEWEST_MOMENTS)
    kept = generator.permutation(exits)[: int(MOST_EXIT_SHARE * most)]
    count = min(max(effort * MOMENTS_AN_EXIT * len(kept), FEWEST_MOMENTS), most - len(kept))

    # Evenly spaced along all the spells laid end to end, in a random order.
    order = generator.permutation(len(stop))
    lengths = (np.minimum(stop, until) - spells.entry)[order].clip(0)
    ends = np.cumsum(lengths)
    spacing = ends[-1] / int(count)
    places = (np.arange(int(count)) + generator.random()) * spacing
    holder = np.minimum(np.searchsorted(ends, places), len(ends) - 1)
    times = spells.entry[order[holder]] + places - (ends - lengths)[holder]
    return Moments(
        case=np.append(kept, order[holder]),
        time=np.append(stop[kept], times),
        is_exit=np.repeat([1, 0], [len(kept), len(times)]),
        log_spacing=float(np.log(spacing * max(len(kept), 1) / max(len(exits), 1))),
    )
