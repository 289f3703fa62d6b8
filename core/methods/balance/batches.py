"""The encoded rows that a classifier is handed, for each inner fold and for the final fit."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from ...base.arrays import Floats, Integers
from ...base.reporter import note
from ...data.preparation import Preparation
from ...data.splits import Fold
from .sizes import counts_text


class Resampler(Protocol):
    def fit_resample(
        self, X: Floats, y: Integers
    ) -> tuple[Floats, Integers] | tuple[Floats, Integers, Floats]:
        """The rows and labels to train on, and perhaps a weight for each."""


@dataclass(frozen=True, eq=False)
class Batch:
    X: Floats
    y: Integers
    weights: Floats | None = None
    validation: tuple[Floats, Integers] | None = None  # never resampled
    preparation: Preparation | None = None  # each column's kind, and its block of X

    def validation_weights(self) -> Floats | None:
        """Gives the validation rows the training rows' balance, if resampling has changed it.

        Otherwise tuning would favour whatever undoes the resampling, such as overfitting.
        """
        assert self.validation is not None
        labels, trained = self.validation[1], np.bincount(self.y, self.weights)
        validated = np.maximum(np.bincount(labels, minlength=len(trained)), 1)
        factors = trained / trained.sum() / (validated / len(labels))
        return factors[labels] if factors.max() > 1.2 * factors.min() else None


@dataclass(frozen=True, eq=False)
class Batches:
    inner: list[Batch]
    whole: Batch
    validation_rows: Integers  # the rows that the inner folds validate on, in their order
    validation_row_weights: Floats | None  # and their own weights
    counts_before: list[int]  # rows per class in the whole
    counts_after: list[int]


def make_batches(
    X: Floats,
    y: Integers,
    folds: list[Fold],
    sampler: Resampler | None = None,
    preparation: Preparation | None = None,
    weights: Floats | None = None,
) -> Batches:
    """Rows have their own weights or a sampler, never both."""

    def batch(rows: Integers | slice) -> Batch:
        if sampler is not None:
            return replace(Batch(*sampler.fit_resample(X[rows], y[rows])), preparation=preparation)
        return Batch(
            X[rows], y[rows], None if weights is None else weights[rows], None, preparation
        )

    whole = batch(slice(None))
    before = np.bincount(y).tolist()
    after = np.bincount(whole.y, minlength=len(before)).tolist()
    if after != before:
        note(
            f"Balancing took the training rows per class from {counts_text(before)} to "
            f"{counts_text(after)}. Rows for calibrating and testing kept their natural balance."
        )
    inner = [replace(batch(fold.train), validation=(X[fold.test], y[fold.test])) for fold in folds]
    rows = np.concatenate([fold.test for fold in folds])
    validation_row_weights = None if weights is None else weights[rows]
    return Batches(inner, whole, rows, validation_row_weights, before, after)
