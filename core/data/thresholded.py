"""A number column cut into ordered bands. A value that equals a cut belongs to the band above."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from ..base.errors import UserError
from .reading.spelling import number_label
from .table import Table

ROWS_FOR_MIDDLE = 20_000


def band_names(cuts: Sequence[float]) -> tuple[str, ...]:
    """Lowest first: "under 3", "3 to under 5", "5 or more"."""
    edges = [number_label(cut) for cut in cuts]
    between = (f"{low} to under {high}" for low, high in pairwise(edges))
    return (f"under {edges[0]}", *between, f"{edges[-1]} or more")


def cut_into_bands(table: Table, column: str, cuts: Sequence[float]) -> pd.Series[str]:
    """Each row's band as an ordered categorical; blanks stay blank."""
    if table.columns[column].kind != "number":
        raise UserError(
            f"“{column}” was not read as a number, so it cannot be cut at a threshold; "
            "choose its values instead, or have it read as a number."
        )
    values = table.frame[column].to_numpy()
    codes = -np.isnan(values).astype(np.int8)
    for cut in cuts:
        codes += values >= cut
    names = pd.Index(band_names(cuts), dtype="str")
    bands = pd.Categorical.from_codes(codes, names, ordered=True)
    return pd.Series(bands, index=table.frame.index, name=column)


def middle_cut(table: Table, column: str) -> float:
    """The value that splits a number column most evenly, leaving rows on both sides."""
    values = table.frame[column].to_numpy()
    sample = values[:: len(values) // ROWS_FOR_MIDDLE + 1]
    # The extremes are added in case the sample holds only one of the values.
    sample = np.append(sample[~np.isnan(sample)], [np.nanmin(values), np.nanmax(values)])
    distinct, counts = np.unique(sample, return_counts=True)
    middle = float(distinct[1 + np.abs(counts.cumsum()[:-1] - len(sample) / 2).argmin()])
    rounded = float(f"{middle:.3g}")
    return (
        rounded
        if abs(np.mean(sample < rounded) - np.mean(sample < middle)) < 0.02
        and sample.min() < rounded <= sample.max()
        else middle
    )
