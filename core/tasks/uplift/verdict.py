"""Whether a ranking by uplift can be trusted."""

from typing import Literal

import numpy as np

from ...base.arrays import Integers
from ...base.values import Value
from ...evaluation.qini import Ranking, qini
from ...methods.uplift.nuisance import Nuisance

OVERLAP = 0.05
MOST_OUTSIDE = 0.25
FEWEST_IN_A_CLASS = 15

Doubt = Literal["too few treated", "too few controls", "too unalike", "no difference"]
DOUBTS: dict[Doubt, str] = {
    "too few treated": "too few of the treated had the rarer outcome",
    "too few controls": "too few of the controls had the rarer outcome",
    "too unalike": "the treated and the controls are too unalike to compare",
    "no difference": "there is no clear sign that people differ in their response",
}


class Verdict(Value):
    doubts: tuple[Doubt, ...]
    outside_overlap: float  # the share of rows that were almost sure of their arm

    @property
    def word(self) -> Literal["supported", "unproven"]:
        return "unproven" if self.doubts else "supported"

    @property
    def comparable(self) -> bool:
        """Whether the arms allow any adjusted figure to be believed."""
        return set(self.doubts) <= {"no difference"}

    @property
    def reason(self) -> str:
        # Where the arms cannot be compared, the lack of a difference says nothing.
        telling = [one for one in self.doubts if self.comparable or one != "no difference"]
        return ", and ".join(DOUBTS[doubt] for doubt in telling)


def judge(nuisance: Nuisance, ranking: Ranking, groups: Integers, randomised: bool) -> Verdict:
    outside = float((np.abs(nuisance.propensity - 0.5) > 0.5 - OVERLAP).mean())
    beats_random = qini(nuisance.doubly_robust_scores(), ranking, groups).above_zero
    survives_clipping = qini(nuisance.doubly_robust_scores(OVERLAP), ranking, groups).above_zero

    def fewest(arm: int) -> int:
        in_arm = nuisance.treated == arm
        return min(len(np.unique(groups[in_arm & (nuisance.good == good)])) for good in (0, 1))

    found: dict[Doubt, bool] = {
        "too few treated": fewest(1) < FEWEST_IN_A_CLASS,
        "too few controls": fewest(0) < FEWEST_IN_A_CLASS,
        "too unalike": not randomised
        and (outside > MOST_OUTSIDE or (beats_random and not survives_clipping)),
        "no difference": not beats_random,
    }
    doubts = tuple(doubt for doubt, holds in found.items() if holds)
    return Verdict(doubts=doubts, outside_overlap=0 if randomised else outside)
