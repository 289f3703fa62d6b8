"""A time to an event, as an outcome."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...base.arrays import Floats, Integers
from ..dataset import Classes
from .timing import EVENT, LEFT_OUT, OPEN

_ARRAYS = ("kind", "entry", "stop", "watched", "recorded")


@dataclass(frozen=True, eq=False)
class Spells:
    """Times count from each case's start or, with a row per period, from the row's own period."""

    kind: Integers  # how it stood at `stop`
    entry: Floats  # from when an exit would have been in the file
    stop: Floats
    watched: Floats  # until when it would have been watched, had it not ended
    recorded: Floats  # when its values were recorded
    grain: float  # the step to which exits were rounded
    on_calendar: bool  # every `watched` is the as-of date
    by_period: bool = False

    def take(self, chosen: Integers) -> Self:
        return replace(self, **{name: getattr(self, name)[chosen] for name in _ARRAYS})

    @property
    def strata(self) -> Classes:
        return Classes(np.where(self.kind == LEFT_OUT, -1, self.kind == EVENT), 2)

    @property
    def leeway(self) -> float:
        """Times that differ by less are the same."""
        return self.grain / 4

    def known_earlier(self, by: float) -> Self:
        """As they stood that long before the as-of date."""
        watched = self.watched - by
        kind = np.where(self.stop > watched + self.leeway, OPEN, self.kind)
        return replace(
            self,
            kind=np.where(watched > self.entry + self.leeway, kind, LEFT_OUT),
            stop=np.minimum(self.stop, watched),
            watched=watched,
        )
