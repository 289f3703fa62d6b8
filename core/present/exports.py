"""Tables as files."""

import io
import os
from collections.abc import Iterator, Mapping

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter

from ..base.errors import UserError
from ..data.table import Table
from .escaping import for_csv

ROWS_AT_ONCE = 50_000
EXCEL_ROWS = 2**20
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def csv_pieces(frame: pd.DataFrame, decimal: str | None = None) -> Iterator[bytes]:
    """UTF-8 CSV, a piece at a time, with nothing in it that a spreadsheet would run."""
    separator = ";" if decimal == "," else ","  # as a spreadsheet with that decimal mark expects
    headers = for_csv(pd.Series([str(name) for name in frame.columns], dtype="str"), separator)
    yield (separator.join(headers) + os.linesep).encode()
    for start in range(0, len(frame), ROWS_AT_ONCE):
        columns = [
            column.astype("str").str.replace(".", decimal or ".").fillna("")
            if pd.api.types.is_numeric_dtype(column)
            else for_csv(column, separator)
            for _, column in frame.iloc[start : start + ROWS_AT_ONCE].items()
        ]
        # Not to_csv, which cannot be told to quote a carriage return or the other separator.
        texts = (pa.array(column, pa.large_string()) for column in columns)
        lines = pc.binary_join_element_wise(*texts, pa.scalar(separator, pa.large_string()))
        yield os.linesep.join([*lines.to_pylist(), ""]).encode()


def csv_download(frame: pd.DataFrame, decimal: str | None = None) -> bytes:
    """Downloads are mostly opened in Excel, which needs the mark to read UTF-8."""
    return b"".join([BYTE_ORDER_MARK, *csv_pieces(frame, decimal)])


def excel_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook in which text is stored as text, so that none of it can run or become a link."""
    if max(map(len, sheets.values())) >= EXCEL_ROWS:
        raise UserError(f"Excel holds only {EXCEL_ROWS - 1:,} rows; choose CSV instead.")
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for title, frame in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for place, (name, column) in enumerate(frame.items()):
                for row, cell in enumerate([str(name), *column.tolist()]):
                    # Not write(), which takes some text for a formula or a link.
                    if not pd.isna(cell) and cell != "":
                        write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                        write(row, place, cell)
    return buffer.getvalue()


def beside_typed(table: Table, added: pd.DataFrame) -> pd.DataFrame:
    """Every input row with its cells as typed, then the added columns."""
    return beside(table.typed(), added)


def beside(inputs: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    names = [f"{name} (input)" if name in added.columns else name for name in inputs.columns]
    return pd.concat([inputs.set_axis(names, axis="columns"), added], axis="columns")
