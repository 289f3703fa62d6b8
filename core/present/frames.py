"""Estimates and records as DataFrames of numbers."""

from collections.abc import Iterable, Mapping

import pandas as pd

from ..base.values import Value
from ..evaluation.intervals import Estimate


def estimate_frame(
    estimates: Iterable[Estimate], index: Iterable[object], name: str
) -> pd.DataFrame:
    """Columns of value, low and high. What is not estimable is NaN."""
    rows = [(one.value, one.low, one.high) for one in estimates]
    return pd.DataFrame(
        rows, pd.Index(list(index), name=name), ["value", "low", "high"], dtype=float
    )


def metric_frame(metrics: Mapping[str, Estimate]) -> pd.DataFrame:
    return estimate_frame(metrics.values(), metrics, "metric")


def records_frame(records: Iterable[Value]) -> pd.DataFrame:
    """A row for each record. An estimate takes three columns: its name, then with low and high."""
    flat = pd.json_normalize([record.model_dump() for record in records], sep="_")
    flat = flat.rename(
        columns=lambda name: name if name == "p_value" else name.removesuffix("_value")
    )
    return flat.astype(dict.fromkeys(flat.columns[flat.isna().all()], float))
