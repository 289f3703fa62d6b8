"""SMOTE: each new row lies between a real row and one of its neighbours in the same class."""

import numpy as np
from imblearn.over_sampling import SMOTE

from ...base.arrays import Flags, Floats, Integers
from ...base.reporter import checkpoint
from ...data.preparation import Preparation
from .base import OverSampler, usable_neighbours


class Smote(OverSampler):
    def __init__(
        self,
        ratio: float = 1.0,
        sizes: str = "",
        neighbours: int = 5,
        preparation: Preparation | None = None,
        random_state: int = 0,
    ) -> None:
        super().__init__(ratio, sizes, preparation, random_state)
        self.neighbours = neighbours

    def _make(self, X: Floats, y: Integers, wanted: dict[int, int]) -> list[Floats]:
        return [self._grow(X, y == label, count) for label, count in wanted.items()]

    def _grow(self, X: Floats, members: Flags, count: int) -> Floats:
        checkpoint()
        parents = np.flatnonzero(members)
        smote = SMOTE(
            sampling_strategy={1: len(parents) + count},
            k_neighbors=usable_neighbours(self.neighbours, len(parents)),
            random_state=self._seed,
        )
        # The library wants a second class, and copies what it is given: one row is enough.
        rows = np.append(parents, np.argmin(members))
        return np.asarray(smote.fit_resample(X[rows], members[rows].astype(int))[0][len(rows) :])
