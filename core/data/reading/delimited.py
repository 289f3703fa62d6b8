"""Text files: the encoding, the separator, and the split into cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple, Self

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from ...base.errors import UserError, counted
from ...base.reporter import note
from ..limits import MAX_FILE_BYTES, check_shape
from ..settings import ReadSettings, SettingNeededError
from .ends import is_footnote
from .grid import Grid, stack_rows
from .layout import HEAD_ROWS, Layout, Row, find_layout, usual_width

_SEPARATORS = "\t;|,"  # on a tie the first wins, since commas also occur inside numbers
_HEAD_CHARACTERS = 1_000_000
_LINES_NAMED = 5
_COUNTED_AT_ONCE = 1 << 18
_DETECTION: dict[str, Any] = {"max_bytes": MAX_FILE_BYTES}
Bytes = bytes | memoryview


class _Dialect(NamedTuple):
    separator: str
    padded: bool  # spaces after a separator belong to it: they come in runs, or before a quote

    @classmethod
    def of(cls, separator: str, lines: list[str]) -> Self:
        return cls(separator, separator == " " or f'{separator} "' in "".join(lines))


def read_delimited(source: bytes, settings: ReadSettings) -> Grid:
    check_shape(rows=_line_count(source) - HEAD_ROWS)
    encoding = settings.encoding or chardet.detect(source, **_DETECTION)["encoding"]
    if encoding is None:
        raise UserError("The file is not a table; save it as CSV or as an Excel workbook.")
    try:
        text = source.decode(encoding).encode()
    except (UnicodeError, LookupError):
        raise SettingNeededError(
            f"The file cannot be read as “{encoding}”; choose another encoding.", "encoding"
        ) from None
    return _read(text, settings.but(encoding=encoding))


def _read(text: bytes, settings: ReadSettings) -> Grid:
    lines = _lines(text).readlines(_HEAD_CHARACTERS)
    start = "".join(lines[:3]).lstrip()
    if re.match(r'(?i)<(!doctype|html|\?xml|table)\b|\[?\s*\{\s*"|%PDF', start):
        raise UserError("The file is not a plain table; save it as CSV or as an Excel workbook.")
    declared = re.match(r'(?i)"?sep=([\t !#-~])"?\W*?[\r\n]', start)
    head = ["\n", *lines[1:]] if declared else lines
    separator = settings.separator or (declared[1] if declared else _likely_separator(head))
    dialect = _Dialect.of(separator, head)
    layout = find_layout(_head(head, dialect), settings.header_line)

    skipped = layout.first_line - 1
    body = memoryview(text)[len("".join(lines[:skipped]).encode()) :]
    cells = _split_regular(body, dialect, layout.width)
    if b'"' in text and (cells is None or len(cells) != _line_count(body)):
        _check_quotes(body, dialect, skipped)
    if cells is None:
        rows = _rows(_lines(body), dialect, skipped)
        cells = stack_rows(_evened(rows, layout, settings), layout.width)
    return Grid(layout.header, cells, settings.but(separator=separator))


def _line_count(text: Bytes) -> int:
    codes = np.frombuffer(text, np.uint8)
    pieces = np.array_split(codes, len(codes) // _COUNTED_AT_ONCE + 1)
    for end in b"\n\r":
        if ends := sum(int(np.count_nonzero(piece == end)) for piece in pieces):
            return ends + int(codes[-1] != end)
    return 1


def _lines(text: Bytes) -> io.TextIOWrapper:
    """Each line keeps its own ending."""
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")


def _rows(lines: Iterator[str], dialect: _Dialect, skipped: int = 0) -> Iterator[Row]:
    """The rows that are not blank, each with the line on which it starts."""
    if dialect.separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=dialect.separator, skipinitialspace=dialect.padded)
    line = skipped + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(line, cells)
            line = skipped + reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None


def _head(lines: list[str], dialect: _Dialect) -> list[Row]:
    return list(islice(_rows(iter(lines), dialect), HEAD_ROWS))


def _likely_separator(lines: list[str]) -> str:
    """The separator that splits the most rows into the same number of cells."""
    # Cut short, so that a wrong separator cannot make a cell too long for the csv module.
    start = "".join(lines[:HEAD_ROWS])[: csv.field_size_limit() - 1]
    sample = _lines(start.encode()).readlines()

    def fit(separator: str) -> tuple[int, int]:
        rows = _head(sample, _Dialect.of(separator, sample))
        split = [row for row in rows if len(row.cells) > 1]
        if len(split) * 3 <= len(rows):
            return 0, 0
        width = usual_width(split)
        return sum(len(row.cells) == width for row in split), width

    fits = {separator: fit(separator) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator][0])
    (rows, width), (spaced_rows, spaced_width) = fits[best], fit(" ")
    if spaced_rows > rows and spaced_width > width:
        return " "
    return best if rows else ","


def _split_regular(body: Bytes, dialect: _Dialect, width: int) -> pa.Table | None:
    """The quick way, which serves when every row has the same number of cells."""
    if dialect.padded:  # Arrow cannot skip the spaces
        return None
    names = [str(place) for place in range(width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(body),
            pyarrow.csv.ReadOptions(column_names=names, block_size=8 << 20),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid:
        return None


def _check_quotes(body: Bytes, dialect: _Dialect, skipped: int) -> None:
    """A quote that is never closed would swallow the rows below it without a word."""
    reader = csv.reader(
        _lines(body), delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=True
    )
    while True:
        line = reader.line_num + 1
        try:
            next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > line:  # a stray quote within one line loses no row
                raise _open_quote(skipped + line) from None


def _open_quote(line: int) -> UserError:
    return UserError(f"Line {line:,} opens a quotation mark that never closes; close or remove it.")


def _evened(rows: Iterator[Row], layout: Layout, settings: ReadSettings) -> Iterator[list[str]]:
    """Rows of one width. Those of another are refused, padded or skipped, as the user chose."""
    ragged: list[int] = []
    remarks: list[Row] = []  # harmless if nothing follows them
    for row in rows:
        if len(row.cells) < layout.width and is_footnote(row.cells):
            remarks.append(row)
            continue
        for waiting in (*remarks, row):
            is_even = len(waiting.cells) == layout.width
            if not is_even:
                if settings.ragged is None:
                    raise _ragged_error(waiting, layout.width)
                ragged.append(waiting.line)
            if is_even or settings.ragged == "pad":
                yield waiting.cells
        remarks.clear()
    yield from (remark.cells for remark in remarks)
    if ragged:
        action = "Left out" if settings.ragged == "skip" else "Padded or cut to fit"
        note(
            f"{action} {counted(len(ragged), 'row')} with too few or too many cells, "
            f"on line {', line '.join(f'{line:,}' for line in ragged[:_LINES_NAMED])}"
            f"{' and others' * (len(ragged) > _LINES_NAMED)}."
        )


def _ragged_error(row: Row, width: int) -> UserError:
    return SettingNeededError(
        f"Line {row.line:,} has {counted(len(row.cells), 'cell')} where the table has {width:,}; "
        "mend that line, or choose whether such rows are padded or left out.",
        "ragged",
    )
