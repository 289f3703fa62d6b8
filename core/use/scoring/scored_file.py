"""A new file with its scores, and how it compares with the training rows."""

from dataclasses import dataclass
from datetime import date

import pandas as pd

from ...base.errors import quoted
from ...base.reporter import collecting_notes, note, progress
from ...data.reading.cells import Source
from ...data.settings import ReadSettings
from ...data.table import Table
from ...engine.result import Reasons, Result
from ...evaluation.drift import FEWEST_ROWS, SHIFTED
from ...evaluation.intervals import Estimate
from ...present.exports import beside_typed, csv_download, excel_bytes
from .scores import read_for_scoring, scores_of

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
        source: Source,
        name: str,
        settings: ReadSettings,
        which: Reasons,
        suffix: str,
        as_of: date | None = None,
    ) -> ScoredFile:
        with collecting_notes() as notes:
            table, added, checks = score_file(result, source, name, settings, which, as_of)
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
    result: Result,
    source: Source,
    name: str,
    settings: ReadSettings,
    which: Reasons,
    as_of: date | None = None,
) -> tuple[Table, pd.DataFrame, Checks]:
    """The file's table, the columns that scoring adds, and how it compares with training."""
    progress(0.1, "Reading the file")
    table = read_for_scoring(result, source, name, settings)
    progress(0.3, "Scoring")
    cases = result.cases(table, as_of)
    added = scores_of(result, table, cases, which)
    checks = _checks(result, table, cases, added)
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
    return excel_bytes({"Scores": frame})


def _checks(result: Result, table: Table, cases: pd.DataFrame, added: pd.DataFrame) -> Checks:
    summary, drift = result.summary, {}
    if len(cases) < FEWEST_ROWS:
        note(f"Drift is not measured on fewer than {FEWEST_ROWS} rows.")
    else:
        columns = {name: spread.stability(cases[name]) for name, spread in summary.spreads.items()}
        drift = {SCORE: summary.score_spread.stability(added.iloc[cases.index, 0])}
        drift |= dict(sorted(columns.items(), key=lambda item: -item[1]))
        if shifted := [name for name, index in drift.items() if index >= SHIFTED]:
            note(
                "These differ a lot from the training rows, so check their units and meaning: "
                f"{quoted(shifted)}."
            )
    return Checks(drift, result.performance(table, added))
