"""An uplift run's held-out predictions, which are never saved with the model."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from ...engine.result import Explanation
from ...evaluation.qini import Ranking
from ...methods.uplift.nuisance import Nuisance


@dataclass(frozen=True, eq=False)
class UpliftEvidence:
    rows: Integers  # each case's position in the table
    groups: Integers
    nuisance: Nuisance
    repeats: Floats  # cross-fits × cases: uplift from models that did not train on the case
    judged: Integers  # the cases on which the ranking was tested
    ranking: Ranking  # of those cases, by models whose errors do not depend on theirs
    explanation: Explanation

    @property
    def uplift(self) -> Floats:
        return np.asarray(self.repeats.mean(axis=0))

    @property
    def held_out(self) -> Nuisance:
        """Of the judged cases."""
        return self.nuisance.take(self.judged)

    @property
    def judged_groups(self) -> Integers:
        return self.groups[self.judged]

    @property
    def by_risk(self) -> Ranking:
        """The judged cases, those least likely to do well if left alone first."""
        return Ranking.of(-self.nuisance.if_untreated[self.judged])
