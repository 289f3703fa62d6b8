"""A forest whose trees each see equally many rows of every class, grown by imbalanced-learn."""

from typing import Any

import numpy as np
from imblearn.ensemble import BalancedRandomForestClassifier

from ..balance.batches import Batch
from .forests import ROWS_PER_TREE, Forest
from .trees import Trees


class BalancedForest(Forest):
    """`class_rows` limits each class's rows per tree; 0 means as many as the rarest class has."""

    def __init__(
        self,
        trees: int = 100,
        depth: int = 24,
        split_rows: int = 0,
        class_rows: int = 0,
        random_state: int = 0,
    ) -> None:
        super().__init__(trees, depth, split_rows, random_state)
        self.class_rows = class_rows

    def _learn(self, batch: Batch) -> Trees:
        # Larger samples give bolder scores, so the final fit keeps the size that was calibrated.
        self.tuned_["class_rows"] = self._rows_per_class(batch)
        return super()._learn(batch)

    def _rows_per_class(self, batch: Batch) -> int:
        # Below the plain forest's limit, at which it would draw a second sample of its own.
        most = (ROWS_PER_TREE - 1) // len(self.classes_)
        return min(int(np.bincount(batch.y).min()), self.class_rows or most, most)

    def _rows_per_tree(self, batch: Batch) -> int:
        return len(self.classes_) * self._rows_per_class(batch)

    def _unfitted(self, batch: Batch) -> Any:
        sizes = dict.fromkeys(range(len(self.classes_)), self._rows_per_class(batch))
        return BalancedRandomForestClassifier(
            max_depth=self.depth, sampling_strategy=sizes, replacement=True, bootstrap=False
        )
