"""Excel and OpenDocument workbooks."""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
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


def read_workbook(source: bytes, settings: ReadSettings) -> Grid:
    is_xlsx = False
    try:
        if source.startswith(_ZIP):
            archive = zipfile.ZipFile(io.BytesIO(source))
            _check_size(archive)
            is_xlsx = "xl/workbook.xml" in archive.namelist()
        book = CalamineWorkbook.from_filelike(io.BytesIO(source))
        names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheet = _chosen_sheet(book, names, settings.sheet)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise UserError(
            "The file is not a workbook, or is damaged or has a password; "
            "save the table again as .xlsx or CSV."
        ) from None
    check_shape(sheet.height - HEAD_ROWS, sheet.width)

    layout = find_layout(list(islice(_rows(sheet, {}, set()), HEAD_ROWS)), settings.header_line)
    shown = shown_numbers(source, sheet.name, layout.first_line) if is_xlsx else {}
    stored_numbers: set[int] = set()
    rows = _rows(sheet, shown, stored_numbers)
    data = (row.cells for row in rows if row.line >= layout.first_line)
    cells = stack_rows(data, layout.width)
    found = settings.but(sheet=sheet.name)
    return Grid(layout.header, cells, found, tuple(names), frozenset(stored_numbers))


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


def _chosen_sheet(book: CalamineWorkbook, names: list[str], wanted: str | None) -> CalamineSheet:
    if wanted is not None:
        candidates = [name for name in names if fold(name) == fold(wanted)]
        if not candidates:
            raise SettingNeededError(
                f"The workbook has no sheet “{wanted}”; choose from {quoted(names)}.", "sheet"
            )
    else:
        visible = {s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible}
        candidates = [name for name in names if name in visible] or names
        if not candidates:
            raise UserError("The workbook has no sheet of cells; choose one that holds a table.")
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in candidates)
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
                cells[place - sheet.start[1]] = write(value)
        if any(map(str.strip, cells)):
            yield Row(line, cells)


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
