"""Under-sampling by fuzzy c-means, with one cut-off for each cluster."""

from typing import Any, Self

import numpy as np
from sklearn.base import OneToOneFeatureMixin
from sklearn.utils import _safe_indexing

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint
from ...data.preparation import Preparation
from ..estimator import RandomState
from ..inputs import as_classes, as_frame, column_names, validation_rows
from .base import UnderSampler
from .catalogue import SAMPLERS
from .fuzzy import cluster


class FuzzyUnderSampler(OneToOneFeatureMixin, UnderSampler):
    """Thin the larger classes by fuzzy c-means (Guha and Veeranjaneyulu, 2019).

    Each larger class is clustered, and each cluster keeps the same share of its rows: those
    nearest its centre. Distances are measured after scaling numbers and dates and one-hot encoding
    the rest, so columns may be of any kind and have blanks. Rows come back untouched and in order.

    A model trained on them overstates the smaller classes, so calibrate it on rows that were not
    resampled.

    Parameters
    ----------
    ratio : float, default=1.0
        The smallest class's size as a share of the largest's, afterwards. 1 makes them even.
    sizes : str, default=""
        Rows to keep of each class, in the labels' sorted order, as in ``"900, 600"``. It overrides
        `ratio`.
    clusters : int, default=8
        The most clusters in each larger class.
    preparation : Preparation or None, default=None
        Risklift's own runs pass the encoding that X already has. Leave it None.
    random_state : int, RandomState or None, default=0
        Seeds the clustering.

    Attributes
    ----------
    sample_indices_ : ndarray of shape (n_kept,)
        The positions of the rows kept.
    sampling_strategy_ : dict
        The number of rows kept of each class.

    Examples
    --------
    >>> from imblearn.pipeline import make_pipeline
    >>> from risklift.estimators import FuzzyUnderSampler
    >>> from sklearn.datasets import make_classification
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = make_classification(500, weights=[0.9], flip_y=0, random_state=0)
    >>> model = make_pipeline(FuzzyUnderSampler(ratio=0.5), LogisticRegression()).fit(X, y)
    >>> model[0].sampling_strategy_
    {0: 98, 1: 49}
    """

    _options = SAMPLERS["fcm"].options

    def __init__(
        self,
        ratio: float = 1.0,
        sizes: str = "",
        clusters: int = 8,
        preparation: Preparation | None = None,
        random_state: RandomState = 0,
    ) -> None:
        super().__init__(ratio, sizes, preparation, random_state)
        self.clusters = clusters

    def fit(self, X: Any, y: Any) -> Self:
        """Choose the rows to keep.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            Numbers, dates, categories or text, with or without blanks.
        y : array-like of shape (n_samples,) or (n_samples, n_classes)
            Class labels, or their one-hot encoding.

        Returns
        -------
        FuzzyUnderSampler
            Itself, with `sample_indices_` set.

        Examples
        --------
        >>> from risklift.estimators import FuzzyUnderSampler
        >>> X, y = [[1], [5], [9], [20]], ["paid", "paid", "paid", "late"]
        >>> FuzzyUnderSampler().fit(X, y).sample_indices_
        array([1, 3])
        """
        checkpoint()
        self._start()
        if self.preparation is None:
            frame = as_frame(validation_rows(self, X, reset=True), column_names(self))
            X = Preparation.learn(frame).encode(frame)
        outcome, classes = as_classes(_from_one_hot(y), "y", len(X))
        asked = self._asked(outcome.sizes())
        self.sample_indices_ = self._kept(X, outcome.labels, asked)
        achieved = outcome.take(self.sample_indices_).sizes()
        self._tell(asked, achieved)
        self.sampling_strategy_ = dict(zip(classes.tolist(), achieved.tolist(), strict=True))
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Choose the rows to keep, and give them back.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            Numbers, dates, categories or text, with or without blanks.
        y : array-like of shape (n_samples,) or (n_samples, n_classes)
            Class labels, or their one-hot encoding.

        Returns
        -------
        X_kept, y_kept
            Each of the type that came in. A DataFrame or Series keeps its index and dtypes.

        Examples
        --------
        >>> from risklift.estimators import FuzzyUnderSampler
        >>> X, y = [[1], [5], [9], [20]], ["paid", "paid", "paid", "late"]
        >>> FuzzyUnderSampler().fit_resample(X, y)
        ([[5], [20]], ['paid', 'late'])
        """
        kept = self.fit(X, y).sample_indices_
        return _safe_indexing(X, kept), _safe_indexing(y, kept)

    def _choose(self, X: Floats, y: Integers, sizes: dict[int, int]) -> Integers:
        kept = [np.flatnonzero(~np.isin(y, list(sizes)))]
        for label, size in sizes.items():
            rows = np.flatnonzero(y == label)
            depths = cluster(X[rows], self.clusters, self._seed).depths()
            kept.append(rows[np.argsort(depths, kind="stable")[:size]])
        return np.concatenate(kept)

    def __sklearn_tags__(self) -> Any:
        # Imported here, as a run has no other use for the library. Its random under-sampler also
        # takes text and blanks, and has `sample_indices_`.
        from imblearn.under_sampling import RandomUnderSampler

        tags = RandomUnderSampler().__sklearn_tags__()
        tags.input_tags.sparse = False
        return tags


def _from_one_hot(y: Any) -> Any:
    """imbalanced-learn's samplers take one-hot labels, as neural network libraries use them."""
    marks = np.asarray(y)
    if marks.ndim != 2 or marks.shape[1] < 2 or not np.isin(marks, (0, 1)).all():
        return y
    return marks.argmax(axis=1) if (marks.sum(axis=1) == 1).all() else y
