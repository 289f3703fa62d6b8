"""The largest input that is accepted."""

from ..base.errors import UserError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 600 * MEGABYTE
MAX_UNPACKED_BYTES = 1024 * MEGABYTE  # of a workbook or a model file
MAX_ROWS = 3_000_000
MAX_COLUMNS = 2_500
MAX_SHEET_CELLS = 50_000_000  # blank ones included


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UserError(
            f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE:,} MB; "
            "save fewer rows or columns."
        )


def check_unpacked_size(size: int, limit: int | None = None) -> None:
    if size > (limit := limit or MAX_UNPACKED_BYTES):
        raise UserError(
            f"The file unpacks to more than the limit of {limit // MEGABYTE:,} MB; "
            "use a smaller one."
        )


def check_shape(rows: int = 0, columns: int = 0) -> None:
    for count, limit, noun in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if count > limit:
            raise UserError(f"The file has more than the limit of {limit:,} {noun}; save fewer.")


def check_sheet_area(cells: int) -> None:
    if cells > MAX_SHEET_CELLS:
        raise UserError(
            f"A sheet spans more than the limit of {MAX_SHEET_CELLS:,} cells; "
            "delete the stray rows and columns around the table, or save it as CSV."
        )
