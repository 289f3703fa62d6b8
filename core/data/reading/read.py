"""The way in: a file's bytes become a table."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

import pandas as pd

from ..settings import Kind, ReadSettings
from ..table import Column, Table
from .cells import read_cells


def read_path(
    path: Path, settings: ReadSettings | None = None, expected: Mapping[str, Kind] | None = None
) -> Table:
    return read_table(path.read_bytes(), path.name, settings, expected)


def read_table(
    source: bytes,
    name: str,
    settings: ReadSettings | None = None,
    expected: Mapping[str, Kind] | None = None,
) -> Table:
    settings = settings or ReadSettings()
    cells = read_cells(source, settings)
    values, columns = {}, {}
    for header, column in zip(cells.headers, cells.columns, strict=True):
        text = column.to_pandas().str.strip().replace("", None)
        numbers = pd.to_numeric(text, errors="coerce").astype("float64")
        kind: Kind = "number" if numbers.count() == text.count() else "category"
        if text.nunique(dropna=False) == 1:
            kind = "constant"
        elif text.is_unique and (kind == "category" or header.lower().endswith("id")):
            kind = "id"
        kind = (expected or {}).get(header, settings.kinds.get(header, kind))
        series = {"number": numbers, "id": text, "text": text}.get(kind, text.astype("category"))
        values[header] = series
        columns[header] = Column(header, kind, int(series.isna().sum()), series.nunique())
    digest = sha256(source).hexdigest()
    return Table(name, source, digest, settings, settings, pd.DataFrame(values), columns, ())
