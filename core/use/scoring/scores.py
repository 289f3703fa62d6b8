"""Scoring a new file with a fitted model."""

import pandas as pd

from ...base.errors import UserError, counted, quoted
from ...base.reporter import note
from ...data.preparation import CategoryPlan
from ...data.reading.cells import Source
from ...data.reading.read import read_table
from ...data.reading.spelling import fold
from ...data.settings import ReadSettings, merged_codes
from ...data.table import Table
from ...engine.result import Reasons, Result
from .conforming import as_in_training


def read_for_scoring(
    result: Result, source: Source, name: str, settings: ReadSettings | None = None
) -> Table:
    """The file with the model's columns read as they were in training, whatever its dialect."""
    required = result.needed_columns()
    expected = result.optional_columns() | required
    settings, trained = settings or ReadSettings(), result.recipe.read.missing_codes
    needed = {column: codes for column, codes in trained.items() if column in expected}
    codes = merged_codes(needed, settings.missing_codes)
    table = read_table(source, name, settings.but(missing_codes=codes), expected)
    if absent := [name for name in required if name not in table.columns]:
        raise UserError(
            f"“{name}” lacks {quoted(absent, limit=20)}, which the model needs; "
            "add what is missing, with blanks where a value is not known."
        )
    return as_in_training(table, result)


def scores(result: Result, table: Table, which: Reasons = "none") -> pd.DataFrame:
    """The columns that scoring adds, one row for each of the table's."""
    return scores_of(result, table, result.cases(table), which)


def scores_of(result: Result, table: Table, cases: pd.DataFrame, which: Reasons) -> pd.DataFrame:
    """They are blank for a row that is not among the cases."""
    for text in table.notes:
        note(text)
    note_surprises(result, cases)
    if len(cases) == len(table):
        return result.predictions(cases, which)
    # With no cases, one blank row gives the columns' names.
    numbered = cases.reset_index(drop=True).reindex(range(max(len(cases), 1)))
    added = result.predictions(numbered, which).head(len(cases)).set_axis(cases.index)
    whole = dict.fromkeys(added.select_dtypes("integer"), "Int64")
    return added.astype(whole).reindex(table.frame.index)


def note_surprises(result: Result, cases: pd.DataFrame) -> None:
    """Say where the file holds what training never did."""
    for plan in result.model.plans:
        column = cases[plan.name]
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
