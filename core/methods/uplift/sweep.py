"""Choosing columns for uplift: rank by a filter, then drop them five at a time watching Qini."""

from typing import Any, Self

from ...base.arrays import Floats
from ...base.errors import counted, quoted
from ...base.reporter import note
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ...data.splits import Fold, inner_folds, sample_rows
from ...evaluation.qini import Ranking, qini
from ..balance.batches import Batch
from ..estimator import RandomState
from ..inputs import as_dataset, as_two_classes
from ..models.forms import to_probabilities
from ..models.growing import grow_xgboost
from ..selection.catalogue import ORDER
from ..selection.columns import ColumnPicker
from .arms import as_arms, check_arms
from .column_tests import ColumnTest, Selection
from .filters import f_filter, lr_filter
from .lgwum import uplift_of
from .nuisance_models import cross_fit_nuisance

STEP = 5
MOST_STEPS = 12
MOST_ROWS = 20_000
ROUNDS = 25
_LGWUM = {"objective": "multi:softprob", "num_class": 4, "max_depth": 3, "eta": 0.2, "max_bin": 32}


class UpliftFilter(ColumnPicker):
    """A subclass is only the test that ranks the columns."""

    _options = (ORDER,)
    __metadata_request__fit = {"treatment": True}

    def __init__(
        self, order: int = 1, max_features: int | None = None, random_state: RandomState = 0
    ) -> None:
        self.order = order
        self.max_features = max_features
        self.random_state = random_state

    def fit(
        self, X: Any, y: Any, treatment: Any = None, groups: Any = None, dates: Any = None
    ) -> Self:
        """Test every column, and choose how many to keep.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            Numbers, dates, categories or text, with or without blanks, in their own units.
        y : array-like of shape (n_samples,)
            The outcome, with two values.
        treatment : array-like of shape (n_samples,)
            The arm, with two values. It is required, and metadata routing requests it by default.
        groups : array-like of shape (n_samples,), optional
            Rows that share a value, such as one person's, stay in one inner fold.
        dates : array-like of shape (n_samples,), optional
            With them, the latest rows are held out instead of random ones.

        Returns
        -------
        UpliftFilter
            Itself, fitted.

        Examples
        --------
        >>> import numpy as np
        >>> from risklift.estimators import FFilter
        >>> random = np.random.default_rng(0)
        >>> X, coached = random.normal(size=(2000, 4)), random.random(2000) < 0.5
        >>> stayed = X[:, 0] + 2 * coached * X[:, 2] + random.logistic(size=2000) > 0
        >>> FFilter().fit(X, stayed, treatment=coached).selection_.tests[0].column
        'x2'
        """
        frame = self._read(X)
        outcome, _ = as_two_classes(y, "y", len(frame))
        arm, _ = as_arms(treatment, len(frame))
        training = as_dataset(frame, outcome, groups, dates, arm)
        self.selection_ = self._choose(training)
        return self

    def _kept(self) -> list[str]:
        return self.selection_.kept

    def _choose(self, training: Labelled) -> Selection:
        tests = self._tests(training)
        names = [one.column for one in tests]
        if skipped := [one.column for one in tests if one.skipped]:
            note(f"The filter could not test {quoted(skipped)}, so ranked them last.")
        if self.max_features:
            found = Selection(tests=tests, kept=names[: self.max_features])
        else:
            check_arms(training)
            found = self._sweep(training.take(sample_rows(len(training), MOST_ROWS)), tests)
        note(f"The filter kept {len(found.kept)} of {counted(len(names), 'column')}.")
        return found

    def _tests(self, dataset: Labelled) -> list[ColumnTest]:
        raise NotImplementedError

    def _sweep(self, dataset: Labelled, tests: list[ColumnTest]) -> Selection:
        step = STEP * -(-len(tests) // (STEP * MOST_STEPS))
        if step > STEP:
            note(f"With so many columns, the sweep dropped {step} at a time.")
        sizes = list(range(len(tests), 0, -step))
        folds = inner_folds(dataset, self._seed)
        rows, nuisance = cross_fit_nuisance(dataset, folds, self._seed)
        dr_scores = nuisance.doubly_robust_scores()
        by_size = zip(*(self._scores(dataset, fold, sizes) for fold in folds), strict=True)
        qinis = [qini(dr_scores, Ranking.of(*scores), dataset.groups[rows]) for scores in by_size]
        _, best = max(zip([one.value or 0 for one in qinis], sizes, strict=True))
        kept = [one.column for one in tests[:best]]
        return Selection(tests=tests, kept=kept, sizes=sizes, qinis=qinis)

    def _scores(self, dataset: Labelled, fold: Fold, sizes: list[int]) -> list[Floats]:
        """A quick LGWUM's held-out uplift at each size. The fold ranks the columns for itself."""
        training = dataset.take(fold.train)
        preparation = Preparation.learn(
            training.features[[one.column for one in self._tests(training)]]
        )
        X, X_test = (
            preparation.encode(training.features),
            preparation.encode(dataset.features.take(fold.test)),
        )
        scores: list[Floats] = []
        for size in sizes:
            inputs = slice(preparation.blocks[size - 1].stop)
            trees, _ = grow_xgboost(
                _LGWUM, Batch(X[:, inputs], training.strata.labels), ROUNDS, self._seed
            )
            scores.append(uplift_of(to_probabilities(trees.raw(X_test[:, inputs]))))
        return scores


class FFilter(UpliftFilter):
    """Keep the columns that change a treatment's effect, by F-tests (Rahmah and Priyanta, 2026).

    Each column's test is of its products with the treatment, in a least-squares fit of the outcome.

    Columns may be of any kind and have blanks. One that only steers who is treated ranks low, so
    if treatment was not randomised, a model that sees only the kept columns may be confounded.

    Parameters
    ----------
    order : {1, 2, 3}, default=1
        The highest power of a number that is tested: 1 for straight lines, 2 for bends.
    max_features : int or None, default=None
        How many columns to keep. None drops the weakest five at a time, and keeps the number that
        gives a quick LGWUM its best Qini on inner folds.
    random_state : int, RandomState or None, default=0
        Seeds that search.

    Attributes
    ----------
    selection_ : Selection
        `selection_.tests` has each column's statistic and p-value, strongest first, and
        `selection_.kept` names those kept. `sizes` and `qinis` trace the search.

    Examples
    --------
    The first column moves the outcome, but only the third changes the effect.

    >>> import numpy as np
    >>> from risklift.estimators import FFilter
    >>> random = np.random.default_rng(0)
    >>> X, coached = random.normal(size=(2000, 4)), random.random(2000) < 0.5
    >>> stayed = X[:, 0] + 2 * coached * X[:, 2] + random.logistic(size=2000) > 0
    >>> FFilter(max_features=1).fit(X, stayed, treatment=coached).get_feature_names_out().tolist()
    ['x2']
    """

    def _tests(self, dataset: Labelled) -> list[ColumnTest]:
        return f_filter(dataset.features, dataset.treated, dataset.outcome.labels, self.order)


class LRFilter(UpliftFilter):
    """Keep the columns that change a treatment's effect, by likelihood-ratio tests.

    It is the F-filter with logistic regression, so it looks for changes in the odds ratio.

    Columns may be of any kind and have blanks. One that only steers who is treated ranks low, so
    if treatment was not randomised, a model that sees only the kept columns may be confounded.

    Parameters
    ----------
    order : {1, 2, 3}, default=1
        The highest power of a number that is tested: 1 for straight lines, 2 for bends.
    max_features : int or None, default=None
        How many columns to keep. None drops the weakest five at a time, and keeps the number that
        gives a quick LGWUM its best Qini on inner folds.
    random_state : int, RandomState or None, default=0
        Seeds that search.

    Attributes
    ----------
    selection_ : Selection
        `selection_.tests` has each column's statistic and p-value, strongest first, and
        `selection_.kept` names those kept. `sizes` and `qinis` trace the search.

    Examples
    --------
    The first column moves the outcome, but only the third changes the effect.

    >>> import numpy as np
    >>> from risklift.estimators import LRFilter
    >>> random = np.random.default_rng(0)
    >>> X, coached = random.normal(size=(2000, 4)), random.random(2000) < 0.5
    >>> stayed = X[:, 0] + 2 * coached * X[:, 2] + random.logistic(size=2000) > 0
    >>> LRFilter(max_features=1).fit(X, stayed, treatment=coached).get_feature_names_out().tolist()
    ['x2']
    """

    def _tests(self, dataset: Labelled) -> list[ColumnTest]:
        return lr_filter(dataset.features, dataset.treated, dataset.outcome.labels, self.order)
