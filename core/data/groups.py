"""Rows that must stay on one side of a split, or a model would be tested on what it has seen."""

from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import Integers
from ..base.errors import counted
from ..base.reporter import note

FEWEST_GROUPS = 20
# A value on more of the rows than this is a filler such as "unknown", not one person's ID.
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
    # Columns shuffled one by one show how many repeats so few values would give by chance.
    generator = np.random.default_rng(0)
    shuffled = frame.apply(lambda column: column.array.take(generator.permutation(len(frame))))
    by_chance = int(pd.util.hash_pandas_object(shuffled, index=False).duplicated().sum())
    if len(distinct) < FEWEST_GROUPS or by_chance >= 0.8 * repeats:
        note(
            f"{counted(repeats, 'row')} repeat another, as is natural with so few distinct "
            "values; they count as separate cases."
        )
        return np.arange(len(frame))
    note(
        f"{counted(repeats, 'row')} repeat another in every feature; identical rows stay on "
        "the same side of every split."
    )
    return groups


def joined_by_id(groups: Integers, ids: "pd.Series[Any]") -> Integers:
    """The groups, merged wherever their rows share an ID."""
    codes, distinct = ids.factorize()
    sizes = np.append(np.bincount(codes[codes >= 0], minlength=len(distinct)), 0)[codes]
    shared = (sizes > 1) & (sizes <= max(MOST_SHARE_OF_ONE_ID * len(ids), 4))
    if not shared.any():
        return groups
    from scipy.sparse import coo_array, csgraph

    # Groups and IDs are the points of one graph, and each row links its group to its ID.
    links = (groups[shared], len(groups) + codes[shared])
    points = len(groups) + len(distinct)
    graph = coo_array((np.ones(shared.sum()), links), shape=(points, points))
    merged = pd.factorize(csgraph.connected_components(graph, directed=False)[1][groups])[0]
    if np.bincount(merged).max() > max(
        MOST_SHARE_OF_A_GROUP * len(groups), np.bincount(groups).max()
    ):
        note(f"Rows that share a “{ids.name}” link too much of the table to be kept together.")
        return groups
    note(
        f"{counted(int(shared.sum()), 'row')} share their “{ids.name}” with another; rows with one "
        "ID stay on the same side of every split."
    )
    return np.asarray(merged)
