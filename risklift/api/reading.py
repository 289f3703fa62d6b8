"""The verbs that open a table or a saved model."""

from typing import Unpack

import numpy as np
import pandas as pd

from ..core.base.reporter import note
from ..core.data.reading.read import read_bytes, read_table
from ..core.data.settings import ReadSettings
from ..core.data.table import Table
from ..core.store.model_file import open_model
from .arguments import (
    Data,
    FilePath,
    Reading,
    as_path,
    passing_on_notes,
    plain_errors,
    read_settings,
    source_of,
)
from .result import Result, row_labels


def read(data: Data, **reading: Unpack[Reading]) -> pd.DataFrame:
    """Read a CSV file or a workbook as the app does.

    Parameters
    ----------
    data : path or DataFrame
    **reading
        Whatever is not given is worked out from the file: `encoding`, `separator`, `sheet`,
        `header_line` (from 1; 0 for none), `decimal`, `day_first`, `ragged` ("pad" or "skip"),
        `kind` (such as ``{"region": "category"}``) and `missing` (such as ``{"age": -9}``).

    Returns
    -------
    DataFrame
        Numbers are floats, dates are datetimes, categories are categoricals, and IDs and free
        text are strings. Notes on the reading are in ``attrs["notes"]``, and come as a
        `RiskliftWarning`.

    Examples
    --------
    >>> risklift.read("sample_data/german_credit.csv").shape
    (1000, 20)
    """
    with plain_errors(), passing_on_notes() as notes:
        table = open_table(data, reading)
        for text in table.notes:
            note(text)
    frame = table.frame.set_axis(row_labels(table))
    frame.attrs["notes"] = notes
    return frame


def inspect(data: Data, **reading: Unpack[Reading]) -> pd.DataFrame:
    """Show how each column is read.

    Parameters
    ----------
    data : path or DataFrame
    **reading
        How to read a file, as for `read`.

    Returns
    -------
    DataFrame
        For each column by name, its `kind`, its `missing` and `distinct` counts, and a number's
        `mean`. Its ``attrs`` hold the count of `rows`, the `read` settings, and `notes`.

    Examples
    --------
    >>> risklift.inspect("sample_data/german_credit.csv").loc["creditability", "kind"]
    'category'
    """
    with plain_errors():
        table = open_table(data, reading)
    rows = [
        (
            one.kind,
            one.missing,
            one.distinct,
            table.frame[name].mean() if one.kind == "number" else np.nan,
        )
        for name, one in table.columns.items()
    ]
    names = pd.Index(list(table.columns), name="name")
    found = pd.DataFrame(rows, names, ["kind", "missing", "distinct", "mean"])
    settings = table.found.model_dump(exclude_defaults=True)
    found.attrs = {"rows": len(table), "read": settings, "notes": list(table.notes)}
    return found


def load(path: FilePath) -> Result:
    """Open a saved model. This runs no code from the file.

    Parameters
    ----------
    path : path

    Returns
    -------
    Result
        With everything but `held_out`, since a model file holds no rows.

    Examples
    --------
    >>> risklift.train(loans, "creditability", event="bad", model="tree").save("tree.risklift")
    >>> risklift.load("tree.risklift").method
    'Decision tree'
    """
    return Result(open_model(read_bytes(as_path(path))))


def open_table(data: Data, reading: Reading, base: ReadSettings | None = None) -> Table:
    settings = read_settings(reading, base)
    return read_table(*source_of(data), settings)
