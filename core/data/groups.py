"""Rows that must stay on one side of a split, or a model would be tested on what it has seen."""

from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Integers
from ..base.errors import counted
from ..base.reporter import note
from .near_twins import near_twins

FEWEST_GROUPS = 20
# A value on more of the rows than this, and on far more than most, is a filler such as "unknown".
MOST_SHARE_OF_ONE_ID = 0.05
MOST_SHARE_OF_A_GROUP = 0.2


def duplicate_groups(frame: pd.DataFrame) -> Integers:
    """One number for each set of identical rows, or for each row where repeats are natural.

    The outcome is no part of the comparison: parting twins by outcome would teach a model the
    opposite of what it is then tested on.
    """
    groups, distinct = pd.factorize(pd.util.hash_pandas_object(frame, index=False))
    repeats = len(frame) - len(distinct)
    if not repeats:
        return groups
    said = f"{counted(repeats, 'row repeats', 'rows repeat')} another"
    # Columns shuffled one by one show how many repeats so few values would give by chance.
    generator = np.random.default_rng(0)
    shuffled = frame.apply(lambda column: column.array.take(generator.permutation(len(frame))))
    by_chance = int(pd.util.hash_pandas_object(shuffled, index=False).duplicated().sum())
    if len(distinct) < FEWEST_GROUPS or by_chance >= 0.8 * repeats:
        note(f"{said}, as is natural with so few distinct values; they count as separate cases.")
        return np.arange(len(frame))
    note(f"{said} in every feature; identical rows stay on the same side of every split.")
    return groups


def joined_by_id(groups: Integers, ids: pd.Series[Any]) -> Integers:
    """The groups, merged wherever their rows share an ID."""
    codes, distinct = ids.factorize()
    sizes = np.append(np.bincount(codes[codes >= 0], minlength=len(distinct)), 0)[codes]
    most = max(MOST_SHARE_OF_ONE_ID * len(ids), 4 * len(ids) / max(len(distinct), 1))
    shared = np.flatnonzero((sizes > 1) & (sizes <= most))
    by_id = shared[np.argsort(codes[shared], kind="stable")]
    pairs = np.array([by_id[:-1], by_id[1:]])[:, np.diff(codes[by_id]) == 0]
    return _joined(groups, pairs, f"share their “{ids.name}” with another")


def joined_by_likeness(groups: Integers, frame: pd.DataFrame) -> Integers:
    """The groups, merged wherever their rows look like one person's."""
    firsts = np.flatnonzero(~pd.Index(groups).duplicated())
    found = near_twins(frame.take(firsts) if len(firsts) < len(frame) else frame)
    if found is None:
        return groups
    column, pairs = found
    how = f"match another in “{column}” and in far more columns than chance would give"
    return _joined(groups, firsts[pairs], how)


def _joined(groups: Integers, pairs: Integers, how: str) -> Integers:
    if not pairs.size:
        return groups
    from scipy.sparse import coo_array, csgraph

    links = coo_array((np.ones(pairs.shape[1]), groups[pairs]), shape=(len(groups), len(groups)))
    merged = pd.factorize(csgraph.connected_components(links, directed=False)[1][groups])[0]
    rows = f"{counted(len(np.unique(pairs)), 'row')} {how}"
    most = max(MOST_SHARE_OF_A_GROUP * len(groups), int(np.bincount(groups).max()))
    if np.bincount(merged).max() > most:
        note(f"{rows}, but they link too much of the table to be kept on one side of a split.")
        return groups
    note(f"{rows}; they may be one person's, so they stay on the same side of every split.")
    return np.asarray(merged)
