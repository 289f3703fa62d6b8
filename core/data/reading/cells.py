"""The table's headers and cells as they were typed."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from ...base.errors import UserError
from ..limits import check_file_size, check_shape
from ..settings import ReadSettings
from .delimited import read_delimited
from .ends import data_rows
from .workbook import is_workbook, read_workbook


@dataclass(frozen=True)
class TypedColumn:
    header: str
    cells: pa.ChunkedArray
    stored_numbers: bool  # a workbook held these as numbers, so a point is a decimal point


@dataclass(frozen=True)
class Cells:
    columns: list[TypedColumn]
    found: ReadSettings
    sheets: tuple[str, ...]


def read_cells(source: bytes, settings: ReadSettings) -> Cells:
    check_file_size(len(source))
    grid = (read_workbook if is_workbook(source) else read_delimited)(source, settings)
    width = grid.cells.num_columns
    headers = (grid.header.cells + [""] * width)[:width]
    rows, totals_row = data_rows(grid.cells, headers, settings.totals_row)
    check_shape(rows=len(rows))
    if not len(rows):
        raise UserError("No rows are left to read; check the file and the read settings.")
    columns = [
        TypedColumn(header, cells, place in grid.stored_numbers)
        for place, (header, cells) in enumerate(zip(headers, rows.columns, strict=True))
        if header.strip() or pc.any(pc.not_equal(pc.utf8_trim_whitespace(cells), "")).as_py()
    ]
    found = grid.found.but(header_line=grid.header.line, totals_row=totals_row)
    return Cells(columns, found, grid.sheets)
