"""NearMiss: the larger classes keep the rows that lie near the smallest."""

import warnings

import numpy as np
from imblearn import under_sampling

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint, note
from ...data.preparation import Preparation
from .base import UnderSampler

CLOSEST, SURROUNDING = 1, 3  # the published versions' numbers


class NearMiss(UnderSampler):
    """The rule "closest" is NearMiss-1, and "surrounding" is NearMiss-3."""

    def __init__(
        self,
        ratio: float = 1.0,
        sizes: str = "",
        rule: str = "surrounding",
        neighbours: int = 3,
        preparation: Preparation | None = None,
        random_state: int = 0,
    ) -> None:
        super().__init__(ratio, sizes, preparation, random_state)
        self.rule = rule
        self.neighbours = neighbours

    def _choose(self, X: Floats, y: Integers, sizes: dict[int, int]) -> Integers:
        checkpoint()
        neighbours = min(self.neighbours, int(np.bincount(y).min()))
        if neighbours < self.neighbours:
            note(f"A class is tiny, so NearMiss used {neighbours} of {self.neighbours} neighbours.")
        sampler = under_sampling.NearMiss(
            sampling_strategy=sizes,
            version=CLOSEST if self.rule == "closest" else SURROUNDING,
            n_neighbors=neighbours,
            n_neighbors_ver3=neighbours,
        )
        with warnings.catch_warnings():
            # A shortfall becomes a note with both counts.
            warnings.filterwarnings("ignore", "The number of the samples to be selected")
            sampler.fit_resample(X, y)
        return np.asarray(sampler.sample_indices_)
