"""What a filter found out about one column."""

from ...base.values import Value
from ...evaluation.intervals import Estimate


class ColumnTest(Value):
    """A test of whether the action's effect changes with the column."""

    column: str
    score: float | None = None  # the F or likelihood-ratio statistic
    freedom: int = 0  # how many terms were tested
    p_value: float | None = None
    skipped: str | None = None  # why there is no score


class Selection(Value):
    """The columns' tests, strongest first, and how the Qini fared as the weakest were dropped."""

    tests: list[ColumnTest]
    kept: list[str]
    sizes: list[int] = []
    qinis: list[Estimate] = []
