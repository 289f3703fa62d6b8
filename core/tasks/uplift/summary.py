"""An uplift run's held-out figures. They hold no rows."""

from ...engine.result import Summary
from ...evaluation.intervals import Estimate
from ...evaluation.qini import QiniCurve
from ...methods.uplift.column_tests import Selection
from .overlap import Overlap
from .verdict import Verdict


class UpliftSummary(Summary):
    class_counts: list[int]  # the controls' bad and good outcomes, then the treated's
    counts_after: list[int] | None  # once resampled
    randomised: bool  # said to be, and not contradicted by the data
    fidelity: float  # of the imitation behind the importances
    selection: Selection | None
    verdict: Verdict
    overlap: Overlap
    # The adjusted curves and deciles are absent where the arms cannot be compared.
    risk_curve: QiniCurve | None  # of treating the highest risk first
    curve: QiniCurve | None
    unadjusted_curve: QiniCurve
    deciles: list[Estimate]
    top_decile: list[float]  # the mean chance of each arm and outcome
    everyone: list[float]  # the same over all rows

    @property
    def curves(self) -> dict[str, QiniCurve]:
        """The Qini curves to show, by name."""
        if self.curve and self.risk_curve:
            return {"By uplift": self.curve, "By risk": self.risk_curve}
        return {"By uplift, unadjusted": self.unadjusted_curve}
