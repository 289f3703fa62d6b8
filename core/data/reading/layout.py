"""Where the table starts: its header among titles and rows of codes or units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ...base.errors import UserError, counted
from ...base.reporter import note
from ..limits import check_shape
from ..settings import SettingNeededError
from .spelling import NO_NUMBER

HEAD_ROWS = 200  # enough to see what the columns hold

# Deliberately loose: amounts, percentages, dates in figures and "36 months" all count.
_FIGURE = re.compile(r"[-+(\s$€£¥]*[.,]?\d[\d.,'/:\s\-+Te]*([%$€£¥)Z]|\s(month|year|day)s?)?")
_CODE = re.compile(r"[A-Za-z]{1,5}[_ ]?\d+")
_UNIT = re.compile(r"[-%$€£]|\(\D+\)|\[\D+\]|years|months|days|USD|EUR|GBP")
_YEAR = re.compile(r"(19|20)\d\d")


class Row(NamedTuple):
    line: int  # counted from 1, as an editor or a spreadsheet shows it
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]


@dataclass(frozen=True)
class Layout:
    header: Row  # line 0 and no cells if there is none
    first_line: int  # of the data
    width: int


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell.strip()))


def is_word(cell: str) -> bool:
    return cell.strip().lower() not in NO_NUMBER and not is_figure(cell)


def usual_width(rows: Sequence[Row]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def find_layout(head: Sequence[Row], header_line: int | None) -> Layout:
    """The layout, judged from the first rows that are not blank."""
    if not head:
        raise UserError("The file is empty; choose one that holds a table.")
    check_shape(columns=max(len(row.cells) for row in head))
    body = _Body(head)
    if header_line is None:
        header = body.likely_header()
    else:
        header = next((row for row in head if row.line == header_line), None)
        if header_line and not header:
            raise SettingNeededError(
                f"Line {header_line} holds no column names; choose another header line.",
                "header_line",
            )

    if header is None:
        data = list(head)
        while header_line is None and body.is_title(data[0]) and data[1:]:
            data.pop(0)
        note("The file has no header, so its columns are named “Column 1”, “Column 2” and so on.")
    else:
        data = [row for row in head if row.line > header.line]
        if len(data) > 2 and _is_row_of_years(header, data[0]):
            note(f"Line {data[0].line} holds years, which were added to the column names.")
            header = _with_years(header, data.pop(0))
        if len(data) > 2 and body.is_units(data[0]):
            note(f"Line {data.pop(0).line} holds units or descriptions and was left out.")
    if not data:
        raise UserError("The file has column names but no rows; choose one that holds data.")
    if above := [row for row in head if row.line < (header or data[0]).line]:
        note(f"Left out {counted(len(above), 'line')} above the table: “{above[0].filled[0]:.60}”.")
    return Layout(header or Row(0, []), data[0].line, _width(header, data))


def _is_row_of_years(header: Row, row: Row) -> bool:
    """As under a name that is merged across its years."""
    under_blanks = [cell for name, cell in zip(header.cells, row.cells, strict=False) if not name]
    years = len(row.filled) > 1 and all(_YEAR.fullmatch(cell) for cell in row.filled)
    return years and any(under_blanks) and not row.cells[0].strip()


def _with_years(header: Row, years: Row) -> Row:
    names, merged = list(header.cells), ""
    for place, (name, year) in enumerate(zip(header.cells, years.cells, strict=False)):
        merged = name or merged
        if year.strip():
            names[place] = f"{merged} {year}"
    return Row(header.line, names)


def _width(header: Row | None, data: Sequence[Row]) -> int:
    """The header's width, unless it differs from the rows' only by separators at the end."""
    usual = usual_width(data)
    if header is None:
        return usual
    shared = min(usual, len(header.cells))
    rows = [header, *(row for row in data if len(row.cells) == usual)]
    overhang = any(cell.strip() for row in rows for cell in row.cells[shared:])
    return len(header.cells) if overhang else usual


class _Body:
    """What the columns hold further down, against which the first rows are judged."""

    def __init__(self, head: Sequence[Row]) -> None:
        self.head = head
        self.rows = head[len(head) // 2 :][-40:]
        columns = list(zip_longest(*(row.cells for row in self.rows), fillvalue=""))
        self.numeric = [sum(map(is_figure, cells)) > sum(map(is_word, cells)) for cells in columns]
        self.used = sum(any(map(str.strip, cells)) for cells in columns)
        self.width = usual_width(self.rows)

    def likely_header(self) -> Row | None:
        best = None
        for row in self.head[:50]:
            names, values = self._evidence(row)
            if values > names:
                if not self._is_sparse(row):
                    break
            elif best is None or (
                (names or self._is_sparse(best)) and self._merit(row) > self._merit(best)
            ):
                best = row
        return None if best is None or self.is_title(best) else best

    def is_title(self, row: Row) -> bool:
        return len(row.filled) == 1 and self.used > 2 and is_word(row.filled[0])

    def is_units(self, row: Row) -> bool:
        names, values = self._evidence(row)
        only_units = all(_UNIT.fullmatch(cell) for cell in row.filled)
        return not values and (names >= 2 or only_units)

    def _evidence(self, row: Row) -> tuple[int, int]:
        """How many of the row's cells look like column names, and how many like values."""
        others = [other.cells for other in self.rows if other.cells != row.cells]
        names, repeats, figures = 0, 0, []
        for place, (cell, numeric) in enumerate(zip(row.cells, self.numeric, strict=False)):
            if not is_word(cell):
                if numeric and is_figure(cell) and not _YEAR.fullmatch(cell.strip()):
                    figures.append(cell.strip())
            elif any(cells[place : place + 1] == [cell] for cells in others):
                repeats += 1
            elif numeric:
                names += 1
        # Columns may be numbered 1, 2, 3, 4 rather than named.
        numbered = len(figures) > 3 and all(
            left.isdecimal() and right == str(int(left) + 1) for left, right in pairwise(figures)
        )
        return names, repeats + (0 if numbered else len(figures))

    def _is_sparse(self, row: Row) -> bool:
        """Whether the row could be a title or a line such as "Exported on, 1 May"."""
        return len(row.filled) < self.used and len(row.filled) <= max(2, self.used // 4)

    def _merit(self, row: Row) -> tuple[bool, bool, float]:
        """Real names fill the table's width, differ from each other, and beat codes like X1."""
        codes = sum(bool(_CODE.fullmatch(cell)) for cell in row.filled)
        coded = codes > len(row.filled) * 0.6
        names = len(set(row.filled)) * (0.6 if coded else 1)
        return not self._is_sparse(row), len(row.cells) == self.width, names
