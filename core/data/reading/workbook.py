"""Excel and OpenDocument workbooks."""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...base.errors import UserError, quoted
from ...base.reporter import note
from ..limits import check_shape, check_sheet_area, check_unpacked_size
from ..settings import ReadSettings, SettingNeededError
from .cell_formats import Shown, shown_numbers
from .grid import Grid, stack_rows
from .layout import HEAD_ROWS, Row, find_layout
from .spelling import fold, number_label

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(source: bytes) -> bool:
    return source.startswith((_ZIP, _OLD_EXCEL))


def sheet_names(source: bytes) -> tuple[str, ...]:
    """Empty if the file is not a workbook that can be opened."""
    if is_workbook(source):
        with suppress(UserError), _opened(source) as book:
            return _names(book)
    return ()


@contextmanager
def _opened(source: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if source.startswith(_ZIP):
            _check_size(zipfile.ZipFile(io.BytesIO(source)))
        yield CalamineWorkbook.from_filelike(io.BytesIO(source))
    except CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError:
        raise UserError(
            "The file is not a workbook, or is damaged or has a password; "
            "save the table again as .xlsx or CSV."
        ) from None


def _names(book: CalamineWorkbook) -> tuple[str, ...]:
    return tuple(one.name for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet)


def read_workbook(source: bytes, settings: ReadSettings) -> Grid:
    with _opened(source) as book:
        names = _names(book)
        parts = zipfile.ZipFile(io.BytesIO(source)).namelist() if source.startswith(_ZIP) else []
        # Calamine cannot tell which cells of an OpenDocument sheet are merged.
        sheet = _chosen_sheet(book, names, settings.sheet, with_merges="content.xml" not in parts)
    check_shape(sheet.height - HEAD_ROWS, sheet.width)

    layout = find_layout(list(islice(_rows(sheet, {}, set()), HEAD_ROWS)), settings.header_line)
    is_xlsx = "xl/workbook.xml" in parts
    shown = shown_numbers(source, sheet.name, layout.first_line) if is_xlsx else {}
    stored_numbers: set[int] = set()
    rows = _rows(sheet, shown, stored_numbers)
    data = _unmerged(sheet, (row for row in rows if row.line >= layout.first_line))
    cells = stack_rows(data, layout.width)
    found = settings.but(sheet=sheet.name)
    return Grid(layout.header, cells, found, names, frozenset(stored_numbers))


def _check_size(archive: zipfile.ZipFile) -> None:
    check_unpacked_size(sum(part.file_size for part in archive.infolist()))
    # A sheet is loaded as a full rectangle, so one stray cell far away can fill the memory.
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            with archive.open(name) as part:
                corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4096))
            if corner:
                width = sum((c - 64) * 26**place for place, c in enumerate(reversed(corner[1])))
                check_sheet_area(width * int(corner[2]))


def _chosen_sheet(
    book: CalamineWorkbook, names: Sequence[str], wanted: str | None, with_merges: bool
) -> CalamineSheet:
    if wanted is not None:
        candidates = [name for name in names if fold(name) == fold(wanted)]
        if not candidates:
            raise SettingNeededError(
                f"The workbook has no sheet “{wanted}”; choose from {quoted(names)}.", "sheet"
            )
    else:
        visible = {s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible}
        candidates = [name for name in names if name in visible] or list(names)
        if not candidates:
            raise UserError("The workbook has no sheet of cells; choose one that holds a table.")
    sheets = (book.get_sheet_by_name(name, load_merged_cells=with_merges) for name in candidates)
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    if len(candidates) > 1:
        note(f"Read “{sheet.name}”, the largest of the sheets {quoted(candidates)}.")
    return sheet


def _rows(
    sheet: CalamineSheet, shown: Mapping[int, Shown], stored_numbers: set[int]
) -> Iterator[Row]:
    """The rows that are not blank, as text. Adds the columns that hold fractions to the set."""
    if not sheet.start:
        return
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for line, values in enumerate(rows, start=1):
        stored_numbers.update(
            place for place, value in enumerate(values) if isinstance(value, float) and value % 1
        )
        cells = [_as_text(value) for value in values]
        for place, write in shown.items():
            # Calamine leaves out the empty columns on the left.
            if isinstance(value := values[place - sheet.start[1]], float):
                cells[place - sheet.start[1]] = write(value, line)
        if any(map(str.strip, cells)):
            yield Row(line, cells)


def _unmerged(sheet: CalamineSheet, rows: Iterator[Row]) -> Iterator[list[str]]:
    """A cell that is merged down several rows belongs to each of them."""
    last_lines: dict[int, dict[int, int]] = defaultdict(dict)  # by first line, then column
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if left == right and sheet.start and 0 <= left - sheet.start[1] < sheet.width:
                last_lines[top + 1][left - sheet.start[1]] = bottom + 1
    running: dict[int, tuple[int, str]] = {}
    for line, cells in rows:
        for place, last in last_lines.get(line, {}).items():
            running[place] = (last, cells[place])
        for place, (last, text) in running.items():
            if line <= last:
                cells[place] = text
        yield cells


def _as_text(value: object) -> str:
    match value:
        case float():
            return number_label(value)
        case bool():
            return str(value).upper()
        case CellError():
            return value.value
        case dt.datetime():
            return str(value).removesuffix(" 00:00:00")
        case _:
            return str(value)
