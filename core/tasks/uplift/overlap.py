"""How alike the treated and the controls are, before and after weighting."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.values import Value
from ...data.preparation import Preparation
from ...data.splits import sample_rows
from ...methods.uplift.nuisance import Nuisance

BANDS = 20
MOST_ROWS = 50_000


class Overlap(Value):
    control: list[int]  # rows in each twentieth of the propensity
    treated: list[int]
    # For each column, the largest standardised difference between the arms: raw, then weighted.
    balance: dict[str, tuple[float, float]]


def overlap(frame: pd.DataFrame, nuisance: Nuisance) -> Overlap:
    control, treated = (
        np.histogram(nuisance.propensity[nuisance.treated == arm], BANDS, (0, 1))[0].tolist()
        for arm in (0, 1)
    )
    rows = sample_rows(len(frame), MOST_ROWS)
    sample, is_treated = frame.take(rows), nuisance.treated[rows]
    preparation = Preparation.learn(sample)
    X = preparation.encode(sample)
    spread = np.maximum(X.std(axis=0), 1e-9)

    def gaps(weights: Floats) -> list[float]:
        first, second = (weights * (is_treated == arm) for arm in (0, 1))
        gap = np.abs(
            (first / np.maximum(first.sum(), 1) - second / np.maximum(second.sum(), 1)) @ X
        )
        return [
            float((gap / spread * (spread > 1e-6))[block].max()) for block in preparation.blocks
        ]

    pairs = zip(gaps(np.ones(len(rows))), gaps(nuisance.weights()[rows]), strict=True)
    worst_first = sorted(zip(preparation.names, pairs, strict=True), key=lambda item: -item[1][0])
    return Overlap(control=control, treated=treated, balance=dict(worst_first))
