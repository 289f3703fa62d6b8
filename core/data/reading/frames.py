"""A DataFrame's columns as cells, each with what its dtype settles."""

from datetime import date
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api import types

from ...base.errors import UserError
from ...base.reporter import note
from ..limits import check_shape
from ..settings import Kind
from .grid import TypedColumn

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


def frame_columns(frame: pd.DataFrame) -> list[TypedColumn]:
    check_shape(*frame.shape)
    if frame.empty:
        raise UserError("The DataFrame is empty; give one with rows and columns.")
    if frame.columns.nlevels > 1:
        raise UserError("The DataFrame has several levels of column names; flatten them to one.")
    columns = [_column(str(name), values) for name, values in frame.items()]
    if (key := _repeated_key(frame)) is not None:
        columns.append(TypedColumn(str(key.name), _texts(key.to_series()), False, "id"))
    return columns


def cells_digest(columns: list[TypedColumn]) -> str:
    digest = sha256()
    for column in columns:
        cells = column.cells.combine_chunks()
        joined = pc.binary_join(pa.ListArray.from_arrays([0, len(cells)], cells), "\0")
        digest.update(f"\0{column.header}\0".encode())
        digest.update(joined[0].as_buffer())
    return digest.hexdigest()


def _repeated_key(frame: pd.DataFrame) -> pd.Index[Any] | None:
    """An ID that was made the index must still keep one person's rows on one side of a split."""
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    named = [
        level
        for level in levels
        if level.name is not None and not isinstance(level, pd.DatetimeIndex | pd.PeriodIndex)
    ]
    # Beside a month or a branch, the person is the level with the most values.
    key = max(named, key=pd.Index.nunique, default=None)
    return None if key is None or key.is_unique or key.name in frame.columns else key


def _column(name: str, values: pd.Series[Any]) -> TypedColumn:
    if isinstance(values.dtype, pd.SparseDtype):
        values = values.astype(values.dtype.subtype)
    held = types.infer_dtype(values)
    kind: Kind | None = None
    if held in ("timedelta", "timedelta64"):
        note(f"“{name}” holds lengths of time, which were read as days.")
        values, held = pd.to_timedelta(values) / pd.Timedelta(days=1), "floating"
    if held in _NUMBERS:
        numbers = values.astype("Float64").to_numpy(dtype=float, na_value=np.nan)
        # Whole numbers may still be IDs or postcodes, as they may in a file.
        kind = "number" if (np.isfinite(numbers) & (numbers != numbers.round())).any() else None
        is_plain = values.dtype.kind in "iuf"
        return TypedColumn(name, _digits(values) if is_plain else _texts(values), True, kind)
    if held in ("categorical", "boolean"):
        kind = "category"
    elif held in ("datetime64", "datetime", "date", "period"):
        kind = "date"
    return TypedColumn(name, _texts(values), False, kind, is_text=held == "string")


def _digits(numbers: pd.Series[Any]) -> pa.ChunkedArray:
    """Arrow writes the shortest text that reads back as the same number."""
    codes, distinct = numbers.factorize(use_na_sentinel=False)  # writing is slow, and most repeat
    texts = pa.array(pd.Series(distinct)).cast(pa.string())
    return pa.chunked_array([texts.fill_null("").take(codes)])


def _texts(values: pd.Series[Any]) -> pa.ChunkedArray:
    if isinstance(values.dtype, pd.StringDtype):
        return pa.chunked_array(pa.array(values).cast(pa.string())).fill_null("")
    if values.dtype.kind in "OSV" and not isinstance(values.dtype, pd.CategoricalDtype):
        # It may hold anything, and lists cannot be counted.
        cells = zip(values.tolist(), values.isna().tolist(), strict=True)
        return pa.chunked_array(
            [["" if blank else _text(one) for one, blank in cells]], pa.string()
        )
    codes, distinct = values.factorize()
    # A blank's code is -1, which picks the last text.
    texts = pa.array([*map(_text, distinct), ""], pa.string())
    return pa.chunked_array([texts.take(codes % len(texts))])


def _text(value: object) -> str:
    if isinstance(value, pd.Period):
        value = value.start_time
    if isinstance(value, date):  # in any time zone, as its own clocks showed it
        written = pd.Timestamp(value).tz_localize(None).isoformat(" ", "seconds")
        return written.removesuffix(" 00:00:00")
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return value.hex() if isinstance(value, bytes) else str(value).encode(errors="replace").decode()
