"""The encoded rows that a classifier is handed, for each inner fold and for the final fit."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Integers
from ..data.splits import Fold


@dataclass(frozen=True, eq=False)
class Batch:
    X: Floats
    y: Integers
    weights: Floats | None = None
    validation: tuple[Floats, Integers] | None = None  # never resampled


@dataclass(frozen=True, eq=False)
class Batches:
    inner: list[Batch]
    whole: Batch
    checked_rows: Integers  # the rows that the inner folds validate on, in their order


def make_batches(X: Floats, y: Integers, folds: list[Fold]) -> Batches:
    inner = [Batch(X[f.train], y[f.train], None, (X[f.test], y[f.test])) for f in folds]
    return Batches(inner, Batch(X, y), np.concatenate([fold.test for fold in folds]))
