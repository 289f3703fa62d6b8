"""What each column is for, when the question is about time."""

import numpy as np
import pandas as pd

from ..leakage.single_columns import leaks_of_classes
from ..preparation import as_numbers
from ..roles import ColumnRole, features, suggest_roles
from ..table import Table
from ..target import MAX_VALUES, Target
from .clocks import is_planned, precedes_the_start
from .drift import find_drifts
from .timeline import Timeline
from .timing import EVENT, LEFT_OUT, OPEN, Timing

_TELLS = {
    "start": "It is the start, from which the time served is worked out for each moment.",
    "end": "It says when a row ended.",
    "duration": "It is the time served, which a model takes as it stood at each moment.",
    "period": "It says which period a row is for.",
}
_STOPS = "It stops at the exit, so it would give the time of leaving away."
_DRIFTS = (
    "It changes over time, and leavers' values date from their exit; a file with a "
    "row per period could use it safely."
)
_LATER_DATE = "It is a date that may have been set after the start."
_SAME = 0.995  # a correlation


def time_roles(
    table: Table, target: Target, timing: Timing, timeline: Timeline
) -> dict[str, ColumnRole]:
    roles = suggest_roles(table, None)

    def set_aside(name: str, reason: str, leaks: bool = False) -> None:
        roles[name] = ColumnRole(role="ignored", reason=reason, leaks=leaks)

    for part, reason in _TELLS.items():
        if name := getattr(timing, part):
            set_aside(name, reason)
    for name in timing.other_ends:
        set_aside(name, "It says when a row ended another way.")
    if timing.id:
        roles[timing.id] = ColumnRole(role="id", reason="It says whose row this is.")
    roles[target.column] = ColumnRole(role="target", reason="It says which exits are the event.")

    births, planned = [], []
    for name in filter(features(roles).__contains__, table.named("date")):
        if precedes_the_start(table, name, timeline):
            reason = "It precedes the start, so an age is worked out from it for each moment."
            roles[name] = ColumnRole(role="feature", reason=reason)
            births.append(name)
        elif is_planned(table, name, timeline):
            reason = "It was planned from the start, so the time left is worked out from it."
            roles[name] = ColumnRole(role="feature", reason=reason)
            planned.append(name)
        else:
            set_aside(name, _LATER_DATE)

    def others() -> list[str]:
        return [name for name in features(roles) if name not in (*births, *planned)]

    kind = timeline.spells.kind
    if timing.period:  # an exit's own row is not learnt from
        rows = np.flatnonzero(kind != LEFT_OUT)
        for name in others():
            if (
                table.columns[name].distinct <= MAX_VALUES
                and table.frame[name].take(rows).nunique(dropna=False) == 1
            ):
                set_aside(name, "It has only one value until a row ends.")
    for ended, name_of in ((kind == EVENT, "the event"), (kind > OPEN, "ended")):
        classes = np.where(kind == LEFT_OUT, -1, ended)
        leaks = leaks_of_classes(table, classes, target.column, ("the rest", name_of), others())
        for name, evidence in leaks.items():
            set_aside(name, f"It gives the answer away: {evidence}.", leaks=True)
    for name, original in _repeats_of_time(table, timing, timeline, others(), births).items():
        set_aside(name, f"It repeats what is worked out from “{original}”.")
    for name, drift in find_drifts(table.frame[others()], timeline).items():
        if drift.pace is None:
            set_aside(name, _STOPS if drift.stops else _DRIFTS)
    return roles


def _repeats_of_time(
    table: Table, timing: Timing, timeline: Timeline, names: list[str], births: list[str]
) -> dict[str, str]:
    """Numbers that are a date over again, or an age or tenure as of the exit or of today."""
    rows = np.flatnonzero(timeline.spells.kind != LEFT_OUT)
    rows = rows[:: len(rows) // 5_000 + 1]
    recorded, times = timeline.standing.recorded[rows], {}
    for name in filter(None, (*births, timing.start)):
        days = as_numbers(table.frame[name].take(rows)) / 30.44
        times[name] = [days, recorded - days]
    if timing.period:
        times[timing.period] = [recorded]
    found = {}
    for name in filter(names.__contains__, table.named("number")):
        values = table.frame[name].take(rows).reset_index(drop=True)
        for original, clocks in times.items():
            # Whole years are a coarse copy, so the bar allows for their rounding.
            rounding = 1 / 12 / max(values.var(), 1) * (values.dropna() % 1 == 0).all()
            with np.errstate(all="ignore"):
                alike = max(abs(values.corr(pd.Series(clock))) for clock in clocks)
            if alike > _SAME - rounding:
                found[name] = original
    return found
