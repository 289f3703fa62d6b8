"""A randomised pilot: how large it must be, and who is in which arm."""

from bisect import bisect_left
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist

import numpy as np

from ....base.arrays import Flags, Floats, Integers
from ....evaluation.intervals import Z95

POWER = 0.8
STEPS = 1_000


@dataclass(frozen=True, eq=False)
class Pilot:
    rows: Integers
    treated: Flags


@dataclass(frozen=True)
class PilotSize:
    needed: int  # people per arm
    per_arm: int  # as many of those as are eligible
    gain_is_possible: bool
    least_gain: float | None  # that `per_arm` can find


def usual_gain(chance: float) -> float:
    """In points: five, unless that would be over half of all the bad outcomes."""
    return float(np.clip(round(50 * (1 - chance), 1), 0.1, 5))


def plan_pilot(chance: float, gain: float, eligible: int) -> PilotSize:
    needed = arm_size(chance, gain)
    per_arm = min(needed, eligible // 2)
    return PilotSize(needed, per_arm, gain <= 1 - chance, smallest_gain(chance, per_arm))


def arm_size(chance: float, gain: float) -> int:
    """People per arm for a two-sided 5% test to find the gain over `chance` four times in five."""
    # Where there is no room for the whole gain, the rates are taken to end at certainty.
    after = min(chance + gain, 1)
    before = after - gain
    pooled = (before + after) / 2
    if_none = Z95 * sqrt(2 * pooled * (1 - pooled))
    if_real = NormalDist().inv_cdf(POWER) * sqrt(before * (1 - before) + after * (1 - after))
    return ceil(((if_none + if_real) / gain) ** 2)


def smallest_gain(chance: float, per_arm: int) -> float | None:
    """The least gain that arms of this size can find, or None if no possible gain would show."""
    gains = [step / STEPS for step in range(1, int((1 - chance) * STEPS) + 1)]
    first = bisect_left(gains, True, key=lambda gain: arm_size(chance, gain) <= per_arm)
    return gains[first] if first < len(gains) else None


def draw_pilot(eligible: Integers, risk: Floats, per_arm: int, seed: int) -> Pilot:
    """People drawn by lot and paired by risk; a coin picks one of each pair for treatment."""
    generator = np.random.default_rng(seed)
    drawn = generator.choice(eligible, 2 * per_arm, replace=False)
    paired = drawn[np.argsort(-risk[drawn], kind="stable")]
    coins = generator.random(per_arm) < 0.5
    return Pilot(paired, np.column_stack([coins, ~coins]).ravel())
