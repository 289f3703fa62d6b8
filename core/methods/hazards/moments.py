"""Exits beside a sample of the moments at which people were at risk (Hanley and Miettinen, 2009).

The odds that such a row is an exit are the hazard times the spacing of the sample. So any model of
log-odds gives a hazard that is smooth in time, at a cost that does not grow with the follow-up.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...base.arrays import Floats, Integers
from ...data.time.spells import Spells
from ...data.time.timing import OPEN

MOMENTS_AN_EXIT = 25
FEWEST_MOMENTS = 8_000
MOST_ROWS = 240_000
MOST_CELLS = 1.2e7  # rows × inputs
MOST_EXIT_SHARE = 0.3
BANDS = (0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97)  # shares of the exits


@dataclass(frozen=True, eq=False)
class Moments:
    case: Integers
    time: Floats
    is_exit: Integers
    offset: Floats  # each row's log-odds of being an exit, less the log of its hazard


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

    # Evenly spaced along all the spells laid end to end, in a random order and in warped time.
    order = generator.permutation(len(stop))
    entry, last = spells.entry[order], np.clip(stop, spells.entry, until)[order]
    edges, density = _density(entry, last, stop[exits])
    warped = np.append(0, np.cumsum(density * np.diff(edges)))
    begins = np.interp(entry, edges, warped)
    lengths = np.interp(last, edges, warped) - begins
    ends = np.cumsum(lengths)
    spacing = ends[-1] / int(count)
    places = (np.arange(int(count)) + generator.random()) * spacing
    holder = np.minimum(np.searchsorted(ends, places), len(ends) - 1)
    moments = np.interp(begins[holder] + places - (ends - lengths)[holder], warped, edges)
    times = np.append(stop[kept], moments)
    share_kept = max(len(kept), 1) / max(len(exits), 1)
    return Moments(
        case=np.append(kept, order[holder]),
        time=times,
        is_exit=np.repeat([1, 0], [len(kept), len(moments)]),
        offset=np.log(share_kept * spacing / density[np.searchsorted(edges[1:-1], times)]),
    )


def _density(entry: Floats, last: Floats, exits: Floats) -> tuple[Floats, Floats]:
    """Bands of time, and how thickly to sample each: more so where exits crowd.

    With too few moments beside a burst of exits, nothing would bound the hazard there.
    """
    exits = np.sort(exits)
    places = np.unique((len(exits) * np.array(BANDS)).astype(int))
    inner = exits[places[(places >= 3) & (places < len(exits) - 3)]]
    edges = np.unique([0, *inner, last.max()])
    watched = np.array([(last.clip(a, b) - entry.clip(a, b)).sum() for a, b in pairwise(edges)])
    hazards = np.histogram(exits, edges)[0] / np.maximum(watched, 1e-12)
    return edges, hazards + max(len(exits), 1) / watched.sum()
