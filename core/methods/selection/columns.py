"""The scikit-learn side of anything that picks whole columns, for risk or for uplift."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted

from ...base.arrays import Flags
from ...base.errors import UserError
from ...base.reporter import checkpoint
from ..estimator import Estimator, is_whole
from ..inputs import as_frame, column_names, validation_rows


class ColumnPicker(SelectorMixin, Estimator):
    """A subclass's `fit` starts from `_read`, and leaves `_kept` able to name the columns."""

    max_features: int | None

    def _read(self, X: Any) -> pd.DataFrame:
        checkpoint()
        self._start()
        most = self.max_features
        if most is not None and not (is_whole(most) and most >= 1):
            raise UserError(
                f"“max_features” cannot be {most!r}; make it None or a whole number above zero."
            )
        return as_frame(validation_rows(self, X, reset=True), column_names(self))

    def _kept(self) -> list[str]:
        raise NotImplementedError

    def _get_support_mask(self) -> Flags:
        check_is_fitted(self)
        return np.isin(column_names(self), self._kept())

    def transform(self, X: Any) -> Any:
        """Keep the selected columns, in their order and with their values as they came.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            The same columns as in `fit`.

        Returns
        -------
        DataFrame or ndarray of shape (n_samples, n_selected)
            A DataFrame, with its index and dtypes, if X is one.

        Examples
        --------
        >>> from risklift.estimators import HybridSelector
        >>> from sklearn.datasets import load_wine
        >>> X, y = load_wine(return_X_y=True, as_frame=True)
        >>> HybridSelector(max_features=2).fit(X, y).transform(X).shape
        (178, 2)
        """
        kept = self.get_support()
        rows = validation_rows(self, X, reset=False)
        return rows.iloc[:, kept] if isinstance(rows, pd.DataFrame) else rows[:, kept]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
