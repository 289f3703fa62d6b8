"""The columns that are worked out from dates: the time served, and ages."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.values import Value
from ..table import Table
from .columns import MONTHS, dates_in
from .drift import find_drifts
from .standing import Standing
from .timeline import Timeline
from .timing import Timing
from .winding import Pace


class Clocks(Value):
    served: str | None = None  # what the time served is called, if it is known
    ages: dict[str, str] = {}  # what each age is called, and the date from which it counts
    countdowns: dict[str, str] = {}  # likewise for the time left until a planned date

    def __hash__(self) -> int:
        return hash((self.served, *self.sources.items()))

    @classmethod
    def of(cls, table: Table, timing: Timing, timeline: Timeline, names: list[str]) -> Clocks:
        """For those of these columns that are dates known from the start."""
        dates = [name for name in names if table.columns[name].kind == "date"]
        births = [name for name in dates if precedes_the_start(table, name, timeline)]
        planned = [name for name in dates if is_planned(table, name, timeline)]
        served = timing.duration or (timing.start and f"{MONTHS} since {timing.start}")
        if not served and not np.isnan(timeline.standing.served).all():
            served = timing.period
        return cls(
            served=served,
            ages={f"years since {name}": name for name in births},
            countdowns={f"{MONTHS} until {name}": name for name in planned},
        )

    @property
    def sources(self) -> dict[str, str]:
        return self.ages | self.countdowns

    @property
    def paces(self) -> dict[str, Pace]:
        rates = dict.fromkeys(self.ages, 1 / 12) | dict.fromkeys(self.countdowns, -1.0)
        rates |= {self.served: 1} if self.served else {}
        return {name: Pace(rate=rate) for name, rate in rates.items()}

    def read(self, table: Table, standing: Standing) -> pd.DataFrame:
        """As each row's values were recorded. A row that has not begun has served no time."""
        columns: dict[str, Floats] = {
            name: (standing.recorded - dates_in(table, source)) * self.paces[name].rate
            for name, source in self.sources.items()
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


def is_planned(table: Table, name: str, timeline: Timeline) -> bool:
    """Such a date, a maturity say, lies ahead of the open rows at a distance fixed at the start."""
    standing, dates = timeline.standing, dates_in(table, name)
    if timeline.as_of is None or not timeline.is_open.any() or np.isnan(dates).mean() > 0.02:
        return False
    terms = pd.DataFrame({name: dates - standing.recorded + standing.served})
    lies_ahead = (dates > standing.recorded)[timeline.is_open].mean() > 0.8
    return bool(lies_ahead and not find_drifts(terms, timeline))
