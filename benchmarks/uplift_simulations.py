"""Made-up staff whose true gain from an action is known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from risklift.core.data.dataset import Classes, Dataset


def _on_odds(x, base, change):
    return expit(np.log(base / (1 - base)) + change) - base


# Each gives the gain in probability from the columns and the untreated chance.
DEVELOPED_ON = {
    "linear": lambda x, base: 0.05 + 0.07 * x[0] - 0.05 * x[3],
    "smooth on the odds": lambda x, base: _on_odds(x, base, 0.4 + 0.6 * x[1] - 0.4 * x[4]),
    "one step": lambda x, base: np.where(x[2] > 0.4, 0.2, -0.02),
    "corner": lambda x, base: 0.25 * ((x[0] > -0.2) & (x[5] < 0.5)) - 0.05,
}
# These were kept aside until the Bayesian learners were finished. The rule trees came after them.
KEPT_ASIDE = {
    "wave": lambda x, base: 0.04 + 0.12 * np.sin(1.5 * x[6]),
    "many small": lambda x, base: _on_odds(x, base, 0.3 + 0.2 * (x[:4] - x[4:8]).sum(axis=0)),
    "staircase": lambda x, base: 0.08 * np.digitize(x[3], [-0.8, 0.1, 0.9]) - 0.1,
    "three-way rule": lambda x, base: 0.25 * ((x[1] > -0.5) & (x[2] < 0.6) & (x[9] > 0)) - 0.03,
}
# The chance of being treated.
DESIGNS = {
    "randomised": lambda x: np.full(x.shape[1], 0.5),
    "steered": lambda x: expit(0.7 * x[0] - 0.5 * x[1] + 0.5 * (x[2] > 0) - 0.4),
    "rare": lambda x: expit(-2.3 + 0.4 * x[0]),
}


@dataclass(frozen=True)
class Staff:
    frame: pd.DataFrame
    treated: np.ndarray
    good: np.ndarray
    truth: np.ndarray

    def cases(self):
        rows = np.arange(len(self.frame))
        return Dataset(self.frame, Classes(self.good, 2), rows, rows, arm=Classes(self.treated, 2))


def simulate(rows, effect, design, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(12, rows)) * 0.9 + random.normal(size=rows) * 0.4
    x[9:11] = x[9:11] > 0
    x[11] = np.exp(x[11])
    base = expit(
        0.5 + 0.6 * x[0] - 0.4 * x[1] + 0.5 * (x[2] > 0) - 0.3 * np.abs(x[7]) + 0.2 * x[4] * x[8]
    )
    gain = np.clip(base + effect(x, base), 0.01, 0.99) - base.clip(0.01, 0.99)
    treated = (random.random(rows) < DESIGNS[design](x)).astype(int)
    good = (random.random(rows) < base + treated * gain).astype(int)
    return Staff(pd.DataFrame(x.T).add_prefix("x"), treated, good, gain)
