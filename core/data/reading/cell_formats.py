"""Number formats that change what a workbook's cell means: 0.135 as 13.5%, and 42 as 00042."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache, partial

from ...base.reporter import note
from .layout import HEAD_ROWS
from .spelling import number_label

Shown = Callable[[float, int], str]  # from a number and its line
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


def shown_numbers(source: bytes, sheet: str, first_line: int) -> dict[int, Shown]:
    """How to write the numbers of each such column of an .xlsx sheet."""
    try:
        ways = _ways(source, sheet, first_line, first_line + HEAD_ROWS)
        is_mixed = any("%" in seen and len(seen) > 1 for seen in ways.values())
        if is_mixed:  # only then is the slow reading of every cell's format needed
            ways = _ways(source, sheet, first_line, None)
    except Exception:  # openpyxl is fussier than the reader of the values, in many ways
        note("The cell formats could not be read, so a cell shown as 13.5% counts as 0.135.")
        return {}
    shown: dict[int, Shown] = {}
    for place, seen in ways.items():
        if "%" in seen:
            shown[place] = partial(_percent, seen["%"] if is_mixed else None)
        elif zeros := max(seen, key=lambda way: len(seen[way])):
            shown[place] = partial(_padded, len(zeros))
    return shown


def _ways(
    source: bytes, sheet: str, first: int, last: int | None
) -> dict[int, dict[str, set[int]]]:
    """For each column, the lines whose numbers show as "%", padded as "000", or plainly as ""."""
    import openpyxl  # only here, as it is slow to load; calamine gives no formats

    ways: dict[int, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(source), read_only=True, data_only=True)
        book[sheet].reset_dimensions()  # some programs write them wrongly
        for line, row in enumerate(book[sheet].iter_rows(first, last), first):
            for place, cell in enumerate(row):
                if type(cell.value) in (int, float):
                    ways[place][_way(cell.number_format)].add(line)
    return ways


@lru_cache
def _way(code: str) -> str:
    plain = _LITERAL.sub("", code).partition(";")[0].replace("-", "")
    return "%" if "%" in plain else plain if re.fullmatch("00+", plain) else ""


def _percent(lines: set[int] | None, number: float, line: int) -> str:
    if lines is not None and line not in lines:
        return number_label(number)
    # In decimals, since 0.07 * 100 is 7.000000000000001.
    return f"{number_label(float(Decimal(repr(number)).scaleb(2)))}%"


def _padded(digits: int, number: float, _line: int) -> str:
    return number_label(number).zfill(digits)
