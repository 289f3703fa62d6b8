"""Made-up tables of any shape, which no default was tuned on."""

import numpy as np
import pandas as pd
from scipy.special import expit


def made_up(rows, numbers, categories=0, levels=6, seed=0):
    """Skewed numbers, some blanks, a treatment, and about 15% events."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(numbers, rows)) + 0.4 * random.normal(size=rows)
    log_odds = (
        -2.6
        + 0.6 * x[0]
        - 0.5 * x[1]
        + 0.4 * x[2] * x[3]
        + 0.7 * (x[4] > 1)
        + 0.1 * x[5:15].sum(axis=0)
    )
    columns = {"case_id": np.char.add("C", np.arange(rows).astype(str))}
    for number, z in enumerate(x):
        values = (np.exp(z) * 1000).round() if number % 3 == 0 else z.round(2)
        columns[f"figure_{number}"] = np.where(
            random.random(rows) < 0.05 * (number % 7 == 1), np.nan, values
        )
    for number in range(categories):
        codes = np.minimum(random.geometric(3 / (levels + 3), rows) - 1, levels - 1)
        log_odds = log_odds + random.normal(0, 0.3, levels)[codes] * (number < 3)
        columns[f"group_{number}"] = pd.Categorical.from_codes(
            codes, [f"kind {k}" for k in range(levels)]
        )
    treated = random.random(rows) < 0.4
    bad = random.random(rows) < expit(log_odds - 0.6 * treated * (x[1] > 0))
    return pd.DataFrame(columns).assign(treatment=treated.astype(int), default=bad.astype(int))
