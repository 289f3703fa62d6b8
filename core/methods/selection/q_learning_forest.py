"""The study's reward model: a random forest, which also sees columns that only work together."""

from collections.abc import Iterable

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from ...base.arrays import Floats
from ...data.splits import Fold
from .base import Problem
from .merits import merits

TREES = 12
ROWS_PER_TREE = 3_000
# Large leaves keep the probabilities of so few trees steady.
LEAST_LEAF_ROWS = 5
MOST_LEAVES = 40


class ForestScorer:
    """Scores a subset on the same inner folds, and by the same metric, as the logistic scorer."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self._problem, self._seed = problem, seed
        self._inputs = problem.preparation.encode(problem.dataset.features)

    def score(self, columns: Iterable[int]) -> float:
        problem = self._problem
        used = np.zeros(problem.preparation.width, dtype=bool)
        for column in columns:
            used[problem.preparation.blocks[column]] = True
        inputs = self._inputs[:, used]
        chances = np.vstack([self._held_out(inputs, fold) for fold in problem.folds])
        labels = np.concatenate(
            [problem.dataset.outcome.labels[fold.test] for fold in problem.folds]
        )
        return float(merits(problem.scorer.metric, chances, labels).mean())

    def _held_out(self, inputs: Floats, fold: Fold) -> Floats:
        labels = self._problem.dataset.outcome.labels[fold.train]
        shares = np.bincount(labels) / len(labels)
        if not inputs.shape[1]:
            return np.tile(shares, (len(fold.test), 1))
        rows = min(len(labels), ROWS_PER_TREE)
        leaf_rows = max(LEAST_LEAF_ROWS, rows // MOST_LEAVES)
        forest = RandomForestClassifier(
            TREES,
            min_samples_leaf=leaf_rows,
            max_features=0.5,
            max_samples=rows,
            random_state=self._seed,
        )
        votes: Floats = forest.fit(inputs[fold.train], labels).predict_proba(inputs[fold.test])
        # One row's worth of the overall shares, so that no class is ever given no chance.
        return (votes * leaf_rows + shares) / (leaf_rows + 1)
