"""What the turnover study's grid gives."""

from ..base.values import Value
from ..evaluation.intervals import Estimate
from ..uplift.column_tests import Selection
from ..uplift.qini import QiniCurve
from .recipe import Stage


class UpliftCell(Value):
    stage: Stage
    error: str | None = None
    qini: Estimate = Estimate()
    unadjusted_qini: Estimate = Estimate()
    accuracy: Estimate = Estimate()
    curve: QiniCurve | None = None
    unadjusted_curve: QiniCurve | None = None
    top_decile: list[float] = []
    counts_after: list[int] | None = None


class UpliftGrid(Value):
    cells: list[UpliftCell]
    held_out_rows: int
    training_counts: list[int]
    selection: Selection | None = None
    notes: list[str] = []
