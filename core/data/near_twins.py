"""Rows that look like one person entered twice, in a table with no ID to say so."""

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Integers

TELLING_COLUMNS = 3
LEAST_DISTINCT = 0.3  # of the rows, for a column's values to be rare enough to mark a person
FEWEST_COLUMNS = 5
MOST_ROWS_WITH_A_VALUE = 12
# How far a pair must go from the usual agreement towards agreeing in every column.
LEAST_LIKENESS = 0.4
# Such pairs count only if they are this common, and this many times commoner than by chance.
LEAST_SHARE, LEAST_EXCESS = 0.02, 5
PAIRS_TRIED = 2_000


def near_twins(frame: pd.DataFrame) -> tuple[str, Integers] | None:
    """A column, and pairs of rows (2 × pairs) that share a rare value of it and much else."""
    if frame.shape[1] < FEWEST_COLUMNS:
        return None
    sample = frame.iloc[:: len(frame) // PAIRS_TRIED + 1]
    distinct = sample.select_dtypes(["number", "datetime"]).nunique()
    for name in distinct[distinct >= LEAST_DISTINCT * len(sample)].nlargest(TELLING_COLUMNS).index:
        pairs, others = _sharing_a_value(frame[name].to_numpy()), frame.drop(columns=name)
        if pairs.shape[1] < LEAST_SHARE * len(frame):
            continue
        strangers = np.random.default_rng(0).integers(len(frame), size=(2, PAIRS_TRIED))
        by_chance = _agreement(others, strangers)
        enough = by_chance.mean() + LEAST_LIKENESS * (1 - by_chance.mean())
        tried = _agreement(others, pairs[:, :: pairs.shape[1] // PAIRS_TRIED + 1])
        share = np.mean(tried >= enough)
        is_common = share * pairs.shape[1] >= LEAST_SHARE * len(frame)
        if is_common and share > LEAST_EXCESS * np.mean(by_chance >= enough):
            return name, pairs[:, _agreement(others, pairs) >= enough]
    return None


def _sharing_a_value(values: Floats) -> Integers:
    """Every pair of rows with the same rare value."""
    order = np.argsort(values, kind="stable")
    ordered = values[order]
    runs = np.cumsum(np.append(True, ordered[1:] != ordered[:-1]))  # each blank is its own run
    is_rare = np.bincount(runs)[runs] <= MOST_ROWS_WITH_A_VALUE
    order, runs = order[is_rare], runs[is_rare]
    pairs = [np.zeros((2, 0), dtype=int)]
    for gap in range(1, MOST_ROWS_WITH_A_VALUE):
        places = np.flatnonzero(runs[gap:] == runs[:-gap])
        pairs.append(order[[places, places + gap]])
    return np.hstack(pairs)


def _agreement(frame: pd.DataFrame, pairs: Integers) -> Floats:
    """The share of the columns in which the two rows of each pair agree."""
    total = np.zeros(pairs.shape[1])
    for name in frame:
        column = frame[name]
        values = column.cat.codes if column.dtype == "category" else column
        first, second = values.to_numpy()[pairs]
        total += (first == second) | (pd.isna(first) & pd.isna(second))
    return total / frame.shape[1]
