"""Resampling the treated and the controls apart, so that no made row mixes the two."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone

from ...base.arrays import Floats, Integers
from ..balance.sizes import parse_sizes
from .classes import CLASSES, arm_and_outcome


@dataclass(frozen=True)
class PerArm:
    sampler: Any

    def fit_resample(self, X: Floats, y: Integers) -> tuple[Floats, Integers]:
        sizes: list[str] = []
        if text := self.sampler.sizes.strip():
            counts = np.bincount(y, minlength=len(CLASSES))
            sizes = list(map(str, parse_sizes(text, counts, f"for {', '.join(CLASSES)}")))
        treated, good = arm_and_outcome(y)
        inputs, labels = [], []
        for arm in (0, 1):
            sampler = clone(self.sampler).set_params(sizes=", ".join(sizes[2 * arm : 2 * arm + 2]))
            made, outcomes = sampler.fit_resample(X[treated == arm], good[treated == arm])
            inputs.append(made)
            labels.append(2 * arm + outcomes)
        return np.vstack(inputs), np.concatenate(labels)
