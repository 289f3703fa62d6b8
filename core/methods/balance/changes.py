"""What a sampler did to one fold's training rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Flags, Floats, Integers
from ...base.values import Value
from ...data.splits import sample_rows
from .batches import Batch

FATES = ("kept", "dropped", "made")
MOST_POINTS = 2_000
ROWS_FOR_AXES = 5_000


class BalanceCounts(Value):
    """Rows per class, all in the same held-out fold."""

    before: list[int]
    after: list[int]
    test: list[int]
    weights: list[float] | None = None  # of one row of each class, if rows were weighted

    @classmethod
    def of(cls, y: Integers, balanced: Batch, test: Integers) -> BalanceCounts:
        before, after, tested = (
            np.bincount(labels, minlength=y.max() + 1) for labels in (y, balanced.y, test)
        )
        weights = None
        if balanced.weights is not None:
            weights = (np.bincount(balanced.y, balanced.weights) / after).tolist()
        return cls(
            before=before.tolist(), after=after.tolist(), test=tested.tolist(), weights=weights
        )


@dataclass(frozen=True, eq=False)
class BalancePicture:
    """A random sample of the real and made rows, on the real rows' first principal components."""

    points: Floats  # rows × 2
    labels: Integers
    fates: Integers  # positions in FATES
    rows: int  # how many the sample was drawn from
    variance_share: float

    @classmethod
    def of(cls, X: Floats, y: Integers, balanced: Batch, seed: int) -> BalancePicture:
        before, after = _identities(X, y), _identities(balanced.X, balanced.y)
        dropped: Flags = ~before.isin(after)
        made = np.flatnonzero(~after.isin(before))
        shown = sample_rows(len(X) + len(made), MOST_POINTS, seed)
        real, new = shown[shown < len(X)], made[shown[shown >= len(X)] - len(X)]
        points, share = _projected(
            np.vstack([X[real], balanced.X[new]]), X[sample_rows(len(X), ROWS_FOR_AXES, seed)]
        )
        return cls(
            points,
            np.concatenate([y[real], balanced.y[new]]),
            np.concatenate([dropped[real], np.full(len(new), FATES.index("made"))]),
            len(X) + len(made),
            share,
        )


def _identities(X: Floats, y: Integers) -> pd.MultiIndex:
    """Equal rows are numbered, so that an extra copy counts as made and a lost one as dropped."""
    hashes = pd.util.hash_pandas_object(pd.DataFrame(X, copy=False).assign(label=y), index=False)
    return pd.MultiIndex.from_arrays([hashes, hashes.groupby(hashes).cumcount()])


def _projected(rows: Floats, real: Floats) -> tuple[Floats, float]:
    """The rows on two axes, and the share of the real rows' variance that those hold."""
    # Pages import this module, and must not wait for scikit-learn.
    from sklearn.decomposition import PCA

    if not np.ptp(real, axis=0).any():
        return np.zeros((len(rows), 2)), 1.0
    axes = PCA(min(2, real.shape[1]), random_state=0).fit(real)
    points = np.pad(axes.transform(rows), ((0, 0), (0, 2 - axes.n_components_)))
    return points, float(axes.explained_variance_ratio_.sum())
