"""What the user said about time, before the rest is filled in."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Asked:
    """Columns and values as the table spells them. What is None or empty was not said."""

    target: str | None = None
    events: tuple[str, ...] = ()
    other_exits: tuple[str, ...] = ()
    open: tuple[str, ...] = ()
    start: str | None = None
    end: str | None = None
    other_ends: tuple[str, ...] = ()
    duration: str | None = None
    id: str | None = None
    period: str | None = None
    horizon: float | None = None
    as_of: date | None = None
    since: date | None = None

    @property
    def names_columns(self) -> bool:
        return bool(self.start or self.end or self.duration or self.period)
