"""A forest whose trees each see equally many rows of every class, grown by imbalanced-learn."""

from typing import Any

import numpy as np
from imblearn.ensemble import BalancedRandomForestClassifier

from ..balance.batches import Batch
from .forests import ROWS_PER_TREE, Forest


class BalancedForest(Forest):
    def _rows_per_tree(self, batch: Batch) -> int:
        # Below the plain forest's limit, from which it would draw a second sample of its own.
        classes = len(self.classes_)
        return classes * min(int(np.bincount(batch.y).min()), (ROWS_PER_TREE - 1) // classes)

    def _unfitted(self, batch: Batch) -> Any:
        classes = len(self.classes_)
        return BalancedRandomForestClassifier(
            max_depth=self.depth,
            sampling_strategy=dict.fromkeys(range(classes), self._rows_per_tree(batch) // classes),
            replacement=True,
            bootstrap=False,
        )
