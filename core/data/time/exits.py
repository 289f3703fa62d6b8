"""Which of the target's values are the event, which are other exits, and which still run."""

from collections.abc import Sequence

import numpy as np

from ...base.errors import UserError, quoted
from ...base.reporter import note
from ..names import mentions
from ..table import Table
from ..target import (
    HAS_A_DATE,
    NO_DATE,
    Target,
    count_values,
    is_partly_dated,
    labels_of,
)
from ..target_choice import adverse_among, suggest_values
from . import finding
from .asked import Asked
from .columns import dates_in, ends_in
from .panel import Panel

_RUNNING = r"active|current|open|running|employed|ongoing|alive|censored|still|in service"


def exits_in_panel(table: Table, column: str, panel: Panel) -> list[str]:
    """The values after which a person's rows seldom take another."""
    labels = labels_of(table, column)
    codes = labels.cat.codes.to_numpy()[panel.rows] + 1  # 0 is a blank
    size, goes_on = len(labels.cat.categories) + 1, ~panel.is_last
    changes = np.bincount(codes[goes_on & (codes != np.roll(codes, -1))], minlength=size)
    lasts = np.bincount(codes[panel.is_last], minlength=size)
    is_exit = (changes <= 0.1 * lasts) & (lasts > 0)
    is_exit[np.bincount(codes[goes_on], minlength=size).argmax()] = False
    return [str(value) for value in labels.cat.categories[is_exit[1:]]]


def read_values(table: Table, asked: Asked) -> tuple[Target, tuple[str, ...]]:
    """The target, and those of its values that are still running."""
    assert asked.target is not None
    column = asked.target
    if column == asked.end:
        return Target(column=column, events=(HAS_A_DATE,), non_events=(NO_DATE,)), (NO_DATE,)
    values = list(count_values(table, column))
    exits = _seen_to_end(table, asked, values)
    events = asked.events or _events(table, asked, values, exits)
    rest = [value for value in values if value not in events]
    unsaid = [value for value in rest if value not in asked.other_exits]
    running = asked.open or _running(table, asked, unsaid, exits)
    if exits is not None and not asked.period:
        undated = [value for value in asked.other_exits if value not in exits]
        if undated and running:
            raise UserError(
                f"Rows where “{column}” is {quoted(undated, last='or')} have no date in "
                f"“{asked.end}”; fill it in for every exit, or use --horizon none."
            )
        running = running or undated  # the only value without an end, as a 0 beside a 1 is
    if others := [value for value in rest if value not in running]:
        note(f"In “{column}”, {quoted(others)} ended another way, which rules the event out.")
    return Target(column=column, events=events, non_events=tuple(rest)), tuple(running)


def _events(
    table: Table, asked: Asked, values: list[str], exits: list[str] | None
) -> tuple[str, ...]:
    assert asked.target is not None
    if exits is None:
        exits = [value for value in values if not (_is_running(value) or value == "0")]
        if len(values) == len(exits) == 2 and not asked.open:
            exits = list(suggest_values(table, asked.target).events)
    elif asked.end and not asked.period:  # a plain 0 may cover open rows and other exits alike
        has_end = ~np.isnan(ends_in(table, asked.end))
        shares = finding.shares_by_value(table, asked.target, has_end)
        exits = [value for value in exits if shares[value] >= 0.5]
    events = adverse_among([one for one in exits if one not in (*asked.open, *asked.other_exits)])
    note(f"In “{asked.target}”, the event is taken to be {quoted(events, last='or')}; see --event.")
    return tuple(events)


def _seen_to_end(table: Table, asked: Asked, values: Sequence[str]) -> list[str] | None:
    """The values of the target that rows end with, if the file's structure shows it."""
    assert asked.target is not None
    if asked.id and asked.period:
        return exits_in_panel(table, asked.target, Panel.of(table, asked.id, asked.period))
    has_end = ends_in(table, asked.end, *asked.other_ends) >= dates_in(table, asked.start)
    if asked.end and not is_partly_dated(table, asked.end):
        has_end &= dict(finding.ends_for_all(table)).get(asked.end, True)
    if asked.duration or has_end.mean() > 0.99:
        return None
    shares = finding.shares_by_value(table, asked.target, has_end)
    # Some of the planned ends of open rows are near enough to look past.
    least = 0 if is_partly_dated(table, asked.end or "") else 0.2
    return [value for value in values if shares[value] > least and not _is_running(value)]


def _running(table: Table, asked: Asked, unsaid: list[str], exits: list[str] | None) -> list[str]:
    assert asked.target is not None
    if exits is not None:
        return [value for value in unsaid if value not in exits]
    named = [value for value in unsaid if _is_running(value) or value == "0"]
    if table.columns[asked.target].missing and not named and len(unsaid) > 1:
        return []  # a column of reasons, blank for those who are still there
    if named or len(unsaid) <= 1 or asked.other_exits:
        running = unsaid if asked.other_exits else named or unsaid
        said = f"{quoted(running)} was taken as" if running else "no value was taken as"
        note(f"In “{asked.target}”, {said} still running; use --open to change that.")
        return running
    raise UserError(
        f"“{asked.target}” has several other values ({quoted(unsaid)}); say which are still "
        "running with --open."
    )


def _is_running(value: str) -> bool:
    return mentions(value, _RUNNING) and not mentions(value, "no|not|non")
