"""An uplift model's place in a comparison."""

from ...engine.comparison import Cell, Comparison
from ...evaluation.qini import QiniCurve
from ...methods.uplift.column_tests import Selection
from .task import UpliftTask


class UpliftCell(Cell):
    task: UpliftTask
    curve: QiniCurve | None = None  # absent where the arms cannot be compared
    unadjusted_curve: QiniCurve | None = None
    top_decile: list[float] = []  # the mean chance of each arm and outcome
    # The rest describe the first fold's training rows.
    selection: Selection | None = None
    counts: list[int] = []
    counts_after: list[int] | None = None


UpliftComparison = Comparison[UpliftCell]
