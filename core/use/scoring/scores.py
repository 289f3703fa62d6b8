"""Scoring a new file with a fitted model."""

from typing import Literal

import numpy as np
import pandas as pd

from ...base.errors import UserError, counted, duration, quoted
from ...base.reporter import announce, note
from ...data.preparation import CategoryPlan
from ...data.reading.read import read_table
from ...data.reading.spelling import fold
from ...data.settings import Kind, ReadSettings, merged_codes
from ...data.table import Table
from ...engine.result import Result, RiskResult, UpliftResult
from ...evaluation.thresholds import decide
from ...tasks.risk.points import card_of, card_scores
from ...tasks.risk.reasons import expected_seconds, reasons
from ...tasks.uplift.targeting.valuation import KINDS, kinds_of
from .conforming import as_in_training

# "quick" means for flagged rows, unless that would take long.
Reasons = Literal["quick", "flagged", "all", "none"]
QUICK_SECONDS = 15
FLAGGED, PASSED = "flagged", "not flagged"


def read_for_scoring(
    result: Result, source: bytes, name: str, settings: ReadSettings | None = None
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
    _note_surprises(result, table)
    if isinstance(result, UpliftResult):
        uplift, risk = result.model.uplift(table.frame), result.model.risk(table.frame)
        kinds = np.array(KINDS)[kinds_of(uplift, risk)]
        return pd.DataFrame({"uplift": uplift, "risk if untreated": risk, "kind": kinds})
    added = _risks(result, table)
    if buckets := result.model.buckets:
        added["bucket"] = buckets.added_to(table.frame)[buckets.column].to_numpy()
    if card_of(result.model):
        added["score"] = card_scores(result.model, table.frame)
    return added if which == "none" else added.join(_reasons(result, table, added, which))


def beside_typed(table: Table, added: pd.DataFrame) -> pd.DataFrame:
    """Every input row with its cells as typed, then the added columns."""
    typed = table.typed()
    names = [f"{name} (input)" if name in added.columns else name for name in typed.columns]
    return pd.concat([typed.set_axis(names, axis="columns"), added], axis="columns")


def _risks(result: RiskResult, table: Table) -> pd.DataFrame:
    probabilities = result.model.probabilities(table.frame)
    decisions = decide(probabilities, result.model.threshold)
    classes = result.summary.classes
    if len(classes) == 2:
        decision = np.where(decisions, FLAGGED, PASSED)
        return pd.DataFrame({"risk": probabilities[:, 1], "decision": decision})
    added = pd.DataFrame(probabilities, columns=[f"probability of {name}" for name in classes])
    return added.assign(predicted=np.array(classes)[decisions])


def _reasons(result: RiskResult, table: Table, added: pd.DataFrame, which: Reasons) -> pd.DataFrame:
    rows = (
        table.frame
        if which == "all" or "decision" not in added
        else table.frame[added["decision"] == FLAGGED]
    )
    seconds = expected_seconds(result.model, len(rows))
    doing = f"Finding reasons for {counted(len(rows), 'row')} takes {duration(seconds)}"
    if which == "quick" and seconds > QUICK_SECONDS:
        note(
            f"{doing}, so none are given; ask for them with --reasons flagged, or in the app "
            "under Reasons."
        )
        return pd.DataFrame(index=added.index)
    if surrogate := result.model.classifier.surrogate:
        note(f"The reasons are approximate. {surrogate.describe()}")
    announce(f"{doing}.")
    return reasons(result.model, rows, "Finding reasons")


def _note_surprises(result: Result, table: Table) -> None:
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
