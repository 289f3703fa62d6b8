"""From what people pass to a scikit-learn estimator to the tables that the methods work on."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from ..base.arrays import Floats, Integers
from ..base.errors import UserError, counted, quoted
from ..data.dataset import Classes, Dataset, Labelled
from ..data.preparation import as_numbers

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


def as_rows(X: Any, name: str = "X") -> Any:
    """A DataFrame as it came, or else a two-dimensional array with its cells as they came."""
    if isinstance(X, pd.DataFrame):
        if X.empty:
            raise UserError(f"“{name}” has the shape {X.shape}; it needs rows and columns.")
        return X
    rows = check_array(X, dtype=None, ensure_all_finite=False, input_name=name)
    # NumPy turns every number into text if a list holds any text.
    return np.array(X, dtype=object) if isinstance(X, list) and rows.dtype.kind == "U" else rows


def validation_rows(estimator: BaseEstimator, X: Any, reset: bool) -> Any:
    """The same, with its columns recorded on the estimator or compared with that record."""
    rows = as_rows(X)
    validate_data(estimator, rows, skip_check_array=True, reset=reset)
    return rows


def column_names(estimator: BaseEstimator) -> list[str]:
    """Those seen in fitting. Unnamed columns are x0, x1 and so on, as in scikit-learn."""
    unnamed = [f"x{place}" for place in range(estimator.n_features_in_)]
    return list(getattr(estimator, "feature_names_in_", unnamed))


def as_frame(rows: Any, names: list[str] | None = None) -> pd.DataFrame:
    """Columns of numbers, dates, text or categories, from what `as_rows` gave."""
    frame = pd.DataFrame(rows).reset_index(drop=True)
    frame.columns = pd.Index(names or [f"x{place}" for place in range(frame.shape[1])])
    for name, dtype in zip(frame.columns, frame.dtypes, strict=True):
        if not isinstance(dtype, pd.CategoricalDtype) and dtype != np.float64:
            frame[name] = _plain(frame[name])
    return frame


def _plain(column: pd.Series[Any]) -> pd.Series[Any]:
    if isinstance(column.dtype, pd.SparseDtype):
        column = pd.Series(np.asarray(column), name=column.name)
    found = pd.api.types.infer_dtype(column)
    if found == "complex":
        raise UserError(f"The column “{column.name}” holds complex numbers; make them real.")
    if found in ("timedelta", "timedelta64"):
        return pd.to_timedelta(column) / pd.Timedelta(days=1)
    if found == "period":
        return pd.Series(pd.PeriodIndex(column).to_timestamp())
    if column.dtype.kind in "biufM":
        return column
    if found in _NUMBERS:
        return pd.Series(column.to_numpy(dtype=float, na_value=np.nan))
    if found in ("date", "datetime", "datetime64"):
        return pd.to_datetime(column, utc=True)
    return column.astype("str").astype("category")


def check_numeric(X: Any) -> None:
    """Name the columns that a model of plain numbers cannot read; scikit-learn would not."""
    if not isinstance(X, pd.DataFrame):
        return
    for name, column in X.items():
        try:
            values = column.to_numpy(dtype=float, na_value=np.nan)
        except TypeError, ValueError:
            values = None
        if values is None or column.dtype.kind in "mM":
            raise UserError(f"The column “{name}” does not hold numbers; encode it first.")
        if not np.isfinite(values).all():
            raise UserError(f"The column “{name}” holds NaN or infinity; impute it first.")


def one_for_each_row(values: Any, name: str, rows: int) -> pd.Series[Any]:
    """Values are matched to rows by position, whatever their index."""
    if not isinstance(values, pd.Series):
        array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
        if array.shape[1:] not in ((), (1,)) or not array.ndim:
            raise UserError(f"“{name}” has the shape {array.shape}; give one value for each row.")
        values = pd.Series(column_or_1d(array, warn=name == "y"))
    if len(values) != rows:
        raise UserError(
            f"“{name}” has {counted(len(values), 'value')} but X has {counted(rows, 'row')}; "
            "give one for each row."
        )
    column: pd.Series[Any] = values.infer_objects()
    return column


def as_classes(values: Any, name: str, rows: int) -> tuple[Classes, NDArray[Any]]:
    """Each row's class, and the values that the classes stand for, in sorted order."""
    if values is None:
        # In the words that scikit-learn's tools look for.
        raise UserError(f"This requires {name} to be passed, but the target {name} is None.")
    labels, classes = pd.factorize(np.asarray(one_for_each_row(values, name, rows)), sort=True)
    if labels.min() < 0:
        raise UserError(f"“{name}” has blanks (NaN); drop those rows or fill them in.")
    if (
        classes.dtype.kind == "f"
        and not (np.isfinite(classes) & (classes == classes.round())).all()
    ):
        raise UserError(f"Unknown label type: “{name}” is continuous; give classes instead.")
    if len(classes) < 2:
        raise UserError(f"“{name}” holds only one class; two or more classes are needed.")
    return Classes(labels, len(classes)), classes


def as_two_classes(values: Any, name: str, rows: int) -> tuple[Classes, NDArray[Any]]:
    labels, classes = as_classes(values, name, rows)
    if len(classes) > 2:
        raise UserError(f"“{name}” must hold two values, but holds {quoted(classes)}; group them.")
    return labels, classes


def as_weights(values: Any, rows: int) -> Floats:
    weights = one_for_each_row(values, "sample_weight", rows).to_numpy(dtype=float, copy=True)
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
        raise UserError("“sample_weight” must be finite, never negative and not all zero.")
    return weights


def as_dataset(
    frame: pd.DataFrame,
    outcome: Classes,
    groups: Any = None,
    dates: Any = None,
    arm: Classes | None = None,
) -> Labelled:
    rows = np.arange(len(frame))
    grouped = rows if groups is None else _groups(groups, len(rows))
    dated = None if dates is None else _dates(dates, len(rows))
    return Dataset(frame, outcome, rows, grouped, dated, arm)


def _groups(groups: Any, rows: int) -> Integers:
    codes: Integers = one_for_each_row(groups, "groups", rows).factorize()[0]
    if codes.min() < 0:
        raise UserError("“groups” has blanks; give every row a group.")
    return codes


def _dates(dates: Any, rows: int) -> Floats:
    """A row with no date counts as the earliest."""
    column = _plain(one_for_each_row(dates, "dates", rows))
    if isinstance(column.dtype, pd.CategoricalDtype):
        raise UserError("“dates” must hold dates or numbers; convert it with pandas.to_datetime.")
    return np.nan_to_num(as_numbers(column), nan=-np.inf)
