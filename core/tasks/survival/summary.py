"""A time run's figures. Those that it shares with a risk run are measured on held-out windows."""

from datetime import date

from ...base.values import Value
from ...data.time.timing import span_text
from ...evaluation.intervals import Estimate
from ..risk.summary import RiskSummary


class BackTest(Value):
    """A model that knew only what had happened one horizon ago, against what happened next."""

    start: date | None  # None if the periods are only numbered
    rows: int
    foreseen: Estimate
    events: int
    auc: Estimate

    @property
    def missed(self) -> bool:
        """By more than its interval, and by enough to matter."""
        low, high, value = self.foreseen.low or 0, self.foreseen.high or 0, self.foreseen.value or 0
        return not (low <= self.events <= high or abs(self.events - value) < 0.1 * value)


class TimeSummary(RiskSummary):
    horizon: float
    unit: str  # in the plural
    as_of: date | None
    since: date | None
    events: int
    other_exits: int
    open_rows: int
    forecast: Estimate  # events among the open rows within the horizon
    by_mark: list[Estimate]  # and up to each of the model's marks from the one before
    doubt: float  # the squared relative error of the model's level
    season: list[float]  # what the calendar does to each of those stretches
    mark_doubt: float  # as `doubt`, for one of them
    entry_auc: Estimate  # for each case from when it was first watched, as is the next
    entry_brier: Estimate
    back_test: BackTest | None
    caveats: list[str]  # those of the notes that change the answer

    @property
    def span(self) -> str:
        return span_text(self.horizon, self.unit)
