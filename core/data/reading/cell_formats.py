"""Number formats that change what a workbook's cell means: 0.135 as 13.5%, and 42 as 00042."""

import io
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable
from decimal import Decimal

from ...base.reporter import note
from .layout import HEAD_ROWS
from .spelling import number_label

Shown = Callable[[float], str]
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


def shown_numbers(source: bytes, sheet: str, first_line: int) -> dict[int, Shown]:
    """How to write the numbers of each such column of an .xlsx sheet, going by its first rows."""
    ways: defaultdict[int, Counter[str]] = defaultdict(Counter)
    try:
        for place, code in _number_formats(source, sheet, first_line):
            plain = _LITERAL.sub("", code).partition(";")[0]
            ways[place]["%" if "%" in plain else plain if re.fullmatch("00+", plain) else ""] += 1
    except Exception:  # openpyxl is fussier than the reader of the values, in many ways
        note("The cell formats could not be read, so a cell shown as 13.5% counts as 0.135.")
    usual = {place: seen.most_common(1)[0][0] for place, seen in ways.items()}
    return {place: _percent if way == "%" else _padded(way) for place, way in usual.items() if way}


def _number_formats(source: bytes, sheet: str, first_line: int) -> list[tuple[int, str]]:
    import openpyxl  # only here, as it is slow to load; calamine gives no formats

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(source), read_only=True, data_only=True)
        book[sheet].reset_dimensions()  # some programs write them wrongly
        return [
            (place, cell.number_format)
            for row in book[sheet].iter_rows(first_line, first_line + HEAD_ROWS)
            for place, cell in enumerate(row)
            if type(cell.value) in (int, float)
        ]


def _percent(number: float) -> str:
    # In decimals, since 0.07 * 100 is 7.000000000000001.
    return f"{number_label(float(Decimal(repr(number)).scaleb(2)))}%"


def _padded(zeros: str) -> Shown:
    return lambda number: number_label(number).zfill(len(zeros))
