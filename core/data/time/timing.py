"""Which columns tell the time, and how far ahead to look."""

from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from ...base.errors import UserError
from ...base.values import Value
from ..text import short_number

Shape = Literal["dates", "duration", "periods"]
USUAL_HORIZON = 12.0
OPEN, EVENT, OTHER, LEFT_OUT = 0, 1, 2, -1  # how a row stands; OTHER ended another way


class Timing(Value):
    """Start and end dates, a duration, or a row for each `id` and `period`.

    The target says which exits are the event. Its `open` values are still running, and the rest
    ended another way.
    """

    start: str | None = None
    end: str | None = None
    other_ends: tuple[str, ...] = ()  # dates of other exits, such as a payoff beside a default
    duration: str | None = None
    id: str | None = None
    period: str | None = None
    open: tuple[str, ...] = ()
    horizon: float = Field(default=USUAL_HORIZON, gt=0, allow_inf_nan=False)
    as_of: date | None = None  # None is the file's latest date
    since: date | None = None  # earlier exits are missing; None looks for such a date

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if self.duration and (self.start or self.end or self.period):
            raise UserError("A duration takes the place of dates and periods; give only one kind.")
        if self.duration and (self.as_of or self.since):
            raise UserError("A duration has no calendar, so it takes neither --as-of nor --since.")
        if self.period and not self.id:
            raise UserError("A row per period needs the person's column; name it with --id.")
        if not (self.duration or self.period or (self.start and self.end)):
            raise UserError(
                "The time needs --start with --end, or --duration, or --id with --period."
            )
        if len(set(self.columns)) < len(self.columns):
            raise UserError("One column cannot tell the time in two ways; choose another.")
        return self

    @property
    def shape(self) -> Shape:
        return "periods" if self.period else "duration" if self.duration else "dates"

    @property
    def columns(self) -> list[str]:
        return list(
            filter(
                None, (self.start, self.end, *self.other_ends, self.duration, self.id, self.period)
            )
        )


def span_text(length: float, unit: str) -> str:
    """12 months, 1 year, or 3 units of “stag”. The unit is given in the plural."""
    noun, _, rest = unit.partition(" ")
    return (
        f"{short_number(length)} {noun.removesuffix('s') if length == 1 else noun} {rest}".strip()
    )
