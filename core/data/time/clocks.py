"""The columns that are worked out from dates: the time served, and ages."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.values import Value
from ..table import Table
from .columns import MONTHS, dates_in
from .standing import Standing
from .timeline import Timeline
from .timing import Timing
from .winding import Pace

_AGE = Pace(rate=1 / 12)


class Clocks(Value):
    served: str | None = None  # what the time served is called, if it is known
    ages: dict[str, str] = {}  # what each age is called, and the date from which it counts

    def __hash__(self) -> int:
        return hash((self.served, *self.ages.items()))

    @classmethod
    def of(cls, timing: Timing, timeline: Timeline, births: list[str]) -> Clocks:
        served = timing.duration or (timing.start and f"{MONTHS} since {timing.start}")
        if not served and not np.isnan(timeline.standing.served).all():
            served = timing.period
        return cls(served=served, ages={f"years since {name}": name for name in births})

    @property
    def paces(self) -> dict[str, Pace]:
        return dict.fromkeys(self.ages, _AGE) | ({self.served: Pace(rate=1)} if self.served else {})

    def read(self, table: Table, standing: Standing) -> pd.DataFrame:
        """As each row's values were recorded. A row that has not begun has served no time."""
        columns: dict[str, Floats] = {
            name: (standing.recorded - dates_in(table, birth)) / 12
            for name, birth in self.ages.items()
        }
        if self.served:
            columns[self.served] = np.nan_to_num(standing.served)
        return pd.DataFrame(columns, index=table.frame.index)


def precedes_the_start(table: Table, name: str, timeline: Timeline) -> bool:
    """Such a date, a birth say, was known from the first day, and gives an age."""
    standing, dates = timeline.standing, dates_in(table, name)
    start = standing.recorded - np.nan_to_num(standing.served)
    if timeline.as_of is None or not (known := timeline.is_first & ~np.isnan(dates)).any():
        return False
    gaps = (start - dates)[known]
    # One that is only a little earlier, as an application is, would repeat the time served.
    return bool((gaps > 0).mean() >= 0.98 and np.median(gaps) > 12)
