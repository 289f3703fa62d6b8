"""The share that has had the event by each time served, with late entry and other exits."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Integers
from ..data.time.timing import EVENT, OPEN
from .intervals import Z95, ratio


@dataclass(frozen=True, eq=False)
class Incidence:
    """At each of some times. It is NaN once nobody is left to watch."""

    value: Floats
    low: Floats
    high: Floats
    at_risk: Integers


def incidence(entry: Floats, stop: Floats, kind: Integers, times: Floats) -> Incidence:
    """Aalen and Johansen's, which with no other exits is one less Kaplan and Meier's survival."""
    entries, stops = np.sort(entry), np.sort(stop)
    exits, place = np.unique(stop[kind != OPEN], return_inverse=True)
    ended = np.bincount(place, minlength=len(exits)).astype(float)
    events = np.bincount(place, kind[kind != OPEN] == EVENT, len(exits))
    at_risk = (np.searchsorted(entries, exits) - np.searchsorted(stops, exits)).astype(float)
    before = np.append(1, np.cumprod(1 - ended / at_risk))[:-1]
    shares = np.cumsum(before * events / at_risk)

    # The delta method's variance, which reduces to Greenwood's.
    first = np.nan_to_num(ratio(ended, at_risk * (at_risk - ended)))
    second = before**2 * (at_risk - events) * events / at_risk**3
    third = before * events / at_risk**2
    variances = (
        shares**2 * np.cumsum(first)
        - 2 * shares * np.cumsum(first * shares + third)
        + np.cumsum(first * shares**2 + second + 2 * third * shares)
    )
    last = np.searchsorted(exits, times, side="right")
    value, variance = (np.append(0, one)[last] for one in (shares, variances))
    value = np.where(times <= stops[-1], value.clip(0, 1), np.nan)
    with np.errstate(all="ignore"):  # on the log-log scale, so that it stays between 0 and 1
        reach = np.exp(Z95 * np.sqrt(variance.clip(0)) / (1 - value) / -np.log1p(-value))
    reach = np.where(np.isfinite(reach), reach, 1)
    watched = np.searchsorted(entries, times, "right") - np.searchsorted(stops, times)
    return Incidence(value, 1 - (1 - value) ** (1 / reach), 1 - (1 - value) ** reach, watched)
