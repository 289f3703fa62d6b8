"""Naming and finding one row of a table."""

from collections.abc import Mapping

import numpy as np

from ..base.arrays import Integers
from ..base.errors import UserError
from .reading.spelling import fold, number_label
from .roles import ColumnRole, id_columns
from .table import Column, Table
from .text import cell_text


def id_column(table: Table, roles: Mapping[str, ColumnRole]) -> str | None:
    return next(iter(id_columns(table, roles)), None)


def key_column(
    table: Table, roles: Mapping[str, ColumnRole], among: Integers | None = None
) -> str | None:
    """An ID that finds one of these rows. One that repeats would always find a person's first."""

    def is_key(column: Column) -> bool:
        if among is None or len(among) == len(table):
            return column.distinct + column.missing == len(table)
        return table.frame[column.name].take(among).dropna().is_unique

    return next((name for name in id_columns(table, roles) if is_key(table.columns[name])), None)


def case_name(table: Table, identifier: str | None, row: int) -> str:
    """What the user would type to find this row: its ID, or else its number counted from 1."""
    if identifier is None:
        return str(row + 1)
    value = table.frame[identifier].iloc[row]
    if table.columns[identifier].kind == "number" and not np.isnan(value):
        return number_label(value)
    return cell_text(value)


def find_case(
    table: Table, identifier: str | None, typed: str, among: Integers | None = None
) -> int:
    rows = _rows_named(table, identifier, typed)
    if among is not None and not len(rows := rows[np.isin(rows, among)]):
        raise UserError(
            f"“{typed.strip()}” is not among the rows that are still open; try another."
        )
    return int(rows[0])


def _rows_named(table: Table, identifier: str | None, typed: str) -> Integers:
    typed = typed.strip()
    if identifier is None:
        digits = typed.replace(",", "")
        if not (digits.isdecimal() and 1 <= int(digits) <= len(table)):
            raise UserError(f"There is no row “{typed}”; give a number from 1 to {len(table):,}.")
        return np.array([int(digits) - 1])
    is_text = table.columns[identifier].kind in ("id", "text")
    names = table.frame[identifier] if is_text else table.labels(identifier).astype("str")
    rows = np.flatnonzero(names == typed)
    if not len(rows):
        rows = np.flatnonzero(names.str.lower() == fold(typed))
    if not len(rows):
        raise UserError(f"No row has {identifier} “{typed}”; check the spelling.")
    return rows
