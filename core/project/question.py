"""What a result is an answer to: one reading of one file, and what is asked of it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from ..base.errors import UserError, counted, quoted
from ..base.values import Value
from ..data.reading.cells import Source
from ..data.reading.read import read_table
from ..data.settings import ReadSettings
from ..data.table import Table
from ..data.target import MIN_ROWS, Target, count_values
from ..data.target_choice import suggest_values
from ..data.time.timing import Timing

MOST_LOST = 0.2  # the share of rows that a change of kind may turn blank


class Reading(Value):
    """Tables with equal readings hold equal values, whether a setting was chosen or found."""

    digest: str
    settings: ReadSettings

    @classmethod
    def of(cls, table: Table) -> Self:
        kinds = {name: column.kind for name, column in table.columns.items()}
        settings = table.found.but(kinds=kinds, missing_codes=table.settings.missing_codes)
        return cls(digest=table.digest, settings=settings)


class Question(Value):
    reading: Reading
    answers: tuple[Target | None, ...]  # the target, or the outcome and the treatment
    scope: Value | None = None  # the task's

    @classmethod
    def of(
        cls, reading: Reading, answers: Iterable[Target | None], scope: Value | None = None
    ) -> Self:
        """The order in which values were ticked is no part of the question."""
        return cls(
            reading=reading,
            scope=scope,
            answers=tuple(
                one and one.but(events=sorted(one.events), non_events=sorted(one.non_events))
                for one in answers
            ),
        )

    def describe(self) -> str:
        within = (
            f", with a horizon of {self.scope.horizon:g}" if isinstance(self.scope, Timing) else ""
        )
        return (
            ", given ".join(
                f"{one.column} = {quoted(one.events, last='or')}" if one.events else one.column
                for one in self.answers
                if one
            )
            + within
        )


def read_usable(source: Source, name: str, settings: ReadSettings) -> Table:
    table = read_table(source, name, settings)
    if len(table) < MIN_ROWS:
        raise UserError(
            f"The table has only {counted(len(table), 'row')}; use one with at least {MIN_ROWS}."
        )
    return table


def read_again(table: Table, settings: ReadSettings) -> Table:
    again = read_usable(table.source, table.name, settings)
    for name in settings.kinds.keys() & again.columns.keys() & table.columns.keys():
        before, after = table.columns[name], again.columns[name]
        lost = after.missing - before.missing
        if after.kind != before.kind and lost > MOST_LOST * len(again):
            raise UserError(
                f"As a {after.kind}, “{name}” would lose {counted(lost, 'value')}; "
                "choose another kind."
            )
    return again


def settled(table: Table, target: Target) -> Target:
    """Classes that the table has lost are dropped, and the last two become event and non-event."""
    if not target.classes:
        return target
    present = count_values(table, target.column, target.cuts)
    left = tuple(value for value in target.classes if value in present)
    if len(left) > 2:
        return target.but(classes=left)
    if len(left) < 2 or target.cuts:
        return target.but(classes=(), non_events=left)
    rows = table.labels(target.column).isin(left)
    return suggest_values(
        replace(table, frame=table.frame.loc[rows, [target.column]]), target.column
    )


def can_ask(table: Table, target: Target) -> bool:
    """Whether the table has the column, with rows of every class."""
    if target.column not in table.columns:
        return False
    if target.cuts and table.columns[target.column].kind != "number":
        return False
    present = count_values(table, target.column, target.cuts)
    return all(not present.keys().isdisjoint(values) for values in target.groups if values)
