"""Rows that are not data: blank rows, repeated headers, totals and footnotes."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Integers
from ...base.errors import counted
from ...base.reporter import note
from .layout import is_figure, is_word
from .numbers import parse_numbers

_TOTAL = re.compile(
    r"(grand |sub)?(total[se]?|totaal|sum|summe|gesamt)( ?\(.*\))?:?", re.IGNORECASE
)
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
) -> tuple[pa.Table, bool]:
    """The rows that hold data, and whether a totals row was left out."""
    firsts = pc.utf8_trim_whitespace(grid.column(0))
    blanks = _rows_like(grid, firsts, [""] * len(headers))
    unwanted = np.union1d(blanks, _rows_like(grid, firsts, headers))
    if len(unwanted):
        grid = grid.filter(np.isin(np.arange(len(grid)), unwanted, invert=True))
    if repeats := len(unwanted) - len(blanks):
        note(f"Left out {counted(repeats, 'repeat')} of the header.")
    while len(headers) > 1 and len(grid) > 1:
        if not is_footnote(last := _last_row(grid)):
            break
        note(f"Left out a remark below the table: “{''.join(last).strip():.60}”.")
        grid = grid[:-1]
    if totals_row is None:
        totals_row = len(grid) > 2 and _ends_in_totals(grid)
    if totals_row:
        note("The last row holds totals and was left out.")
        grid = grid[:-1]
    return grid, totals_row


def _last_row(grid: pa.Table) -> list[str]:
    return [column[-1].as_py() for column in grid.columns]


def _ends_in_totals(grid: pa.Table) -> bool:
    last = _last_row(grid)
    words = [place for place, cell in enumerate(last) if is_word(cell)]
    labels = [place for place in words if _TOTAL.fullmatch(last[place].strip())]
    if labels and len(words) == 1:
        column = grid.column(labels[0])
        return bool(pc.sum(pc.equal(column, column[-1])).as_py() == 1)
    # With no clear label, the sums themselves must give the row away.
    if not labels and (words or all(cell.strip() for cell in last)):
        return False
    figures = [place for place, cell in enumerate(last) if is_figure(cell)]
    enough = 1 if labels else len(figures) // 2 + 1
    sums = 0
    for tried, place in enumerate(figures):
        if sums >= enough or sums + len(figures) - tried < enough:
            break
        sums += _ends_in_sum(grid.column(place))
    return sums >= enough


def _ends_in_sum(column: pa.ChunkedArray) -> bool:
    readings = parse_numbers(pc.utf8_trim_whitespace(column.combine_chunks()))
    return any(
        np.count_nonzero(np.nan_to_num(values[:-1])) > 2
        and math.isclose(np.nansum(values[:-1]), values[-1], rel_tol=1e-6)
        for values in (readings.usual, readings.other)
    )
