"""Under-sampling by fuzzy c-means, with one cut-off for each cluster."""

import numpy as np

from ...base.arrays import Floats, Integers
from ...data.preparation import Preparation
from .base import UnderSampler
from .fuzzy import cluster


class FuzzyCut(UnderSampler):
    """Each cluster keeps the same share of its rows: those nearest its centre."""

    def __init__(
        self,
        ratio: float = 1.0,
        sizes: str = "",
        clusters: int = 8,
        preparation: Preparation | None = None,
        random_state: int = 0,
    ) -> None:
        super().__init__(ratio, sizes, preparation, random_state)
        self.clusters = clusters

    def _choose(self, X: Floats, y: Integers, sizes: dict[int, int]) -> Integers:
        kept = [np.flatnonzero(~np.isin(y, list(sizes)))]
        for label, size in sizes.items():
            rows = np.flatnonzero(y == label)
            depths = cluster(X[rows], self.clusters, self.random_state).depths()
            kept.append(rows[np.argsort(depths, kind="stable")[:size]])
        return np.concatenate(kept)
