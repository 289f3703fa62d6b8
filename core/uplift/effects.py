"""The forms that a fitted uplift model takes."""

from dataclasses import dataclass

from ..base.arrays import Floats
from ..models.forms import Scorer
from .classes import chances


@dataclass(frozen=True, eq=False)
class FourClass:
    """LGWUM, with each row's own P(T|x) = P(TR|x) + P(TN|x) and P(C|x) likewise:

    ½ [(P(TR|x) − P(TN|x)) / P(T|x) + (P(CN|x) − P(CR|x)) / P(C|x)]

    which comes to the chance of a good outcome if treated less the chance if not.
    """

    scorer: Scorer

    def uplift(self, X: Floats) -> Floats:
        untreated, treated = chances(self.scorer.probabilities(X))
        return treated - untreated


Effect = FourClass
