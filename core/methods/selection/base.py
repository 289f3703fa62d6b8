"""What every selector shares. A subclass is only the algorithm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from ...base.arrays import Integers
from ...base.errors import UserError, counted, quoted
from ...base.reporter import note
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ...data.splits import INNER_FOLDS, Fold, inner_folds, k_folds, sample_rows
from ..estimator import RandomState
from ..inputs import as_classes, as_dataset
from .columns import ColumnPicker
from .redundancy import empty_or_repeated
from .scorer import SubsetScorer
from .trace import Trace

# More classes cost more for each row, so they get fewer.
MOST_ROWS_TIMES_CLASSES = 80_000
LEAST_ROW_LIMIT = 12_000
LEAST_SAMPLED_OF_A_CLASS = 300
# About half a standard error at 20 columns, and one and a half at 500.
DOUBT_SCALE = 0.3
COLUMNS_PER_DOUBT = 5


@dataclass(frozen=True, eq=False)
class Problem:
    """What an algorithm works on. Columns are named by their position in `names`."""

    dataset: Labelled  # sampled if large, and without constant or duplicate columns
    preparation: Preparation
    folds: list[Fold]
    scorer: SubsetScorer
    forced: list[int]
    most: int  # the ceiling on columns kept, forced ones included

    @property
    def names(self) -> list[str]:
        return list(self.dataset.features.columns)

    @property
    def free(self) -> list[int]:
        return [column for column in range(len(self.names)) if column not in self.forced]

    @property
    def doubt(self) -> float:
        """Standard errors that a gain must reach: the more columns, the luckier the luckiest."""
        return DOUBT_SCALE * float(np.log(1 + len(self.free) / COLUMNS_PER_DOUBT))

    @property
    def over_limit(self) -> str:
        """The reason for dropping a column that there was no room for."""
        return f"The limit of {counted(self.most, 'column')} was reached without it."

    def trace(
        self,
        kept: Sequence[int],
        reasons: dict[int, str],
        scores: Mapping[frozenset[int], float] | None = None,
    ) -> Trace:
        """`kept` includes the forced columns, and `reasons` covers all that are not kept.

        `scores` are those of the subsets tried, if the shared scorer did not give them.
        """
        names, best = self.names, dict[int, float]()
        if scores is None:
            self.scorer.score(kept)
            scores = self.scorer.scores
        for subset, score in scores.items():
            if subset and subset.issuperset(self.forced):
                best[len(subset)] = max(score, best.get(len(subset), score))
        return Trace(
            kept=[names[column] for column in kept],
            dropped={name: reasons[at] for at, name in enumerate(names) if at not in kept},
            score_name=self.scorer.name,
            sizes=sorted(best),
            scores=[best[size] for size in sorted(best)],
        )


class Selector(ColumnPicker):
    """Picks whole columns in their own units, and keeps none of its rows.

    `max_features` is a ceiling, towards which the columns in `forced_in` count.
    """

    def __init__(
        self,
        metric: str = "log-loss",
        max_features: int | None = None,
        forced_in: Sequence[str] = (),
        random_state: RandomState = 0,
    ) -> None:
        self.metric = metric
        self.max_features = max_features
        self.forced_in = forced_in
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None, dates: Any = None) -> Self:
        """Select columns, judging them on inner folds of these rows.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            Numbers, dates, categories or text, with or without blanks, in their own units.
        y : array-like of shape (n_samples,)
            Labels of two or more classes.
        groups : array-like of shape (n_samples,), optional
            Rows that share a value, such as one person's, stay in one inner fold.
        dates : array-like of shape (n_samples,), optional
            With them, the latest rows are held out instead of random ones.

        Returns
        -------
        Selector
            Itself, fitted.

        Examples
        --------
        >>> from risklift.estimators import HybridSelector
        >>> X = [[number % 7, "rent" if number % 2 else "own"] for number in range(60)]
        >>> HybridSelector().fit(X, ["paid", "late"] * 30).get_support()
        array([False,  True])
        """
        X = self._read(X)
        forced = self._checked_forced(X)
        dataset = as_dataset(X, as_classes(y, "y", len(X))[0], groups, dates)
        useless = empty_or_repeated(X, forced)
        if len(useless) == X.shape[1]:
            raise UserError("Every column holds a single value; add one that varies.")
        dataset = dataset.take(_stratified_sample(dataset, self._seed))
        dataset = replace(dataset, features=dataset.features.drop(columns=list(useless)))
        names, preparation = list(dataset.features.columns), Preparation.learn(dataset.features)
        folds = selection_folds(dataset, self._seed)
        problem = Problem(
            dataset,
            preparation,
            folds,
            SubsetScorer(dataset, preparation, folds, self.metric),
            [names.index(name) for name in forced],
            min(self.max_features or len(names), len(names)),
        )
        trace = self._select(problem)
        self.trace_ = trace.but(dropped=trace.dropped | useless)
        return self

    def _select(self, problem: Problem) -> Trace:
        """Keep the forced columns, at least one column, and no more than `problem.most`."""
        raise NotImplementedError

    def _checked_forced(self, X: pd.DataFrame) -> list[str]:
        if isinstance(self.forced_in, str) or not np.iterable(self.forced_in):
            raise TypeError(f"“forced_in” must be a list of names, not {self.forced_in!r}.")
        forced = list(dict.fromkeys(self.forced_in))
        if unknown := [name for name in forced if name not in X.columns]:
            raise UserError(f"There is no feature {quoted(unknown)} to force in; check the name.")
        if self.max_features and len(forced) > self.max_features:
            raise UserError(
                f"{len(forced)} columns are forced in but the limit is {self.max_features}; "
                "raise the limit or force fewer."
            )
        return forced

    def _kept(self) -> list[str]:
        return self.trace_.kept


def selection_folds(dataset: Labelled, seed: int) -> list[Fold]:
    """Unless dates forbid it, every row is held out once, as small gains need many rows to show."""
    folds = inner_folds(dataset, seed)
    if dataset.dates is None and len(folds) == 1:
        return k_folds(dataset, INNER_FOLDS, seed)
    return folds


def _stratified_sample(dataset: Labelled, seed: int) -> Integers:
    limit = max(MOST_ROWS_TIMES_CLASSES // dataset.outcome.count, LEAST_ROW_LIMIT)
    if len(dataset) <= limit:
        return np.arange(len(dataset))
    parts = []
    for label in range(dataset.outcome.count):
        members = np.flatnonzero(dataset.outcome.labels == label)
        wanted = max(round(limit * len(members) / len(dataset)), LEAST_SAMPLED_OF_A_CLASS)
        parts.append(members[sample_rows(len(members), wanted, seed)])
    note(f"Columns were selected on a stratified sample of about {limit:,} training rows.")
    return np.sort(np.concatenate(parts))
