"""A new file with its scores, and how it compares with the training rows."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.errors import UserError, counted, quoted
from ...base.reporter import collecting_notes, note, progress
from ...data.reading.spelling import fold
from ...data.settings import ReadSettings
from ...data.table import Table
from ...data.target import class_of_rows
from ...engine.result import Result, RiskResult
from ...evaluation.drift import FEWEST_ROWS, SHIFTED
from ...evaluation.intervals import Bootstrap, Estimate
from ...evaluation.metrics import Predictions, estimates, measure
from ...evaluation.thresholds import decide
from ...present.exports import csv_download, excel_bytes
from .scores import Reasons, beside_typed, read_for_scoring, scores

ROWS_SHOWN = 10
SCORE = "(the score)"


@dataclass(frozen=True, eq=False)
class Checks:
    drift: dict[str, float]  # PSI, the score's first and then the largest
    metrics: dict[str, Estimate]  # empty unless the file has outcomes


@dataclass(frozen=True, eq=False)
class ScoredFile:
    name: str
    rows: int
    content: bytes
    suffix: str
    first_rows: pd.DataFrame
    checks: Checks
    notes: list[str]

    @classmethod
    def of(
        cls,
        result: Result,
        source: bytes,
        name: str,
        settings: ReadSettings,
        which: Reasons,
        suffix: str,
    ) -> "ScoredFile":
        with collecting_notes() as notes:
            table, added, checks = score_file(result, source, name, settings, which)
        content = (
            workbook_of(table, added)
            if suffix == ".xlsx"
            else csv_download(beside_typed(table, added), table.found.decimal)
        )
        inputs = table.frame.head(ROWS_SHOWN).drop(columns=added.columns, errors="ignore")
        return cls(
            name, len(table), content, suffix, added.head(ROWS_SHOWN).join(inputs), checks, notes
        )


def score_file(
    result: Result, source: bytes, name: str, settings: ReadSettings, which: Reasons
) -> tuple[Table, pd.DataFrame, Checks]:
    """The file's table, the columns that scoring adds, and how it compares with training."""
    progress(0.1, "Reading the file")
    table = read_for_scoring(result, source, name, settings)
    progress(0.3, "Scoring")
    added = scores(result, table, which)
    checks = _checks(result, table, added)
    progress(0.8, "Writing the scores")
    return table, added, checks


def workbook_of(table: Table, added: pd.DataFrame) -> bytes:
    """Cells that were typed as plain numbers are numbers; IDs and all else stay as typed."""
    frame = beside_typed(table, added)
    for position, (name, column) in enumerate(table.columns.items()):
        if column.kind == "number":
            typed, values = frame.iloc[:, position], table.rescaled.get(name, table.frame[name])
            plain = values.notna() & typed.str.fullmatch(
                r" *[-+]?[\d.,]+(?:[eE][-+]?\d+)? *", na=False
            )
            frame.isetitem(position, typed.astype(object).mask(plain, values).to_numpy())
    return excel_bytes(frame)


def _checks(result: Result, table: Table, added: pd.DataFrame) -> Checks:
    summary, drift = result.summary, {}
    if len(table) < FEWEST_ROWS:
        note(f"Drift is not measured on fewer than {FEWEST_ROWS} rows.")
    else:
        columns = {
            name: spread.stability(table.frame[name]) for name, spread in summary.spreads.items()
        }
        drift = {SCORE: summary.score_spread.stability(added.iloc[:, 0])}
        drift |= dict(sorted(columns.items(), key=lambda item: -item[1]))
        if shifted := [name for name, index in drift.items() if index >= SHIFTED]:
            note(
                "These differ a lot from the training rows, so check their units and meaning: "
                f"{quoted(shifted)}."
            )
    return Checks(
        drift, _performance(result, table, added) if isinstance(result, RiskResult) else {}
    )


def _performance(result: RiskResult, table: Table, added: pd.DataFrame) -> dict[str, Estimate]:
    target, labels = result.task.target, np.full(len(table), -1)
    with suppress(UserError):
        column = table.column(target.column)
        if not target.cuts:
            spelt = {fold(level): level for level in table.labels(column).cat.categories}
            sides = ("events", "non_events", "classes")
            target = target.but(
                **{side: [spelt.get(fold(v), v) for v in getattr(target, side)] for side in sides}
            )
        labels = class_of_rows(table, target)
    known = labels >= 0
    if len(np.unique(labels[known])) < len(target.groups):
        return {}
    if (table.digest, table.settings.sheet) == (
        result.summary.data_digest,
        result.recipe.read.sheet,
    ):
        note(
            "This is the training file, so its risks are not held out and no performance is given."
        )
        return {}
    note(
        f"Performance is measured on the {counted(int(known.sum()), 'row')} with an outcome. Any "
        "that were also in training flatter it."
    )
    risks = added.iloc[:, : len(target.classes) or 1].to_numpy()[known]
    probabilities = risks if target.classes else np.column_stack([1 - risks, risks])
    predictions = Predictions(
        labels[known], probabilities, decide(probabilities, result.model.threshold)
    )
    return estimates(measure(predictions, Bootstrap(np.arange(known.sum()))).overall)
