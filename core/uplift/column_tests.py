"""What a filter found out about one column."""

from ..base.values import Value


class ColumnTest(Value):
    """A test of whether the action's effect changes with the column."""

    column: str
    score: float | None = None  # the F or likelihood-ratio statistic
    freedom: int = 0  # how many terms were tested
    p_value: float | None = None
    skipped: str | None = None  # why there is no score
