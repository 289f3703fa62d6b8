"""How strongly each pair of columns goes together, numbers and categories alike."""

import numpy as np
import pandas as pd

from ..base.arrays import Flags, Floats
from .profiles import banded
from .splits import sample_rows

SAMPLED_ROWS = 5_000
FEWEST_ROWS = 30  # in common, for a pair to be measured
FEWEST_UNUSUAL = 5


def associations(frame: pd.DataFrame) -> pd.DataFrame:
    """Spearman's correlation between numbers, Cramér's V between categories, and the correlation
    ratio of ranks between one of each. The last two have no sign, and are corrected for chance.
    """
    categories = [name for name in frame if isinstance(frame[name].dtype, pd.CategoricalDtype)]
    numbers = [name for name in frame if name not in categories]
    ranks = frame[numbers].rank(pct=True).to_numpy(dtype=float) - 0.5
    present = (~np.isnan(ranks)).astype(float)
    ranks = np.nan_to_num(ranks)
    hot, starts = _one_hot(frame[categories])
    with np.errstate(divide="ignore", invalid="ignore"):
        mixed = _correlation_ratios(hot, starts, ranks, present)
        matrix = np.block(
            [[_correlations(ranks, present), mixed.T], [mixed, _cramers_v(hot, starts)]]
        )
    matrix = np.clip(np.nan_to_num(matrix, posinf=0, neginf=0), -1, 1)
    np.fill_diagonal(matrix, 1)
    names = numbers + categories
    return pd.DataFrame(matrix, names, names).loc[frame.columns, frame.columns]


def sample_of(frame: pd.DataFrame, among: Flags) -> pd.DataFrame:
    rows = np.flatnonzero(among)
    return frame.take(rows[sample_rows(len(rows), SAMPLED_ROWS)])


def varying(frame: pd.DataFrame) -> list[str]:
    """The columns with enough rows, and enough that differ, for a correlation to mean anything."""
    counts = {name: frame[name].value_counts() for name in frame.columns}
    return [
        name
        for name, rows in counts.items()
        if rows.sum() >= FEWEST_ROWS and rows.sum() - rows.max() >= FEWEST_UNUSUAL
    ]


def clustered_order(matrix: pd.DataFrame) -> list[str]:
    """Column names, with those that go together side by side (agglomerative clustering)."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    if len(matrix) < 3:
        return list(matrix.columns)
    distances = 1 - np.abs(matrix.to_numpy()[np.triu_indices(len(matrix), 1)])
    tree = linkage(distances, "average", optimal_ordering=len(matrix) <= 200)
    return list(matrix.columns[leaves_list(tree)])


def closest_to(matrix: pd.DataFrame, column: str, count: int) -> list[str]:
    """This many columns that go most with the one named, in clustered order."""
    nearest = matrix[column].abs().nlargest(count).index
    return clustered_order(matrix.loc[nearest, nearest])


def strongest_pairs(matrix: pd.DataFrame, count: int) -> list[tuple[str, str, float]]:
    rows, columns = np.triu_indices(len(matrix), 1)
    values = matrix.to_numpy()[rows, columns]
    return [
        (matrix.index[rows[pair]], matrix.index[columns[pair]], float(values[pair]))
        for pair in np.argsort(-np.abs(values), kind="stable")[:count]
    ]


def _one_hot(frame: pd.DataFrame) -> tuple[Floats, list[int]]:
    """One indicator per level that occurs, and where each column's indicators start."""
    blocks = [np.zeros((len(frame), 0), dtype=bool)]
    for name in frame:
        bands, _ = banded(frame[name])
        blocks.append(bands[:, None] == np.unique(bands))
    starts = np.cumsum([block.shape[1] for block in blocks])[:-1]
    return np.hstack(blocks).astype(float), starts.tolist()


def _correlations(ranks: Floats, present: Floats) -> Floats:
    """Each pair is compared on the rows where both have a value."""
    rows, sums = present.T @ present, ranks.T @ present
    spreads = (ranks**2).T @ present - sums**2 / rows
    usable = (rows >= FEWEST_ROWS) & (spreads > 1e-9) & (spreads.T > 1e-9)
    products = ranks.T @ ranks - sums * sums.T / rows
    return np.asarray(np.where(usable, products / np.sqrt(spreads * spreads.T), 0))


def _correlation_ratios(hot: Floats, starts: list[int], ranks: Floats, present: Floats) -> Floats:
    if not starts:
        return np.zeros((0, ranks.shape[1]))
    rows = present.sum(axis=0)
    centred = (ranks - ranks.sum(axis=0) / np.maximum(rows, 1)) * present
    sizes, total = hot.T @ present, (centred**2).sum(axis=0)
    between = np.add.reduceat((hot.T @ centred) ** 2 / np.maximum(sizes, 1), starts)
    levels = np.add.reduceat((sizes > 0).astype(int), starts)
    explained = 1 - (1 - between / total) * (rows - 1) / (rows - levels)
    return np.asarray(
        np.sqrt(np.where((total > 1e-9) & (rows >= FEWEST_ROWS + 2 * levels), explained, 0).clip(0))
    )


def _cramers_v(hot: Floats, starts: list[int]) -> Floats:
    """With Bergsma's correction, without which any two many-valued columns look related."""
    if not starts:
        return np.zeros((0, 0))
    sizes, spare = hot.sum(axis=0), len(hot) - 1
    cells = (hot.T @ hot) ** 2 / np.outer(sizes, sizes)
    freedom = np.diff([*starts, hot.shape[1]]) - 1
    phi = np.add.reduceat(np.add.reduceat(cells, starts), starts, axis=1) - 1
    phi = (phi - np.outer(freedom, freedom) / spare).clip(0)
    room = freedom - freedom**2 / spare
    return np.asarray(np.sqrt(phi / np.minimum.outer(room, room)))
