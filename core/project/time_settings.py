"""The question about time as it stands. Unlike a Timing, it may be incomplete."""

from contextlib import suppress
from datetime import date
from typing import Self

from ..base.errors import UserError
from ..base.reporter import collecting_notes
from ..base.values import Value
from ..data.table import Table
from ..data.target import Target
from ..data.time.asked import Asked
from ..data.time.choice import tenure_column, time_question
from ..data.time.columns import MONTHS, duration_unit, periods_in
from ..data.time.finding import end_columns, panel_columns
from ..data.time.timing import USUAL_HORIZON, Shape, Timing

_NEEDS: dict[Shape, dict[str, str]] = {
    "dates": {"start": "the start date", "end": "the end date"},
    "duration": {"duration": "the duration"},
    "periods": {"id": "the person or loan", "period": "the period"},
}


class TimeSettings(Value):
    shape: Shape | None = None  # None ignores time
    is_chosen: bool = False  # by the user, so that it no longer follows the target
    start: str | None = None
    end: str | None = None
    other_ends: tuple[str, ...] = ()
    duration: str | None = None
    id: str | None = None
    period: str | None = None
    open: tuple[str, ...] = ()
    horizon: float = USUAL_HORIZON
    as_of: date | None = None
    since: date | None = None

    @classmethod
    def of(cls, timing: Value | None, is_chosen: bool = False) -> Self:
        if not isinstance(timing, Timing):
            return cls(is_chosen=is_chosen)
        return cls(shape=timing.shape, is_chosen=is_chosen, **dict(timing))

    @classmethod
    def begun(cls, table: Table, shape: Shape | None) -> Self:
        """With whichever of that shape's columns can be found."""
        found = cls(shape=shape, is_chosen=True)
        if shape == "duration":
            return found.but(duration=tenure_column(table))
        if shape == "dates":
            return found.but(end=next(iter(end_columns(table)), None))
        if shape == "periods" and (pair := panel_columns(table)):
            return found.but(id=pair[0], period=pair[1])
        return found

    @property
    def columns(self) -> dict[str, str | None]:
        return {name: getattr(self, name) for name in ("start", "end", "duration", "id", "period")}

    def unit(self, table: Table) -> str:
        if self.duration:
            return duration_unit(self.duration)[0]
        return periods_in(table, self.period)[1] if self.period else MONTHS

    def timing(self) -> Timing | None:
        if self.shape is None:
            return None
        if lacking := [what for name, what in _NEEDS[self.shape].items() if not self.columns[name]]:
            raise UserError(f"Choose the column for {' and '.join(lacking)}, on the Data page.")
        return Timing(**self.model_dump(exclude={"shape", "is_chosen"}))

    @property
    def scope(self) -> Value | None:
        """What it adds to a question. While it is incomplete, no run answers that."""
        try:
            timing = self.timing()
        except UserError:
            return self
        return timing and timing.but(open=sorted(timing.open))

    def filled_in(
        self, table: Table, target: Target | None, keep_events: bool, fills_columns: bool = False
    ) -> tuple[Target | None, Self]:
        """The target's values and the other settings that go with these columns."""
        asked = Asked(
            target=target.column if target else None,
            events=target.events if target and keep_events else (),
            start=self.start,
            end=self.end,
            duration=self.duration,
            id=self.id,
            period=self.period,
            horizon=None if fills_columns or self.duration else self.horizon,
            as_of=self.as_of,
            since=self.since,
        )
        with suppress(UserError), collecting_notes():
            found = time_question(table, asked) if asked.names_columns else None
            if found and found[1].shape == self.shape:
                filled = self.of(found[1], self.is_chosen)
                return found[0], filled if fills_columns else filled.but(**self.columns)
        return target, self.but(open=(), other_ends=())
