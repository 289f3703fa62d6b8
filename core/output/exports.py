"""Tables as files."""

import io
from collections.abc import Iterator

import pandas as pd
import xlsxwriter

from ..base.errors import UserError
from .escaping import for_spreadsheet

ROWS_AT_ONCE = 50_000
EXCEL_ROWS = 2**20
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def csv_pieces(frame: pd.DataFrame, decimal: str | None = None) -> Iterator[bytes]:
    """UTF-8 CSV, a piece at a time, with nothing in it that a spreadsheet would run."""
    separator = ";" if decimal == "," else ","  # as a spreadsheet with that decimal mark expects
    headers = for_spreadsheet(
        pd.Series([str(name) for name in frame.columns], dtype="str")
    ).tolist()
    for start in range(0, max(len(frame), 1), ROWS_AT_ONCE):
        piece = frame.iloc[start : start + ROWS_AT_ONCE].reset_index(drop=True)
        columns = [
            column if pd.api.types.is_numeric_dtype(column) else for_spreadsheet(column)
            for _, column in piece.items()
        ]
        inert = pd.DataFrame(dict(enumerate(columns)))
        yield inert.to_csv(
            index=False, header=False if start else headers, sep=separator, decimal=decimal or "."
        ).encode()


def csv_download(frame: pd.DataFrame, decimal: str | None = None) -> bytes:
    """Downloads are mostly opened in Excel, which needs the mark to read UTF-8."""
    return b"".join([BYTE_ORDER_MARK, *csv_pieces(frame, decimal)])


def excel_bytes(frame: pd.DataFrame) -> bytes:
    """A workbook in which text is stored as text, so that none of it can run or become a link."""
    if len(frame) >= EXCEL_ROWS:
        raise UserError(f"Excel holds only {EXCEL_ROWS - 1:,} rows; choose CSV instead.")
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Scores")
        sheet.freeze_panes(1, 0)
        for place, (name, column) in enumerate(frame.items()):
            for row, cell in enumerate([str(name), *column.tolist()]):
                # Not write(), which takes some text for a formula or a link.
                if not pd.isna(cell) and cell != "":
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(row, place, cell)
    return buffer.getvalue()
