"""Rows of totals, subtotals and averages, which would pass for cases."""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Floats
from .layout import HEAD_ROWS, is_figure, is_word
from .numbers import parse_numbers

_SUMMARY = re.compile(
    r"(grand |sub)?(total[se]?|totaal|sum|summe|gesamt|average|avg|mean|median|count"
    r"|minimum|maximum)( ?\(.*\))?:?",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"\b(sub-?)?totals?\b", re.IGNORECASE)
_LABEL_COLUMNS = 2
_MOST_SUBTOTALS = 5_000


def cells_of(grid: pa.Table, row: int) -> list[str]:
    return [column[row].as_py() for column in grid.columns]


def totals_rows(grid: pa.Table) -> list[int]:
    end = len(grid)
    while end > 2 and _ends_in_totals(grid[:end]):
        end -= 1
    return [*_subtotals(grid[:end]), *range(end, len(grid))]


def _ends_in_totals(grid: pa.Table) -> bool:
    last = cells_of(grid, -1)
    words = [place for place, cell in enumerate(last) if is_word(cell)]
    labels = [place for place in words if _SUMMARY.fullmatch(last[place].strip())]
    if labels and len(words) == 1:
        column = grid.column(labels[0])
        return bool(pc.sum(pc.equal(column, column[-1])).as_py() == 1)
    # With no clear label, the sums themselves must give the row away.
    if not labels and len(words) > 1:
        return False
    figures = [grid.column(place) for place, cell in enumerate(last) if is_figure(cell)]
    enough = 1 if labels else len(figures) // 2 + 1
    large = [column for column in figures if _ends_large(column)]
    return len(large) >= enough and sum(map(_ends_in_sum, large)) >= enough


def _numbers(cells: pa.ChunkedArray) -> list[Floats]:
    """With a decimal point, and with a decimal comma."""
    readings = parse_numbers(pc.utf8_trim_whitespace(cells.combine_chunks()))
    return [np.nan_to_num(readings.values(way)) for way in ("usual", "other")]


def _ends_large(column: pa.ChunkedArray) -> bool:
    """A quick test, which spares reading the whole of a long column."""
    if len(column) <= HEAD_ROWS:
        return True
    ends = pa.chunked_array([*column[:HEAD_ROWS].chunks, *column[-1:].chunks])
    return any(abs(one[-1]) > np.abs(one[:-1]).max() for one in _numbers(ends))


def _ends_in_sum(column: pa.ChunkedArray) -> bool:
    return any(_adds_up(values[:-1], values[-1], 3) for values in _numbers(column))


def _adds_up(parts: Floats, total: float, fewest: int) -> bool:
    return bool(np.count_nonzero(parts) >= fewest and np.isclose(parts.sum(), total, rtol=1e-6))


def _subtotals(grid: pa.Table) -> list[int]:
    """Rows such as "Sales total", if they add up: a firm may be called Total too."""
    named: set[int] = set()
    for column in grid.columns[:_LABEL_COLUMNS]:
        suspects = pc.indices_nonzero(pc.match_substring(pc.ascii_lower(column), "total"))
        if len(suspects) <= _MOST_SUBTOTALS:
            named |= {row for row in suspects.to_pylist() if _TOTAL.search(column[row].as_py())}
    rows = sorted(named)

    @cache
    def numbers(place: int) -> list[tuple[Floats, Floats]]:
        """Each reading of the column, whole and without the rows in question."""
        return [(values, np.delete(values, rows)) for values in _numbers(grid.column(place))]

    def is_total(before: int, row: int, after: int) -> bool:
        figures = [place for place, cell in enumerate(cells_of(grid, row)) if is_figure(cell)]
        return any(
            _adds_up(values[before + 1 : row], values[row], 2)
            or _adds_up(values[row + 1 : after], values[row], 2)
            or _adds_up(others, values[row], 2)
            for place in figures
            for values, others in numbers(place)
        )

    bounds = zip([-1, *rows], rows, [*rows[1:], len(grid)], strict=False)
    found = [row for before, row, after in bounds if is_total(before, row, after)]
    # Once most are seen to be totals, so are those of groups with one row.
    return rows if 2 * len(found) > len(rows) else found
