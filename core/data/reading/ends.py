"""Rows that are not data: blank rows, repeated headers, totals and footnotes."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Integers
from ...base.errors import counted, quoted
from ...base.reporter import note
from .layout import is_word
from .totals import cells_of, totals_rows

_FOOTNOTE = re.compile(
    r"(total|source|notes?|generated|exported|printed|confidential|end of)\b.*"
    r"|\(?\d+ (rows|records)\b.*|[*#`©\x1a].*",
    re.IGNORECASE,
)


def is_footnote(cells: Sequence[str]) -> bool:
    """Whether the row is one remark, such as "Source: payroll" or "(200 rows)"."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) == 1 and bool(_FOOTNOTE.fullmatch(filled[0]))


def _rows_like(grid: pa.Table, firsts: pa.ChunkedArray, cells: Sequence[str]) -> Integers:
    """The rows that hold just these cells, padding apart. `firsts` is the first column, trimmed."""
    matches = pc.indices_nonzero(pc.equal(firsts, cells[0].strip())).to_numpy()
    for column, cell in zip(grid.columns[1:], cells[1:], strict=True):
        if len(matches):
            candidates = pc.utf8_trim_whitespace(column.take(matches))
            matches = matches[pc.equal(candidates, cell.strip()).to_numpy()]
    return np.asarray(matches)


def data_rows(
    grid: pa.Table, headers: Sequence[str], totals_row: bool | None
) -> tuple[pa.Table, bool | None]:
    """The rows that hold data, and the `totals_row` setting that would give just those."""
    firsts = pc.utf8_trim_whitespace(grid.column(0))
    blanks = _rows_like(grid, firsts, [""] * len(headers))
    unwanted = np.union1d(blanks, _rows_like(grid, firsts, headers))
    grid = _without(grid, unwanted)
    if repeats := len(unwanted) - len(blanks):
        note(f"Left out {counted(repeats, 'repeat')} of the header.")
    while len(headers) > 1 and len(grid) > 1:
        if not is_footnote(last := cells_of(grid, -1)):
            break
        note(f"Left out a remark below the table: “{''.join(last).strip():.60}”.")
        grid = grid[:-1]
    totals = [] if totals_row is False else totals_rows(grid)
    if totals_row and len(grid) - 1 not in totals:
        totals.append(len(grid) - 1)
    if not totals:
        return grid, False
    labels = [text for row in totals for text in filter(is_word, cells_of(grid, row))]
    note(
        f"Left out {counted(len(totals), 'row')} of totals{': ' * bool(labels)}{quoted(labels, 4)}."
    )
    return _without(grid, totals), len(grid) - 1 in totals or None


def _without(grid: pa.Table, rows: Integers | list[int]) -> pa.Table:
    return grid.filter(np.isin(np.arange(len(grid)), rows, invert=True)) if len(rows) else grid
