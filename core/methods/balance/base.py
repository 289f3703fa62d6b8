"""What every sampler shares. A subclass is only the algorithm."""

import numpy as np
from sklearn.utils.validation import check_X_y

from ...base.arrays import Floats, Integers
from ...base.errors import UserError, counted
from ...base.reporter import checkpoint, note
from ...data.preparation import Preparation
from ..estimator import Estimator, RandomState
from .sizes import counts_text, parse_sizes
from .snapping import snapped


class Sampler(Estimator):
    """Resamples encoded rows, and keeps none of them.

    `ratio` is the least size of a class, as a share of the largest. `sizes`, if not empty,
    overrides it with one size for each class in y. Without a preparation, all inputs are numbers.
    """

    def __init__(
        self,
        ratio: float = 1.0,
        sizes: str = "",
        preparation: Preparation | None = None,
        random_state: RandomState = 0,
    ) -> None:
        self.ratio = ratio
        self.sizes = sizes
        self.preparation = preparation
        self.random_state = random_state

    def fit_resample(self, X: Floats, y: Integers) -> tuple[Floats, Integers]:
        checkpoint()
        self._start()
        X, y = check_X_y(X, y, dtype=np.float32)
        classes, counts = np.unique(y, return_counts=True)
        labels: Integers = np.searchsorted(classes, y)
        asked = self._asked(counts)
        if (asked != counts).any():
            X, labels = self._resample(X, labels, asked)
        self._tell(asked, np.bincount(labels, minlength=len(classes)))
        return X, classes[labels]

    def _asked(self, counts: Integers) -> Integers:
        return parse_sizes(self.sizes, counts) if self.sizes.strip() else self._sizes(counts)

    def _tell(self, asked: Integers, achieved: Integers) -> None:
        if (achieved != asked).any():
            note(
                f"Balancing asked for {counts_text(asked)} rows per class "
                f"and achieved {counts_text(achieved)}."
            )

    def _sizes(self, counts: Integers) -> Integers:
        """The class sizes that `ratio` asks for."""
        raise NotImplementedError

    def _resample(self, X: Floats, y: Integers, sizes: Integers) -> tuple[Floats, Integers]:
        """Here y counts from 0, and holds every class."""
        raise NotImplementedError


class OverSampler(Sampler):
    """Adds made rows after the real ones."""

    def _sizes(self, counts: Integers) -> Integers:
        return np.maximum(counts, round(self.ratio * int(counts.max())))

    def _resample(self, X: Floats, y: Integers, sizes: Integers) -> tuple[Floats, Integers]:
        shortfalls = (sizes - np.bincount(y)).tolist()
        wanted = {label: count for label, count in enumerate(shortfalls) if count > 0}
        made = self._make(X, y, wanted) if wanted else []
        if self.preparation is not None:
            made = [snapped(rows, self.preparation) for rows in made]
        labels = np.repeat(np.array(list(wanted), dtype=int), [len(rows) for rows in made])
        kept = self._kept(y, sizes)
        return np.vstack([X[kept], *made], dtype=np.float32), np.concatenate([y[kept], labels])

    def _make(self, X: Floats, y: Integers, wanted: dict[int, int]) -> list[Floats]:
        """For each class in `wanted`, that many new rows."""
        raise NotImplementedError

    def _kept(self, y: Integers, sizes: Integers) -> Integers:
        """Chosen sizes hold exactly, or calibration would meet another balance in each fold."""
        if (np.bincount(y) > sizes).any():
            note("A class with more rows than its chosen size was thinned at random.")
        order = np.random.default_rng(self._seed).permutation(len(y))
        kept = [order[y[order] == label][:size] for label, size in enumerate(sizes)]
        return np.sort(np.concatenate(kept))


class UnderSampler(Sampler):
    """Keeps some of the real rows, in their order."""

    def _sizes(self, counts: Integers) -> Integers:
        return np.minimum(counts, round(int(counts.min()) / self.ratio))

    def _resample(self, X: Floats, y: Integers, sizes: Integers) -> tuple[Floats, Integers]:
        kept = self._kept(X, y, sizes)
        return X[kept], y[kept]

    def _kept(self, X: Floats, y: Integers, sizes: Integers) -> Integers:
        counts = np.bincount(y)
        smaller = {label: size for label, size in enumerate(sizes.tolist()) if size < counts[label]}
        return np.sort(self._choose(X, y, smaller)) if smaller else np.arange(len(y))

    def _choose(self, X: Floats, y: Integers, sizes: dict[int, int]) -> Integers:
        """The rows to keep: at most that many of each class in `sizes`, and all of the others."""
        raise NotImplementedError


def usable_neighbours(asked: int, rows: int) -> int:
    """How many neighbours a class of this many rows can give to any kind of SMOTE."""
    if rows < 2:
        raise UserError(
            "A class has only one row in a training fold, and new rows are made between two; "
            "add rows, merge classes or train without balancing."
        )
    if rows <= asked:
        note(
            f"A class has only {rows} rows in a training fold, so new rows were made from "
            f"{counted(rows - 1, 'neighbour')} instead of {asked}."
        )
    return min(asked, rows - 1)
