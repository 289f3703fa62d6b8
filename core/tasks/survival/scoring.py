"""The rows of a file that a time model can score, as they stand now."""

from datetime import date
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...base.errors import UserError, counted
from ...base.reporter import note
from ...data.calendar import day_at, month_at
from ...data.settings import Kind
from ...data.table import Table
from ...data.time.columns import UNSAID
from ...data.time.panel import standing_by_periods
from ...data.time.standing import Standing, latest_so_far, standing_by_dates, standing_by_duration
from ...data.time.timing import OPEN
from .model import TimeModel
from .task import TimeTask

if TYPE_CHECKING:
    from .result import TimeResult


def needed_columns(model: TimeModel) -> dict[str, Kind]:
    clocks, needed = model.clocks, dict[str, Kind]()
    for plan in model.plans:
        if plan.name in clocks.sources:
            needed[clocks.sources[plan.name]] = "date"
        elif plan.name != clocks.served:
            needed[plan.name] = plan.kind
    return needed


def time_columns(task: TimeTask) -> dict[str, Kind]:
    """A file may lack these. Where it has them, even blank, they are read so."""
    timing = task.timing
    kinds: dict[str | None, Kind] = {
        timing.start: "date",
        timing.end: "date",
        timing.duration: "number",
    }
    kinds |= dict.fromkeys(timing.other_ends, "date")
    return {name: kind for name, kind in kinds.items() if name}


def open_cases(result: TimeResult, table: Table, as_of: date | None) -> pd.DataFrame:
    """Indexed by their positions in the table."""
    standing, clocks = _standing(result, table, as_of), result.model.clocks
    is_open = np.isin(standing.state, (OPEN, UNSAID))
    if ended := int((standing.state > OPEN).sum()):
        note(f"{counted(ended, 'row')} had ended, and so got no risk.")
    if clocks.served and (new := int((is_open & np.isnan(standing.served)).sum())):
        note(f"{counted(new, 'row')} had no time served, and counted as new from the first day.")
    read = clocks.read(table, standing)
    read = read.round(dict.fromkeys(read.columns.difference(table.frame.columns), 1))
    return table.frame.assign(**{name: read[name] for name in read.columns})[is_open]


def _standing(result: TimeResult, table: Table, day: date | None) -> Standing:
    timing, target, summary = result.task.timing, result.task.target, result.summary
    said = f"Each risk is the chance of the event in the {summary.span} after"
    if day and summary.as_of is None:
        raise UserError("This model has no calendar, so it takes no --as-of.")
    if timing.shape == "duration":
        note(f"{said} the time that the row has served.")
        return standing_by_duration(table, target, timing)
    as_of = month_at(known) if (known := day or summary.as_of) else np.nan
    if timing.shape == "periods":
        note(f"{said} the row's own period.")
        return standing_by_periods(table, target, timing, as_of)
    if not day and table.digest != summary.data_digest:
        as_of = float(np.fmax(as_of, latest_so_far(table, target, timing)))
    note(f"{said} {day_at(as_of)}, the as-of date.")
    return standing_by_dates(table, target, timing, as_of)
