"""Text files: the encoding, the separator, and the split into cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Self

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
# Those that spreadsheets and databases export. Rarer ones would win on a few stray symbols.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258, 874, 850)),
    *("cp932", "euc-jp", "gb18030", "cp949", "big5", "koi8-r", "mac-roman"),
)
_HEAD_CHARACTERS = 1_000_000
_LINES_NAMED = 5
_COUNTED_AT_ONCE = 1 << 18


class _Dialect(NamedTuple):
    separator: str
    padded: bool  # spaces after a separator belong to it: they come in runs, or before a quote

    @classmethod
    def of(cls, separator: str, lines: list[str]) -> Self:
        return cls(separator, separator == " " or f'{separator} "' in "".join(lines))


class _Text(NamedTuple):
    source: bytes
    encoding: str
    line_count: int
    has_quotes: bool

    def lines(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.source), self.encoding)


def read_delimited(source: bytes, settings: ReadSettings) -> Grid:
    line_count = _line_count(source)
    check_shape(rows=line_count - HEAD_ROWS)
    encoding = (
        settings.encoding
        or chardet.detect(source, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)[
            "encoding"
        ]
    )
    if encoding is None:
        raise UserError("The file is not a table; save it as CSV or as an Excel workbook.")
    try:
        return _read(
            _Text(source, encoding, line_count, b'"' in source), settings.but(encoding=encoding)
        )
    except UnicodeError, LookupError:
        raise SettingNeededError(
            f"The file cannot be read as “{encoding}”; choose another encoding.", "encoding"
        ) from None


def _read(text: _Text, settings: ReadSettings) -> Grid:
    lines = text.lines().readlines(_HEAD_CHARACTERS)
    start = "".join(lines[:3]).lstrip()
    if re.match(r'(?i)<(!doctype|html|\?xml|table)\b|\[?\s*\{\s*"|%PDF', start):
        raise UserError("The file is not a plain table; save it as CSV or as an Excel workbook.")
    declared = re.match(r'(?i)"?sep=([\t !#-~])"?\W*?\n', start)
    if declared:
        lines[0] = "\n"
    separator = settings.separator or (declared[1] if declared else _likely_separator(lines))
    dialect = _Dialect.of(separator, lines)
    layout = find_layout(_head(lines, dialect), settings.header_line)

    skipped = layout.first_line - 1
    cells = _split_regular(text, dialect, layout)
    if text.has_quotes and (cells is None or len(cells) != text.line_count - skipped):
        _check_quotes(islice(text.lines(), skipped, None), dialect, skipped)
    if cells is None:
        rows = _rows(islice(text.lines(), skipped, None), dialect, skipped)
        cells = stack_rows(_evened(rows, layout, settings), layout.width)
    return Grid(layout.header, cells, settings.but(separator=separator))


def _line_count(source: bytes) -> int:
    codes = np.frombuffer(source, np.uint8)
    pieces = np.array_split(codes, len(codes) // _COUNTED_AT_ONCE + 1)
    for end in b"\n\r":
        if ends := sum(int(np.count_nonzero(piece == end)) for piece in pieces):
            return ends + int(codes[-1] != end)
    return 1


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
    sample = io.StringIO("".join(lines[:HEAD_ROWS])[: csv.field_size_limit() - 1]).readlines()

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


def _split_regular(text: _Text, dialect: _Dialect, layout: Layout) -> pa.Table | None:
    """The quick way, which serves when every row has the same number of cells."""
    if dialect.padded:  # Arrow cannot skip the spaces
        return None
    names = [str(place) for place in range(layout.width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(text.source),
            pyarrow.csv.ReadOptions(
                column_names=names,
                skip_rows=layout.first_line - 1,
                encoding=text.encoding,
                block_size=4 << 20,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.separator,
                newlines_in_values=text.has_quotes,
                ignore_empty_lines=False,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None


def _check_quotes(lines: Iterator[str], dialect: _Dialect, skipped: int) -> None:
    """A quote that is never closed would swallow the rows below it without a word."""
    reader = csv.reader(
        lines, delimiter=dialect.separator, skipinitialspace=dialect.padded, strict=True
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
