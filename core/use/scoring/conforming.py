"""A file to be scored may write the same values differently; training shows what they mean."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...base.errors import quoted
from ...base.reporter import note
from ...data.preparation import CategoryPlan, NumberPlan
from ...data.reading.spelling import NO_WORDS, YES_WORDS, fold
from ...data.settings import SettingNeededError
from ...data.table import Table
from ...engine.result import Result, Summary

LARGEST_FRACTION = 1.5  # that nine rows in ten stay under
FEW_ROWS = 20
_TRUTHS = dict.fromkeys(YES_WORDS, "1") | dict.fromkeys(NO_WORDS, "0")


def as_in_training(table: Table, result: Result) -> Table:
    needed = result.needed_columns()
    table, respelt = _on_training_scale(table, result.summary, needed), {}
    for plan in (plan for plan in result.model.plans if plan.name in needed):
        column = table.frame[plan.name]
        if isinstance(plan, CategoryPlan):
            respelt[plan.name] = _in_training_spelling(column, plan)
        elif plan.kind == "number" and table.columns[plan.name].is_guessed:
            _check_decimal_mark(column, plan)
    return replace(table, frame=table.frame.assign(**respelt))


def _in_training_spelling(column: pd.Series[str], plan: CategoryPlan) -> pd.Series[Any]:
    """A spreadsheet saves 01 as 1, and another system writes Yes as TRUE."""

    def meaning(level: str) -> str:
        return _TRUTHS.get(fold(level), re.sub(r"^0+(?=\d+$)", "", fold(level)))

    known = {meaning(level): level for level in plan.levels}
    exact = set(map(fold, plan.levels))
    unknown = [level for level in column.cat.categories if fold(level) not in exact]
    # Only if the meanings are distinct, and each has its match: a grade F is not False.
    matches = {level: known[meaning(level)] for level in unknown if meaning(level) in known}
    words = [level for level in (*matches, *matches.values()) if fold(level) in _TRUTHS]
    if not matches or len(known) < len(plan.levels) or (words and known.keys() != {"0", "1"}):
        return column
    note(f"In “{plan.name}”, {quoted(matches)} counted as training's {quoted(matches.values())}.")
    return column.astype("str").replace(matches).astype("category")


def _check_decimal_mark(column: pd.Series[float], plan: NumberPlan) -> None:
    """The other mark would make the values a thousand times larger or smaller."""
    ratio = (middle := column.abs().median()) / (abs(plan.median) + plan.spread)
    if 2 < abs(np.log10(ratio or 1)) < 4 and not (ratio > 1 and middle <= plan.high):
        raise SettingNeededError(
            f"“{plan.name}” reads as about {middle:,.6g}, where training had about "
            f"{plan.median:,.6g}; choose the decimal mark.",
            "decimal",
        )


def _on_training_scale(table: Table, summary: Summary, names: Collection[str]) -> Table:
    """13.5% is 0.135 if the other file has no % signs, and numbers small enough to be shares."""
    rescaled = {}
    for name, spread in summary.spreads.items():
        if name not in names:
            continue
        is_signed = table.columns[name].is_percentage
        if is_signed == (name in summary.percentages) or not spread.edges:
            continue
        values = table.frame[name]
        old, new = np.abs(spread.edges).max(), values.abs().quantile(0.9)
        plain, signed = (old, new) if is_signed else (new, old)
        # A few rows may all be low by chance, so their size is no evidence.
        is_far = signed > 10 * plain or (is_signed and values.count() < FEW_ROWS)
        if 0 < plain <= LARGEST_FRACTION and is_far:
            rescaled[name] = (values / 100 if is_signed else values * 100).round(12)
            example = "13.5% counts as 0.135" if is_signed else "0.135 counts as 13.5%"
            note(f"In “{name}”, {example}, to match the training file.")
    as_read = {name: table.frame[name] for name in rescaled}
    return replace(table, frame=table.frame.assign(**rescaled), rescaled=as_read)
