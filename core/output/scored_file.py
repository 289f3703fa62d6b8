"""A new file with its scores, ready to hand over."""

from dataclasses import dataclass

import pandas as pd

from ..base.reporter import collecting_notes, progress
from ..study.result import Result
from .exports import csv_download
from .scores import beside_typed, read_for_scoring, scores

ROWS_SHOWN = 10


@dataclass(frozen=True, eq=False)
class ScoredFile:
    name: str
    rows: int
    csv: bytes
    first_rows: pd.DataFrame
    notes: list[str]

    @classmethod
    def of(cls, result: Result, source: bytes, name: str) -> "ScoredFile":
        with collecting_notes() as notes:
            progress(0.1, "Reading the file")
            table = read_for_scoring(result, source, name)
            progress(0.4, "Scoring")
            added = scores(result, table)
        progress(0.7, "Writing the scores")
        csv = csv_download(beside_typed(table, added))
        inputs = table.frame.head(ROWS_SHOWN).drop(columns=added.columns, errors="ignore")
        return cls(name, len(table), csv, added.head(ROWS_SHOWN).join(inputs), notes)
