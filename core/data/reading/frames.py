"""A DataFrame's columns as cells, each with what its dtype settles."""

from datetime import date
from hashlib import sha256
from typing import Any

import pandas as pd
import pyarrow as pa
from pandas.api import types

from ...base.errors import UserError
from ...base.reporter import note
from ..limits import check_shape
from ..settings import Kind
from .grid import TypedColumn
from .spelling import number_label

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


def frame_columns(frame: pd.DataFrame) -> list[TypedColumn]:
    check_shape(*frame.shape)
    if frame.empty:
        raise UserError("The DataFrame is empty; give one with rows and columns.")
    if frame.columns.nlevels > 1:
        raise UserError("The DataFrame has several levels of column names; flatten them to one.")
    columns = [_column(str(name), values) for name, values in frame.items()]
    # A key that was made the index must still keep one person's rows on one side of a split.
    key = frame.index.get_level_values(0)
    is_time = isinstance(key, pd.DatetimeIndex | pd.PeriodIndex)
    if key.name is not None and key.name not in frame.columns and not (key.is_unique or is_time):
        columns.append(TypedColumn(str(key.name), _texts(key.to_series()), False, "id"))
    return columns


def frame_digest(frame: pd.DataFrame) -> str:
    digest = sha256(str(list(frame.columns)).encode())
    for place in range(frame.shape[1]):
        values = frame.iloc[:, place]
        hashable = values.astype("str") if values.dtype == object else values
        digest.update(pd.util.hash_pandas_object(hashable, index=False).to_numpy().tobytes())
    return digest.hexdigest()


def _column(name: str, values: "pd.Series[Any]") -> TypedColumn:
    held = types.infer_dtype(values)
    kind: Kind | None = None
    if held in ("timedelta", "timedelta64"):
        note(f"“{name}” holds lengths of time, which were read as days.")
        values, held = pd.to_timedelta(values) / pd.Timedelta(days=1), "floating"
    if held in _NUMBERS:
        values = pd.to_numeric(values)
        # Whole numbers may still be IDs or postcodes, as they may in a file.
        kind = "number" if (values.dropna().astype(float) % 1 != 0).any() else None
        return TypedColumn(name, _cast(values), True, kind)
    if held in ("categorical", "boolean"):
        kind = "category"
    elif held in ("datetime64", "datetime", "date", "period"):
        kind = "date"
    return TypedColumn(name, _texts(values), False, kind, is_text=held == "string")


def _cast(numbers: "pd.Series[Any]") -> pa.ChunkedArray:
    """Arrow writes the shortest text that reads back as the same number."""
    if isinstance(numbers.dtype, pd.SparseDtype):
        numbers = numbers.astype(numbers.dtype.subtype)
    codes, distinct = numbers.factorize(use_na_sentinel=False)  # writing is slow, and most repeat
    return pa.chunked_array(
        [pa.array(pd.Series(distinct)).cast(pa.string()).fill_null("").take(codes)]
    )


def _texts(values: "pd.Series[Any]") -> pa.ChunkedArray:
    if types.infer_dtype(values) == "string":
        return pa.chunked_array(pa.array(values).cast(pa.string())).fill_null("")
    if values.dtype == object:  # it may hold lists, which cannot be counted
        values = values.map(_text, na_action="ignore")
    codes, distinct = values.factorize()
    # A blank's code is -1, which picks the last text.
    texts = pa.array([*map(_text, distinct), ""], pa.string())
    return pa.chunked_array([texts.take(codes % len(texts))])


def _text(value: object) -> str:
    if isinstance(value, pd.Period):
        value = value.start_time
    if isinstance(value, date):  # in any time zone, as its own clocks showed it
        return (
            pd.Timestamp(value)
            .tz_localize(None)
            .isoformat(" ", "seconds")
            .removesuffix(" 00:00:00")
        )
    return number_label(value) if isinstance(value, float) else str(value)
