"""Selection by a random forest's importances."""

from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from ...base.arrays import Floats
from ...base.reporter import checkpoint
from ...base.threads import threads
from .base import Problem, Selector
from .ranking import keep_best
from .trace import Trace

ROWS_PER_TREE = 5_000
# A split reads the square root of the number of inputs, so wide tables give a tree fewer rows.
CELLS_PER_SPLIT = 64_000
DEPTH = 8
LEAF_ROWS = 5
TREES_PER_CHECKPOINT = 50
FALSE_DISCOVERY_RATE = 0.1
LEAST_TIMES_SHADOW = 1.2


class ForestImportance(Selector):
    """Each column competes with its shadow, a shuffled copy.

    Trees favour columns with many values, whether or not they matter; a shadow has as many.
    """

    def __init__(
        self,
        trees: int = 100,
        correlation: float = 0.9,
        max_features: int | None = None,
        forced_in: Sequence[str] = (),
        random_state: int = 0,
    ) -> None:
        super().__init__("log-loss", max_features, forced_in, random_state)
        self.trees = trees
        self.correlation = correlation

    def _select(self, problem: Problem) -> Trace:
        real, shadow = self._importances(problem)
        leads = real - shadow
        passed = (leads >= _least_lead(leads)) & (real > LEAST_TIMES_SHADOW * shadow)
        reason = "The forest found it little or no more useful than a shuffled copy."
        failures = {column: reason for column in problem.free if not passed[column]}
        return keep_best(problem, leads, failures, self.correlation)

    def _importances(self, problem: Problem) -> Floats:
        """The columns' importances, and their shadows'."""
        inputs, labels = problem.scorer.inputs[1:], problem.dataset.outcome.labels
        shuffle = np.random.default_rng(self._seed).permutation(len(labels))
        both = np.vstack([inputs, inputs.take(shuffle, axis=1)]).T
        forest = RandomForestClassifier(
            criterion="entropy",
            max_depth=DEPTH,
            min_samples_leaf=min(LEAF_ROWS, max(len(labels) // 20, 1)),
            max_samples=min(
                len(labels), ROWS_PER_TREE, int(CELLS_PER_SPLIT / both.shape[1] ** 0.5)
            ),
            warm_start=True,
            n_jobs=threads(),
            random_state=self._seed,
        )
        for grown in range(0, self.trees, TREES_PER_CHECKPOINT):
            checkpoint()
            forest.set_params(n_estimators=min(grown + TREES_PER_CHECKPOINT, self.trees))
            forest.fit(both, labels)
        return problem.preparation.by_column(forest.feature_importances_.reshape(2, -1))


def _least_lead(leads: Floats) -> float:
    """Shadows that lead by as much show how many of the columns that do so are merely lucky."""
    for lead in np.sort(np.abs(leads[leads != 0])):
        if (leads <= -lead).sum() <= FALSE_DISCOVERY_RATE * (leads >= lead).sum():
            return float(lead)
    return np.inf
