"""SMOTE inside the clusters where a class is at home, and most of all where it is sparse."""

import numpy as np
from imblearn.over_sampling import KMeansSMOTE
from scipy.spatial.distance import pdist
from sklearn.base import BaseEstimator
from sklearn.cluster import MiniBatchKMeans

from ...base.arrays import Flags, Floats, Integers
from ...base.reporter import checkpoint, note
from ...data.preparation import Preparation
from ...data.splits import sample_rows
from .base import OverSampler, usable_neighbours

HOME_SHARE = 0.5
# The least part of a class that its clusters must hold, or a few rows would stand for them all.
LEAST_COVERED = 0.25
ROWS_FOR_SPARSITY = 400
DENSITY_EXPONENT = 2


class KMeansSmote(OverSampler):
    def __init__(
        self,
        ratio: float = 1.0,
        sizes: str = "",
        clusters: int = 8,
        neighbours: int = 5,
        preparation: Preparation | None = None,
        random_state: int = 0,
    ) -> None:
        super().__init__(ratio, sizes, preparation, random_state)
        self.clusters = clusters
        self.neighbours = neighbours

    def _make(self, X: Floats, y: Integers, wanted: dict[int, int]) -> list[Floats]:
        k_means = MiniBatchKMeans(min(self.clusters, len(y)), random_state=self._seed)
        clusters = k_means.fit_predict(X)
        return [self._grow(X, y == label, clusters, count) for label, count in wanted.items()]

    def _grow(self, X: Floats, members: Flags, clusters: Integers, count: int) -> Floats:
        checkpoint()
        neighbours = usable_neighbours(self.neighbours, int(members.sum()))
        homes = _homes(clusters, members, neighbours)
        parents = np.flatnonzero(members & (homes >= 0))
        # The library wants a second class: one row, in no cluster, is enough.
        rows = np.append(parents, np.argmin(members))
        smote = _SteadyKMeansSMOTE(
            sampling_strategy={1: len(parents) + count},
            k_neighbors=neighbours,
            kmeans_estimator=_KnownClusters(
                np.append(homes[parents].astype(int), -1), int(homes.max()) + 1
            ),
            cluster_balance_threshold=0.0,
            random_state=self._seed,
        )
        is_parent = (np.arange(len(rows)) < len(parents)).astype(int)
        made = smote.fit_resample(X[rows], is_parent)[0][len(rows) :]
        # Each cluster's share is rounded up, which leaves a few rows too many.
        return np.asarray(made[sample_rows(len(made), count, self._seed)])


def _homes(clusters: Integers, members: Flags, neighbours: int) -> Integers:
    """Each row's cluster if the class may grow there, and otherwise -1."""
    inside = np.bincount(clusters, members)
    shares = inside / np.maximum(np.bincount(clusters), 1)
    for least in (HOME_SHARE, min(members.mean(), HOME_SHARE)):
        fit = (shares >= least) & (inside > neighbours)
        if inside[fit].sum() < LEAST_COVERED * inside.sum():
            continue
        if least < HOME_SHARE:
            note(
                "K-Means SMOTE relaxed its rule: too few rows of a class lay in clusters where it "
                "is the majority, so it used those where it is at least as common as overall."
            )
        return np.where(fit[clusters], clusters, -1)
    note(
        "K-Means SMOTE relaxed its rule: a class was too thinly spread over the clusters, "
        "so all its rows were treated as one cluster."
    )
    return np.zeros_like(clusters)


class _KnownClusters(BaseEstimator):
    """Stands in for k-means, which the library would run again for every class."""

    def __init__(self, labels: Integers, n_clusters: int) -> None:
        self.labels = labels
        self.n_clusters = n_clusters

    def fit(self, X: Floats) -> _KnownClusters:
        return self

    def predict(self, X: Floats) -> Integers:
        return self.labels

    fit_predict = predict


class _SteadyKMeansSMOTE(KMeansSMOTE):
    def _find_cluster_sparsity(self, X: Floats) -> float:
        """The library's measure, from a sample of the rows and with a fixed exponent.

        Its own takes memory for every pair, is 0 / 0 for identical rows, and has an exponent
        that grows with the cluster, so that one cluster gets nearly every new row.
        """
        distance = pdist(X[sample_rows(len(X), ROWS_FOR_SPARSITY)]).mean()
        return max(float(distance), 1e-6) ** DENSITY_EXPONENT / len(X)
