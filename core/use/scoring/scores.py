"""Scoring a new file with a fitted model."""

import pandas as pd

from ...base.errors import UserError, counted, quoted
from ...base.reporter import note
from ...data.preparation import CategoryPlan
from ...data.reading.cells import Source
from ...data.reading.read import read_table
from ...data.reading.spelling import fold
from ...data.settings import Kind, ReadSettings, merged_codes
from ...data.table import Table
from ...engine.result import Reasons, Result
from .conforming import as_in_training


def read_for_scoring(
    result: Result, source: Source, name: str, settings: ReadSettings | None = None
) -> Table:
    """The file with the model's columns read as they were in training, whatever its dialect."""
    expected: dict[str, Kind] = {plan.name: plan.kind for plan in result.model.plans}
    settings, trained = settings or ReadSettings(), result.recipe.read.missing_codes
    needed = {column: codes for column, codes in trained.items() if column in expected}
    codes = merged_codes(needed, settings.missing_codes)
    table = read_table(source, name, settings.but(missing_codes=codes), expected)
    if absent := [name for name in expected if name not in table.columns]:
        raise UserError(
            f"“{name}” lacks {quoted(absent, limit=20)}, which the model needs; "
            "add what is missing, with blanks where a value is not known."
        )
    return as_in_training(table, result)


def scores(result: Result, table: Table, which: Reasons = "none") -> pd.DataFrame:
    """The columns that scoring adds, one row for each of the table's."""
    for text in table.notes:
        note(text)
    note_surprises(result, table)
    return result.predictions(table.frame, which)


def note_surprises(result: Result, table: Table) -> None:
    """Say where the file holds what training never did."""
    for plan in result.model.plans:
        column = table.frame[plan.name]
        if not plan.blanks and (blanks := int(column.isna().sum())):
            note(
                f"“{plan.name}” is blank in {counted(blanks, 'row')} but never was in training; "
                "an ordinary value stands in."
            )
        if isinstance(plan, CategoryPlan) and plan.levels:
            known = {fold(level) for level in plan.levels}
            if unseen := [level for level in column.dropna().unique() if fold(level) not in known]:
                stand_in = (
                    "they count as one pool of rare values"
                    if plan.pooled
                    else f"the commonest value, “{plan.levels[0]}”, stands in"
                )
                note(
                    f"In “{plan.name}”, training rarely or never saw {quoted(unseen)}; {stand_in}."
                )
