"""Copying or dropping rows at random."""

import numpy as np
from imblearn.over_sampling import RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler

from ...base.arrays import Floats, Integers
from .base import OverSampler, UnderSampler


class RandomOver(OverSampler):
    def _make(self, X: Floats, y: Integers, wanted: dict[int, int]) -> list[Floats]:
        counts = np.bincount(y)
        sizes = {label: int(counts[label]) + count for label, count in wanted.items()}
        sampler = RandomOverSampler(sampling_strategy=sizes, random_state=self._seed)
        copied = _positions(sampler, y)[len(y) :]
        return [X[copied[y[copied] == label]] for label in wanted]


class RandomUnder(UnderSampler):
    def _choose(self, X: Floats, y: Integers, sizes: dict[int, int]) -> Integers:
        sampler = RandomUnderSampler(sampling_strategy=sizes, random_state=self._seed)
        return _positions(sampler, y)


def _positions(sampler: RandomOverSampler | RandomUnderSampler, y: Integers) -> Integers:
    """The library is handed row numbers, so that it does not copy the table."""
    return np.asarray(sampler.fit_resample(np.arange(len(y))[:, None], y)[0][:, 0])
