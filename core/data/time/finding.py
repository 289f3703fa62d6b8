"""Finding the columns that tell the time by their structure. Names only break ties."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from ...base.arrays import Flags, Floats
from ...base.errors import UserError
from ..calendar import is_dated
from ..names import mentions
from ..table import Table
from ..target import MAX_CLASSES, MIN_CLASS_ROWS, labels_of
from .columns import MONTHS, dates_in, ends_in, periods_in
from .panel import Panel

NEARLY_ALL = 0.9
CHILDHOOD = 14 * 12  # months; a date that is always this long before the end is a birth
FEWEST_PEOPLE = 20
MOST_PERIODS = 1_000
_SAMPLED_ROWS = 1_500
_START = r"hire\w*|\w*hired?\w*|start\w*|join\w*|orig\w*|issue\w*|open\w*|entry|disburs\w*"
_END = r"end\w*|exit\w*|\w*term\w*|leav\w*|left|clos\w*|separat\w*|default\w*|churn\w*"


def end_columns(table: Table) -> list[str]:
    """Dates that some rows have and others lack. An end is the last thing to happen to a row."""
    dated = {name: is_dated(table.frame[name]) for name in table.named("date")}
    ends = [name for name, has in dated.items() if MIN_CLASS_ROWS <= has.sum() < len(table)]
    if len(ends) < 2:
        return ends
    months = {name: dates_in(table, name) for name in dated}

    def overtaken(name: str) -> float:
        later = [(other > months[name] + 1)[dated[name]].mean() for other in months.values()]
        return round(float(np.mean(later)), 1)

    return sorted(ends, key=lambda name: (not mentions(name, _END), overtaken(name)))


def start_before(table: Table, later: Floats, taken: Sequence[str | None]) -> str | None:
    """The date that nearly every row has, and that comes before these times, in months."""
    gaps, known = {}, ~np.isnan(later)
    for name in table.named("date"):
        dates = dates_in(table, name)
        both = known & ~np.isnan(dates)
        if name in taken or np.isnan(dates).mean() > 1 - NEARLY_ALL or both.sum() < MIN_CLASS_ROWS:
            continue
        gap = (later - dates)[both]
        # One that keeps close behind the end, as the last review does, stops with it.
        trails = gap.std() < 0.2 * later[both].std() and not mentions(name, _START)
        if (gap >= 0).mean() >= NEARLY_ALL and gap.any() and not trails:
            gaps[name] = np.quantile(gap[gap >= 0], [0.05, 0.5])
    nearest = min((soon for soon, _ in gaps.values()), default=np.inf)
    near = [name for name, (soon, _) in gaps.items() if soon < min(nearest + 24, CHILDHOOD)]
    return max(near, key=lambda name: (mentions(name, _START), gaps[name][1]), default=None)


def ends_for_all(table: Table) -> Iterator[tuple[str, Flags]]:
    """Ends that open rows have too, as the export's day or a planned one, and who has ended."""
    for name in table.named("date"):
        dates = dates_in(table, name)
        if not np.isnan(dates).any() and (start := start_before(table, dates, [name])):
            ended = ends_in(table, name) <= np.inf
            if ended.all():
                ended = dates <= np.nanmax(dates_in(table, start)) + 1
            if 0.05 < ended.mean() < 0.95:
                yield name, ended


def other_ends(table: Table, start: str, end: str) -> tuple[str, ...]:
    """Dates that follow the start, on rows that the end is never on, far more than by chance."""
    has_end, starts, found = is_dated(table.frame[end]), dates_in(table, start), []
    latest = np.nanmax(np.append(starts, dates_in(table, end)))
    for name in end_columns(table):
        dates = dates_in(table, name)
        has = ~np.isnan(dates)
        by_chance, is_past = has.sum() * has_end.mean(), dates <= latest + 3
        is_apart = by_chance >= 10 and (has & has_end).sum() <= 0.05 * by_chance
        # One that all the rest have, such as the next payment's, marks the open rows instead.
        leaves_some = (~has & ~has_end).mean() > 0.02
        if is_apart and leaves_some and ((dates >= starts) & is_past)[has].mean() >= NEARLY_ALL:
            found.append(name)
            has_end = has_end | has
    return tuple(found)


def agrees(is_event: Flags, has_end: Flags) -> bool:
    """Whether the events are among the rows with an end, far more than by chance."""
    by_chance = is_event.mean() * (~has_end).sum()
    strays = (is_event & ~has_end).sum()
    return bool(by_chance >= 3 and strays <= min(0.15 * by_chance, 0.1 * is_event.sum()))


def shares_by_value(table: Table, column: str, flags: Flags) -> dict[str, float]:
    shares = pd.Series(flags).groupby(labels_of(table, column), observed=True).mean()
    return {str(value): float(share) for value, share in shares.items()}


def reason_column(table: Table, has_end: Flags, fewest: int = 2) -> str | None:
    """The column that says how rows ended, with the fewest values if there are several."""
    found = {}
    for name in table.named("category"):
        if table.columns[name].distinct <= MAX_CLASSES:
            shares = shares_by_value(table, name, has_end)
            exits = [value for value, share in shares.items() if share >= NEARLY_ALL]
            is_exit = table.frame[name].isin(exits).to_numpy()
            if (
                len(exits) >= fewest
                and agrees(is_exit, has_end)
                and is_exit[has_end].mean() >= NEARLY_ALL
            ):
                found[name] = len(exits)
    return min(found, key=found.__getitem__, default=None)


def panel_columns(
    table: Table, key: str | None = None, period: str | None = None
) -> tuple[str, str] | None:
    """A key that repeats, and a period that rises by even steps within it."""
    periods = [period] if period else _period_columns(table)
    found = {
        (one, other): merit
        for one in ([key] if key else _key_columns(table))
        for other, merit in _periods_within(table, one, periods)
    }
    return max(found, key=found.__getitem__, default=None)


def panel_end(table: Table, panel: Panel, period: str) -> str | None:
    """A date that some people have, and that falls about where their rows stop."""
    for name in end_columns(table) if panel.unit == MONTHS else ():
        gaps = (dates_in(table, name)[panel.rows] - panel.recorded)[panel.is_last]
        gaps = gaps[~np.isnan(gaps)]
        if name != period and len(gaps) and (abs(gaps) <= panel.step + 1).mean() >= 0.8:
            return name
    return None


def panel_start(table: Table, panel: Panel, taken: Sequence[str | None]) -> str | None:
    if panel.unit != MONTHS:
        return None
    same_person = ~panel.is_first[1:]
    changing = [
        name
        for name in table.named("date")
        if (np.diff(dates_in(table, name)[panel.rows])[same_person] > 0).mean() > 0.01
    ]
    return start_before(
        table, panel.spread(panel.recorded, len(table), np.nan), [*taken, *changing]
    )


def _key_columns(table: Table) -> list[str]:
    return [
        name
        for name, column in table.columns.items()
        if column.kind != "date"
        and FEWEST_PEOPLE <= column.distinct <= len(table) / 1.5
        and column.missing <= (1 - NEARLY_ALL) * len(table)
        and (column.kind != "number" or _is_whole(table, name))
    ]


def _period_columns(table: Table) -> list[str]:
    return [
        name
        for name, column in table.columns.items()
        if column.missing <= (1 - NEARLY_ALL) * len(table)
        and (column.kind == "date" or 2 <= column.distinct <= MOST_PERIODS)
        and (column.kind != "number" or _is_whole(table, name))
        and column.kind in ("date", "number", "category")
    ]


def _is_whole(table: Table, name: str) -> bool:
    return not (table.frame[name].to_numpy()[:500] % 1 > 0).any()


def _periods_within(
    table: Table, key: str, periods: Sequence[str]
) -> Iterator[tuple[str, tuple[float, ...]]]:
    """Judged on a few people's rows, since most pairs of columns fail at once."""
    each = len(table) / table.columns[key].distinct
    periods = [name for name in periods if name != key and table.columns[name].distinct >= each]
    if not periods:
        return
    people = table.frame[key].factorize()[0]
    stride = max(int(people.max() / max(_SAMPLED_ROWS / each, FEWEST_PEOPLE)), 1)
    rows = np.flatnonzero((people >= 0) & (people % stride == 0))
    few = table.take(rows, [key, *periods])
    for name in periods:
        codes = few.frame[name].factorize()[0]
        if len(np.unique(people[rows] * (codes.max() + 2) + codes)) < NEARLY_ALL * len(rows):
            continue
        try:
            times, unit = periods_in(few, name)
        except UserError:
            continue
        panel = Panel.of(few, key, name)
        gaps = np.diff(panel.period_of(panel.recorded))[~panel.is_first[1:]]
        if table.columns[name].kind == "date" and 2 * (gaps == 0).sum() > len(
            gaps
        ):  # weekly, perhaps
            gaps = np.diff(few.frame[name].to_numpy()[panel.rows])[~panel.is_first[1:]]
        usual = np.unique(gaps, return_counts=True)[1].max(initial=0)
        if len(gaps) >= FEWEST_PEOPLE and usual >= NEARLY_ALL * len(gaps):
            # Ages rise evenly too, but people do not share their first or their last.
            shared = max(
                (panel.recorded[panel.is_last] == np.nanmax(times)).mean(),
                (panel.recorded[panel.is_first] == np.nanmin(times)).mean(),
            )
            # A column that is merely fixed for each person is shared by some, or changes.
            alone = 1 - table.frame.duplicated([key, name]).mean()
            own, dated = table.columns[key], table.columns[name].kind == "date"
            as_key = (own.kind == "id", round(alone, 3), -own.distinct)
            yield name, (unit == MONTHS, *as_key, round(shared, 1), dated)
