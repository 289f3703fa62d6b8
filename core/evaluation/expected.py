"""How many events a set of risks adds up to, and how far the real number may fall from that."""

import numpy as np
from scipy.special import gammaincinv

from ..base.arrays import Floats, Integers
from .intervals import Estimate

BANDS = 8
RECENT_PERIODS = 8


def expected(risks: Floats, doubt: float, amounts: Floats | None = None) -> Estimate:
    """The count, or the sum of the amounts that are lost.

    `doubt` is the squared relative error of the model's level. Chance adds to it, and the interval
    is that of a gamma distribution with the same mean and variance.
    """
    sizes = np.ones(len(risks)) if amounts is None else amounts
    mean = float(sizes @ risks)
    variance = float(sizes**2 @ (risks * (1 - risks))) + doubt * mean**2
    if mean <= 0 or variance <= 0:
        return Estimate.normal(mean, np.sqrt(variance))
    low, high = gammaincinv(mean**2 / variance, [0.025, 0.975]) * variance / mean
    if np.prod(1 - risks) > 0.025:  # nothing at all may well happen
        low = 0
    if amounts is None:
        low, high = np.floor(low + 0.5), np.ceil(high - 0.25)
    return Estimate.of(mean, min(low, mean), max(min(high, float(sizes.clip(0).sum())), mean))


def rate_of(events: float, exposure: float) -> Estimate:
    """With Garwood's exact interval for a Poisson count."""
    if exposure <= 0:
        return Estimate()
    low = gammaincinv(events, 0.025) if events else 0
    return Estimate.of(events / exposure, low / exposure, gammaincinv(events + 1, 0.975) / exposure)


def level_doubt(risks: Floats, places: Floats, event_places: Floats) -> float:
    """A rate that rests on n events is known to about one part in √n.

    The open rows may lie where few of the past events did, so this is worked out in bands of
    `places`, such as the time served.
    """
    if not risks.sum():
        return 1 / max(len(event_places), 1)
    order = np.argsort(places)
    shares = np.cumsum(risks[order]) / risks.sum()
    count = int(np.clip(len(event_places) // 10, 1, BANDS))
    edges = np.unique(places[order][np.searchsorted(shares, np.arange(1, count) / count)])
    foreseen = np.bincount(np.searchsorted(edges, places), risks, len(edges) + 1) / risks.sum()
    events = np.bincount(np.searchsorted(edges, event_places), minlength=len(edges) + 1)
    return float((foreseen**2 / (events + 0.5)).sum())


def period_doubt(risks: Floats, labels: Integers, ago: Integers) -> float:
    """How much more than chance the recent periods' totals strayed from what was foreseen."""
    recent = (ago >= 0) & (ago < RECENT_PERIODS)
    foreseen, seen, by_chance = (
        np.bincount(ago[recent], one[recent]) for one in (risks, labels, risks * (1 - risks))
    )
    if np.count_nonzero(foreseen) < 2:
        return 0
    return max(float(((seen - foreseen) ** 2 - by_chance).sum() / (foreseen**2).sum()), 0)
