"""From `train`'s keywords to a task: about time where the file or the user calls for it."""

import math
from datetime import date, datetime
from typing import Any, Literal

from ..core.base.errors import UserError
from ..core.base.reporter import note
from ..core.data.table import Table
from ..core.data.target_choice import level_of, resolve_target
from ..core.data.time.asked import Asked
from ..core.data.time.choice import time_question
from ..core.data.time.timing import Timing
from ..core.engine.pipeline import Pipeline
from ..core.tasks.risk.task import RiskTask
from ..core.tasks.survival.task import TimeTask
from .arguments import column_name, texts

Horizon = float | Literal["none"] | None
Day = str | date | None


def risk_task(
    table: Table,
    pipeline: Pipeline,
    columns: dict[str, Any],
    values: dict[str, Any],
    horizon: Horizon,
    days: dict[str, Day],
) -> RiskTask:
    """`columns`, `values` and `days` are keyed by the fields of `Asked`."""
    named = {key: table.column(column_name(one)) for key, one in columns.items() if one is not None}
    target, typed = named.get("target"), {key: texts(one) for key, one in values.items()}
    if str(horizon).lower() == "none" and horizon is not None:
        target = target or named.get("end")
    else:
        if target is None and any(typed.values()):
            raise UserError("--event, --non-event and --open need their column; give --target.")
        levels = {
            key: tuple(level_of(table, target or "", v) for v in one) for key, one in typed.items()
        }
        dates = {key: as_day(one) for key, one in days.items()}
        asked = Asked(**named, **levels, **dates, horizon=_length(horizon))  # type: ignore[arg-type]
        if found := time_question(table, asked):
            if not asked.names_columns:
                note(
                    f"{_found(found[1])}, so the question is about time; --horizon none ignores it."
                )
            return TimeTask(target=found[0], timing=found[1], pipeline=pipeline)
        if asked.open or asked.horizon or asked.as_of or asked.since:
            raise UserError(
                "No columns were found that tell the time; give --start with --end, or "
                "--duration, or --id with --period."
            )
    if target is None:
        raise UserError("Name the column to predict with --target.")
    others = typed["other_exits"] and [*typed["other_exits"], *typed["open"]]
    return RiskTask(
        target=resolve_target(table, target, typed["events"], others), pipeline=pipeline
    )


def as_day(day: Day) -> date | None:
    if day is None or isinstance(day, date):
        return day.date() if isinstance(day, datetime) else day
    try:
        return datetime.fromisoformat(str(day)).date()
    except ValueError:
        raise UserError(f"“{day}” is not a date; write it as year-month-day: 2026-12-31.") from None


def _length(horizon: Any) -> float | None:
    try:
        if horizon is None or 0 < float(horizon) < math.inf:
            return horizon and float(horizon)
    except ValueError:
        pass
    raise UserError(f"The horizon cannot be “{horizon}”; give a number above zero, or “none”.")


def _found(timing: Timing) -> str:
    if timing.period:
        return f"There is a row for each “{timing.id}” and “{timing.period}”"
    return f"Rows run from “{timing.start}” to “{timing.end}”"
