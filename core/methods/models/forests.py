"""A decision tree and forests, grown by scikit-learn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from ...base.threads import threads
from ...evaluation.metrics import macro_auc
from ..balance.batches import Batch
from .base import FormClassifier
from .forms import to_probabilities, to_raw
from .trees import GrownTree, Trees

ROWS_PER_TREE = 10_000
ROWS_PER_SPLIT_ROW = 1_500
UNTUNED_SPLIT_ROWS = 8
SMALL_TABLE = 2_000
AUC_TOLERANCE = 0.003


class Tree(FormClassifier):
    def __init__(self, depth: int = 6, leaf_rows: int = 20, random_state: int = 0) -> None:
        self.depth = depth
        self.leaf_rows = leaf_rows
        self.random_state = random_state

    def _learn(self, batch: Batch) -> Trees:
        tree = DecisionTreeClassifier(
            criterion="entropy",
            max_depth=self.depth,
            min_samples_leaf=min(self.leaf_rows, max(1, len(batch.y) // 10)),
            random_state=self._seed,
        )
        return averaged([tree.fit(batch.X, batch.y, batch.weights)], batch.X.shape[1])


class Forest(FormClassifier):
    """A random forest, pruned as hard as validation rows allow so that exact SHAP stays quick.

    A node of fewer than `split_rows` rows is not split; 0 leaves that to the validation rows.
    """

    def __init__(
        self,
        trees: int = 100,
        depth: int = 24,
        split_rows: int = 0,
        random_state: int = 0,
    ) -> None:
        self.trees = trees
        self.depth = depth
        self.split_rows = split_rows
        self.random_state = random_state

    def _learn(self, batch: Batch) -> Trees:
        width = batch.X.shape[1]
        if batch.validation is None:
            split_rows = max(self.split_rows or UNTUNED_SPLIT_ROWS, 2)
            return averaged(self._grow(batch, self.trees, split_rows), width)
        # An inner fold only has to show the forest's scale, and a third of the trees do.
        least = max(self.split_rows, 2, self._rows_per_tree(batch) // ROWS_PER_SPLIT_ROW)
        grown = self._grow(batch, max(self.trees // 3, 1), least)
        sizes = [least] if self.split_rows else [least * factor for factor in (16, 4, 1)]
        forms = [averaged(grown, width, size) for size in sizes]
        X, y = batch.validation
        merits = np.array([macro_auc(to_probabilities(form.raw(X)), y) for form in forms])
        simplest = int(np.argmax(merits >= merits.max() - AUC_TOLERANCE))
        self.tuned_["split_rows"] = sizes[simplest]
        return forms[simplest]

    def _grow(self, batch: Batch, trees: int, split_rows: int) -> Sequence[Any]:
        forest = self._unfitted(batch).set_params(
            n_estimators=trees,
            criterion="entropy",
            min_samples_split=split_rows,
            n_jobs=threads(),
            random_state=self._seed,
        )
        if self._rows_per_tree(batch) == ROWS_PER_TREE:
            forest.set_params(bootstrap=True, max_samples=ROWS_PER_TREE)
        return list(forest.fit(batch.X, batch.y, batch.weights).estimators_)

    def _rows_per_tree(self, batch: Batch) -> int:
        return min(len(batch.y), ROWS_PER_TREE)

    def _unfitted(self, batch: Batch) -> Any:
        return RandomForestClassifier(max_depth=self.depth)


class RandomCutForest(Forest):
    """Cuts drawn at random make a smoother forest, which differs more from a booster.

    Deep trees pay on small tables. On larger ones the booster catches the detail, and depth
    would only slow the SHAP values.
    """

    def _unfitted(self, batch: Batch) -> Any:
        return ExtraTreesClassifier(
            max_depth=self.depth if len(batch.y) <= SMALL_TABLE else self.depth // 2
        )


def averaged(estimators: Sequence[Any], width: int, split_rows: int = 0) -> Trees:
    """The mean of scikit-learn trees, each leaf as log-odds pulled a row towards the root's."""
    grown = []
    for estimator in estimators:
        tree = estimator.tree_
        shares, rows = tree.value[:, 0], tree.n_node_samples[:, None]
        prior = np.maximum(shares[0], 1e-3)
        values = to_raw((shares * rows + prior) / (rows + 1)) / len(estimators)
        left = np.where(tree.n_node_samples >= split_rows, tree.children_left, -1)
        shape = (left, tree.children_right, tree.feature, tree.threshold)
        grown += [
            GrownTree(*shape, values[:, output], tree.weighted_n_node_samples, output)
            for output in range(values.shape[1])
        ]
    return Trees.gather(grown, width, len(grown) // len(estimators))
