"""The way in: a file's bytes become cells, then parsed columns, then a table."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd

from ...base.errors import UserError, quoted
from ...base.reporter import checkpoint, collecting_notes, note
from ..limits import check_file_size
from ..settings import Kind, ReadSettings, SettingNeededError
from ..table import Column, Table
from .cells import Source, read_cells
from .columns import Read, as_constant, is_constant, measured_column, text_column
from .conventions import Conventions
from .frames import cells_digest
from .grid import TypedColumn
from .kinds import Parsed, parse_as, parse_as_found
from .names import name_columns
from .vocabulary import Vocabulary

_THREADS = 2


def read_path(
    path: Path, settings: ReadSettings | None = None, expected: Mapping[str, Kind] | None = None
) -> Table:
    return read_table(read_bytes(path), path.name, settings, expected)


def read_bytes(path: Path) -> bytes:
    try:
        check_file_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise UserError(
            f"The file “{path}” cannot be opened ({error.strerror}); check its name and folder."
        ) from None


def read_table(
    source: Source,
    name: str,
    settings: ReadSettings | None = None,
    expected: Mapping[str, Kind] | None = None,
) -> Table:
    """Read a CSV file, a workbook or a DataFrame.

    For a file to be scored, `expected` gives the training file's names and kinds. Those columns
    take that name and kind, and doubt about any other column does not stop the read.
    """
    settings = settings or ReadSettings()
    kinds = {**settings.kinds, **(expected or {})}
    # Arrow and hashlib release the interpreter's lock, so threads do run side by side.
    with collecting_notes() as notes, ThreadPoolExecutor(_THREADS) as threads:
        digest = threads.submit(sha256, source) if isinstance(source, bytes) else None
        cells = read_cells(source, settings)
        names = name_columns([column.header for column in cells.columns], kinds)
        codes = [settings.missing_codes.get(column, ()) for column in names]
        parsed = []
        for result in threads.map(_parse, cells.columns, map(kinds.get, names), codes):
            checkpoint()
            parsed.append(result)
        conventions = Conventions(parsed, cells.found)

        values: dict[str, pd.Series[Any]] = {}
        columns: dict[str, Column] = {}
        for column, typed, missing in zip(names, cells.columns, codes, strict=True):
            current = parsed.pop(0)  # frees each column's working copy as soon as it is done
            try:
                series, summary = _column(column, current, typed, conventions, missing)
            except SettingNeededError:
                if expected is None or column in expected:
                    raise
                as_text = parse_as("text", current.vocabulary).vocabulary
                series, summary = text_column(column, "text", as_text)
            if column not in kinds and is_constant(summary):
                series, summary = as_constant(series), replace(summary, kind="constant")
            values[column], columns[column] = series, summary
        if not settings.encoding:
            _show_guessed_letters(cells.found.encoding, names, values.values())

    return Table(
        name=name,
        source=source,
        digest=digest.result().hexdigest() if digest else cells_digest(cells.columns),
        settings=settings,
        found=conventions.found(),
        frame=pd.DataFrame(values, copy=False),
        columns=columns,
        notes=tuple(notes),
        sheets=cells.sheets,
    )


def _show_guessed_letters(
    encoding: str | None, names: Sequence[str], columns: Iterable[pd.Series[Any]]
) -> None:
    """Older encodings cannot be told apart for sure, but the user can tell at a glance."""
    if encoding is None or encoding.lower().startswith(("ascii", "utf")):
        return
    worded = (one for one in columns if one.dtype in ("category", "str"))
    levels = (
        one.cat.categories if one.dtype == "category" else one[:1000].dropna() for one in worded
    )
    if accented := list(islice((text for text in chain(names, *levels) if not text.isascii()), 3)):
        note(
            f"The file was read as {encoding}, which gives {quoted(accented)}; if those letters "
            "are wrong, choose another encoding."
        )


def _parse(typed: TypedColumn, kind: Kind | None, codes: Sequence[str]) -> Parsed:
    vocabulary = Vocabulary.of(typed.cells).without([code.strip() for code in codes])
    if kind := kind or typed.kind:
        parsed = parse_as(kind, vocabulary)
    else:
        parsed = parse_as_found(typed.header, vocabulary, typed.is_text)
    markers = vocabulary.examples(vocabulary.present & ~parsed.vocabulary.present)
    return replace(parsed, markers=tuple(sorted(markers)))


def _column(
    name: str, parsed: Parsed, typed: TypedColumn, conventions: Conventions, codes: Sequence[str]
) -> Read:
    if codes:
        note(f"In “{name}”, {quoted(codes)} counted as missing, as you chose.")
    if parsed.markers:
        note(f"Cells that hold {quoted(parsed.markers)} counted as missing.")
    if parsed.kept_as_text:
        note(f"“{name}” holds numbers as text, and stays text; convert it if they are amounts.")
    if parsed.readings is None:
        return text_column(name, parsed.kind, parsed.vocabulary)
    values = conventions.values(name, parsed, typed.stored_numbers)
    series, summary = measured_column(name, parsed, values, codes)
    return series, replace(summary, is_guessed=name in conventions.guessed)
