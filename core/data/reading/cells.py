"""The table's headers and cells as they were typed."""

from dataclasses import dataclass

import pandas as pd
import pyarrow.compute as pc

from ...base.errors import UserError
from ..limits import check_file_size, check_shape
from ..settings import ReadSettings
from .delimited import read_delimited
from .ends import data_rows
from .frames import frame_columns
from .grid import TypedColumn
from .workbook import is_workbook, read_workbook


@dataclass(frozen=True)
class Cells:
    columns: list[TypedColumn]
    found: ReadSettings
    sheets: tuple[str, ...]


Source = bytes | pd.DataFrame


def read_cells(source: Source, settings: ReadSettings) -> Cells:
    if isinstance(source, pd.DataFrame):
        return Cells(frame_columns(source), settings.but(header_line=1), ())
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
