"""Gradient-boosted trees, from LightGBM and XGBoost."""

from typing import Any

import numpy as np

from ..balance.batches import Batch
from .base import FormClassifier
from .growing import grow_lightgbm, grow_xgboost
from .trees import Trees

ROWS_FOR_LONGER_STEPS = 6_000
# The final fit has more rows than an inner fold, and so can bear more rounds.
MORE_ROUNDS = 1.25


class LightGBM(FormClassifier):
    """Zero rounds means stopping when the validation rows no longer gain."""

    def __init__(
        self, rounds: int = 0, learning_rate: float = 0.0, leaves: int = 31, random_state: int = 0
    ) -> None:
        self.rounds = rounds
        self.learning_rate = learning_rate
        self.leaves = leaves
        self.random_state = random_state

    def _learn(self, batch: Batch) -> Trees:
        rate = self.learning_rate or _rate_for(batch, 0.07)
        settings: dict[str, Any] = {
            "objective": "binary" if self._outputs == 1 else "multiclass",
            "num_class": self._outputs,
            "learning_rate": rate,
            "num_leaves": int(np.clip(len(batch.y) // 100, min(6, self.leaves), self.leaves)),
            "min_data_in_leaf": int(np.clip(len(batch.y) // 20, 2, 10)),
            "feature_fraction": 0.5,
            "lambda_l2": 1.0,
            "max_bin": 255 if len(batch.y) > 2_000 else 63,
        }
        if _stops_on_auc(batch):
            settings["metric"] = "auc"
        trees, rounds = grow_lightgbm(settings, batch, self.rounds, self._seed)
        self.tuned_ = {} if self.rounds else {"rounds": round(MORE_ROUNDS * rounds) + 1}
        self.tuned_["learning_rate"] = rate
        return trees


class XGBoost(FormClassifier):
    """Zero rounds means stopping when the validation rows no longer gain.

    Zero depth means from 3 to 6, deeper the more rows there are for each class.
    """

    def __init__(
        self, rounds: int = 0, learning_rate: float = 0.0, depth: int = 0, random_state: int = 0
    ) -> None:
        self.rounds = rounds
        self.learning_rate = learning_rate
        self.depth = depth
        self.random_state = random_state

    def _learn(self, batch: Batch) -> Trees:
        rate = self.learning_rate or _rate_for(batch, 0.1)
        depth = self.depth or int(np.clip(np.log2(len(batch.y) / self._outputs**2 / 100), 3, 6))
        settings: dict[str, Any] = {
            "objective": "binary:logistic",
            "eta": rate,
            "max_depth": depth,
            "colsample_bytree": 0.6,
            "max_bin": 256 if len(batch.y) > 2_000 else 64,
        }
        if self._outputs > 1:
            settings |= {"objective": "multi:softprob", "num_class": self._outputs}
        if _stops_on_auc(batch):
            settings["eval_metric"] = "auc"
        trees, rounds = grow_xgboost(settings, batch, self.rounds, self._seed)
        self.tuned_ = {} if self.rounds else {"rounds": round(MORE_ROUNDS * rounds) + 1}
        self.tuned_ |= {"depth": depth, "learning_rate": rate}
        return trees


def _rate_for(batch: Batch, least: float) -> float:
    """Many rows pin each step down well enough for it to be longer, which saves rounds."""
    return float(least * np.clip(np.sqrt(len(batch.y) / ROWS_FOR_LONGER_STEPS), 1, 3))


def _stops_on_auc(batch: Batch) -> bool:
    """Trees soon tell made rows from real ones, which spoils the log loss but not the ranking."""
    return (
        batch.validation is not None
        and batch.y.max() == 1
        and batch.validation_weights() is not None
    )
