"""Fuzzy c-means: every row belongs to every cluster by a degree."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.cluster import kmeans_plusplus
from sklearn.metrics import pairwise_distances_argmin

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint
from ...data.splits import sample_rows

# Softest first. With many columns the customary 2 pulls every centre to the overall mean.
FUZZIFIERS = (2.0, 1.5, 1.25, 1.1, 1.05)
# Centres are distinct while the closest two keep this share of their gap in the hardest clustering.
LEAST_GAP_SHARE = 0.6
FEWEST_ROWS_PER_CLUSTER = 10
ROWS_FOR_FUZZIFIER = 2_000
ROWS_FOR_CENTRES = 30_000
# So that a block's distances stay in the processor's cache.
ROWS_AT_ONCE = 2_048
LEAST_SQUARED_DISTANCE = 1e-30


@dataclass(frozen=True, eq=False)
class Clustering:
    centres: Floats
    fuzzifier: float
    homes: Integers  # the cluster to which each row belongs most, which is the nearest
    distances: Floats  # from each row to that cluster's centre

    @property
    def sizes(self) -> Integers:
        return np.bincount(self.homes, minlength=len(self.centres))

    def depths(self) -> Floats:
        """For each row, the share of its cluster that lies nearer the centre: 0 for the nearest."""
        order, sizes = np.lexsort((self.distances, self.homes)), self.sizes
        ranks = np.argsort(order) - (np.cumsum(sizes) - sizes)[self.homes]
        return np.asarray(ranks / sizes[self.homes])


def cluster(X: Floats, most: int, seed: int) -> Clustering:
    """Up to `most` clusters, none empty, with the softest fuzzifier that keeps them apart."""
    trial = X[sample_rows(len(X), ROWS_FOR_FUZZIFIER, seed)].astype(float)
    count = max(min(most, len(trial) // FEWEST_ROWS_PER_CLUSTER), 1)
    start = np.unique(kmeans_plusplus(trial, count, random_state=seed)[0], axis=0)
    fuzzifier, start = _softest_distinct(trial, start)
    centres = fuzzy_centres(X[sample_rows(len(X), ROWS_FOR_CENTRES, seed)], start, fuzzifier)
    used, homes = np.unique(pairwise_distances_argmin(X, centres), return_inverse=True)
    centres = centres[used]
    distances = np.linalg.norm(X - centres.astype(X.dtype)[homes], axis=1)
    return Clustering(centres, fuzzifier, homes, distances)


def _softest_distinct(X: Floats, start: Floats) -> tuple[float, Floats]:
    if len(start) == 1:
        return FUZZIFIERS[0], start
    hardest = fuzzy_centres(X, start, FUZZIFIERS[-1])
    for fuzzifier in FUZZIFIERS[:-1]:
        centres = fuzzy_centres(X, hardest, fuzzifier)
        if pdist(centres).min() >= LEAST_GAP_SHARE * pdist(hardest).min():
            return fuzzifier, centres
    return FUZZIFIERS[-1], hardest


def fuzzy_centres(
    X: Floats, start: Floats, fuzzifier: float, rounds: int = 40, tolerance: float = 1e-3
) -> Floats:
    """Bezdek's iteration, until no centre moves by `tolerance` of the rows' spread."""
    mean = X.mean(axis=0, dtype=float)
    # With rows as (x, 1, |x|²), one product gives all squared distances and another all sums.
    rows = np.ones((len(X), X.shape[1] + 2))
    centred = np.subtract(X, mean, out=rows[:, :-2])
    rows[:, -1] = np.einsum("ij,ij->i", centred, centred)
    settled = tolerance * np.sqrt(rows[:, -1].mean())
    centres = start - mean
    for _ in range(rounds):
        checkpoint()
        terms = np.column_stack([-2 * centres, (centres**2).sum(axis=1), np.ones(len(centres))])
        sums = np.zeros_like(terms)
        for first in range(0, len(rows), ROWS_AT_ONCE):
            block = rows[first : first + ROWS_AT_ONCE]
            sums += _membership_weights(terms @ block.T, fuzzifier) @ block
        # A centre that no row pulls stays where it is.
        moved = np.divide(sums[:, :-2], sums[:, [-2]], out=centres.copy(), where=sums[:, [-2]] > 0)
        shift, centres = np.linalg.norm(moved - centres, axis=1).max(), moved
        if shift <= settled:
            break
    return np.asarray(centres + mean)


def _membership_weights(squared: Floats, fuzzifier: float) -> Floats:
    """Memberships to the power of the fuzzifier, from squared distances (clusters × rows)."""
    np.maximum(squared, LEAST_SQUARED_DISTANCE, out=squared)
    # Relative to the nearest centre, so that high powers cannot overflow.
    nearness = np.divide(squared.min(axis=0), squared, out=squared)
    shares = nearness ** (1 / (fuzzifier - 1))
    # shares ** fuzzifier is shares * nearness, which saves a second power of the whole block.
    nearness *= shares
    nearness *= shares.sum(axis=0) ** -fuzzifier
    return np.asarray(nearness)
