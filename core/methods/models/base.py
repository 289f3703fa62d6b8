"""What every classifier shares. A subclass is only the algorithm."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin, clone
from sklearn.utils.metadata_routing import UNUSED
from sklearn.utils.validation import check_is_fitted, validate_data

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint
from ...data.preparation import Preparation
from ..balance.batches import Batch
from ..estimator import Estimator
from ..inputs import as_classes, as_weights, check_numeric, one_for_each_row
from .forms import Form, Predictor, to_probabilities


class FormClassifier(ClassifierMixin, Estimator):
    """A scikit-learn classifier whose fitted state is a plain form."""

    __metadata_request__fit = {"validation": UNUSED, "preparation": UNUSED}

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Floats | None = None,
        validation: tuple[Floats, Integers] | None = None,
        preparation: Preparation | None = None,
    ) -> Self:
        """Learn from X and y.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            Numbers, without blanks.
        y : array-like of shape (n_samples,)
            Labels of two or more classes.
        sample_weight : array-like of shape (n_samples,), optional
            How much each row counts. A row of weight 0 is left out.
        validation : tuple of two array-likes, optional
            Other rows and their labels, which settle what `tuned_` then holds, such as when the
            deep Q-network stops.
        preparation : Preparation, optional
            Risklift's own runs pass the encoding that X already has.

        Returns
        -------
        classifier
            Itself, fitted.

        Examples
        --------
        >>> from risklift.estimators import GeneticNetworkClassifier
        >>> X, y = [[income] for income in range(40)], ["late"] * 10 + ["paid"] * 30
        >>> model = GeneticNetworkClassifier(generations=3).fit(X, y)
        >>> model.classes_.tolist()
        ['late', 'paid']
        """
        checkpoint()
        self._start()
        check_numeric(X)
        X = validate_data(self, X, dtype=np.float32, order="C")
        if sample_weight is not None:
            sample_weight = as_weights(sample_weight, len(X))
            if not (counted := sample_weight > 0).all():
                y = one_for_each_row(y, "y", len(X))[counted]
                X, sample_weight = X[counted], sample_weight[counted]
        outcome, self.classes_ = as_classes(y, "y", len(X))
        if validation is not None:
            X_check = np.asarray(validation[0], dtype=np.float32)
            validation = (X_check, np.searchsorted(self.classes_, validation[1]))
        self.tuned_: dict[str, float] = {}
        self.form_ = self._learn(Batch(X, outcome.labels, sample_weight, validation, preparation))
        return self

    def _learn(self, batch: Batch) -> Form:
        raise NotImplementedError

    def for_rows(self, rows: int) -> Self:
        """The classifier for all inner folds and a final fit of this many rows."""
        return self

    def settled(self, trials: list[Self]) -> Self:
        """An unfitted copy that takes the geometric mean of what the inner folds tuned."""
        agreed = {
            name: type(first)(
                round(np.exp(np.mean([np.log(trial.tuned_[name]) for trial in trials])), 9)
            )
            for name, first in trials[0].tuned_.items()
        }
        copy: Self = clone(self).set_params(**agreed)
        return copy

    def delivered(self, calibrated: Predictor) -> Predictor:
        """The calibrated model as it is handed over."""
        return calibrated

    @property
    def _outputs(self) -> int:
        return 1 if len(self.classes_) == 2 else len(self.classes_)

    def predict_proba(self, X: Any) -> Floats:
        """Each class's probability, before any calibration.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            The same columns as in `fit`.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            In the order of `classes_`.

        Examples
        --------
        >>> from risklift.estimators import GeneticNetworkClassifier
        >>> X, y = [[income] for income in range(40)], ["late"] * 10 + ["paid"] * 30
        >>> model = GeneticNetworkClassifier(generations=3).fit(X, y)
        >>> model.predict_proba([[0], [39]]).round()
        array([[1., 0.],
               [0., 1.]])
        """
        check_is_fitted(self, "form_")
        check_numeric(X)
        X = validate_data(self, X, dtype=np.float32, order="C", reset=False)
        return to_probabilities(self.form_.raw(X))

    def predict(self, X: Any) -> Any:
        """The class with the highest probability.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            The same columns as in `fit`.

        Returns
        -------
        ndarray of shape (n_samples,)
            Labels like those of y.

        Examples
        --------
        >>> from risklift.estimators import GeneticNetworkClassifier
        >>> X, y = [[income] for income in range(40)], ["late"] * 10 + ["paid"] * 30
        >>> model = GeneticNetworkClassifier(generations=3).fit(X, y)
        >>> model.predict([[0], [39]]).tolist()
        ['late', 'paid']
        """
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]


def tune[F: Form](
    values: Sequence[float],
    fitted: Callable[[float], F],
    merit: Callable[[F], float],
    least_gain: float = 0.0,
) -> tuple[float, F]:
    """Try the values in turn while each gains on the one before; the last that did, and its fit."""
    tried: list[tuple[float, float, F]] = []
    for value in values:
        form = fitted(value)
        found = merit(form)
        if tried and not found > tried[-1][0] + least_gain:
            break
        tried.append((found, value, form))
    return tried[-1][1:]


def log_loss(probabilities: Floats, labels: Integers, weights: Floats | None = None) -> float:
    losses = -np.log(np.maximum(probabilities[np.arange(len(labels)), labels], 1e-15))
    return float(np.average(losses, weights=weights))
