"""Which rows train and which are held out."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field

from ..base.arrays import Floats, Integers
from ..base.errors import UserError
from ..base.reporter import note
from ..base.values import Value
from .dataset import AnyDataset

K_FOLD_UP_TO = 20_000
THREE_FOLDS_ABOVE = 80_000  # for uplift, which cross-fits at any size
INNER_FOLDS = 3
INNER_FOLDS_UP_TO = 6_000
PLENTY_OF_A_CLASS = 500


class Split(Value):
    kind: Literal["auto", "k-fold", "hold-out", "date"] = "auto"
    folds: int = Field(default=5, ge=2, le=20)
    test_share: float = Field(default=0.3, ge=0.05, le=0.6)
    date_column: str | None = None

    def settled(self, rows: int) -> Split:
        if self.kind != "auto":
            return self
        return self.but(kind="k-fold" if rows <= K_FOLD_UP_TO else "hold-out")

    def describe(self) -> str:
        if self.kind == "k-fold":
            return f"{self.folds}-fold cross-validation"
        if self.kind == "date":
            return f"the latest {self.test_share:.0%} of rows by “{self.date_column}”"
        return f"a stratified {self.test_share:.0%} hold-out"


@dataclass(frozen=True, eq=False)
class Fold:
    train: Integers
    test: Integers


def outer_folds(dataset: AnyDataset, split: Split, seed: int) -> list[Fold]:
    split = split.settled(len(dataset))
    if split.kind == "k-fold":
        folds = k_folds(dataset, split.folds, seed)
    elif split.kind == "hold-out":
        folds = [_cut(_shuffled_places(dataset, seed), split.test_share)]
    else:
        folds = [_cut(_dated_places(dataset), split.test_share)]
    held_out = np.concatenate([fold.test for fold in folds])
    if not (_covers(dataset, held_out, 1) and all(_covers(dataset, f.train, 2) for f in folds)):
        remedy = "split at random instead" if split.kind == "date" else "add rows or merge classes"
        raise UserError(
            f"A class has too few distinct rows to both train and test on with "
            f"{split.describe()}; {remedy}."
        )
    return folds


def inner_folds(dataset: AnyDataset, seed: int) -> list[Fold]:
    """Folds of the training rows, for calibration, stacking, early stopping and cut-offs."""
    if dataset.dates is not None:
        fold = _cut(_dated_places(dataset), 0.25)
        if _covers(dataset, fold.train, 2) and _covers(dataset, fold.test, 2):
            return [fold]
        note("Tuning used random folds, as a class is missing from the early or the late rows.")
    plenty = len(dataset) > INNER_FOLDS_UP_TO and dataset.strata.sizes().min() >= PLENTY_OF_A_CLASS
    if plenty or len(dataset) > 10 * INNER_FOLDS_UP_TO:
        folds = [_cut(_shuffled_places(dataset, seed), 0.25)]
    else:
        folds = k_folds(dataset, INNER_FOLDS, seed)
    folds = [fold for fold in folds if _covers(dataset, fold.train, 1)]
    if not folds:
        raise UserError("A class has too few distinct rows to learn; add rows or merge classes.")
    return folds


def k_folds(dataset: AnyDataset, count: int, seed: int) -> list[Fold]:
    numbers = (_shuffled_places(dataset, seed) * count).astype(int)
    return [
        Fold(np.flatnonzero(numbers != number), np.flatnonzero(numbers == number))
        for number in np.unique(numbers)
    ]


def sample_rows(count: int, most: int, seed: int = 0) -> Integers:
    """All positions below `count`, or a seeded sample of `most` of them, in order."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, most, replace=False))


def _shuffled_places(dataset: AnyDataset, seed: int) -> Floats:
    """Each row's place from 0 to 1 in a shuffle of its class; duplicates share one place.

    scikit-learn's StratifiedGroupKFold loops over groups, which takes minutes on large tables.
    """
    groups, _ = pd.factorize(dataset.groups)
    sizes = np.bincount(groups)
    classes = dataset.strata.labels[np.unique(groups, return_index=True)[1]]
    shuffle = np.random.default_rng(seed).permutation(len(sizes))
    places = np.zeros(len(sizes))
    for label in np.unique(classes):
        members = shuffle[classes[shuffle] == label]
        ends = np.cumsum(sizes[members])
        places[members] = (ends - sizes[members] / 2) / ends[-1]
    return places[groups]


def _dated_places(dataset: AnyDataset) -> Floats:
    if dataset.dates is None:
        raise UserError("A split by date needs a date column; choose one.")
    first_seen = pd.Series(dataset.dates).groupby(dataset.groups).transform("min")
    return first_seen.rank(pct=True).to_numpy(dtype=float)


def _cut(places: Floats, test_share: float) -> Fold:
    held_out = places > 1 - test_share
    return Fold(np.flatnonzero(~held_out), np.flatnonzero(held_out))


def _covers(dataset: AnyDataset, rows: Integers, least: int) -> bool:
    return bool(dataset.strata.take(rows).sizes().min() >= least)
