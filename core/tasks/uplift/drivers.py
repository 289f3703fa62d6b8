"""What drives uplift: SHAP values of boosted trees that imitate the uplift model."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.threads import threads
from ...data.preparation import Preparation
from ...methods.uplift.base import Effect

MOST_IMITATED = 5_000
MOST_EXPLAINED = 500
ROUNDS = 60
SETTINGS = {"eta": 0.2, "max_depth": 4, "max_bin": 64}
# Predictions that spread less than this differ only by rounding.
LEAST_SPREAD = 1e-6


def explain_uplift(
    preparation: Preparation, effect: Effect, frame: pd.DataFrame, seed: int
) -> tuple[pd.DataFrame, Floats, float]:
    """A sample of the rows, its contributions (rows × 1 × columns) and the imitation's R².

    Uplift is a difference of probabilities, often from a blend, so no exact explainer fits it.
    """
    drawn = frame[preparation.names].take(
        np.random.default_rng(seed).permutation(len(frame))[:MOST_IMITATED]
    )
    X, sample = preparation.encode(drawn), drawn.iloc[:MOST_EXPLAINED]
    uplift = effect.uplift(X)
    if np.ptp(uplift) < LEAST_SPREAD:
        return sample, np.zeros((len(sample), 1, len(preparation.names))), 1.0

    import shap
    import xgboost

    # Standardised, since XGBoost makes no split whose gain is tiny in absolute terms.
    spread, tested = float(uplift.std()), max(len(X) // 5, 1)
    scaled = (uplift - uplift.mean()) / spread
    rows = xgboost.DMatrix(X[tested:], scaled[tested:], nthread=threads())
    booster = xgboost.train(SETTINGS | {"seed": seed, "nthread": threads()}, rows, ROUNDS)
    misses = booster.inplace_predict(X[:tested]) - scaled[:tested]
    fidelity = 1 - float(np.mean(misses**2)) / (float(scaled[:tested].var()) or 1)
    by_input = shap.TreeExplainer(booster).shap_values(X[: len(sample)])
    return sample, spread * preparation.by_column(by_input)[:, None].astype(float), fidelity
