"""What every classifier shares. A subclass is only the algorithm."""

from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted, validate_data

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint
from ...data.preparation import Preparation
from ..balance.batches import Batch
from .forms import Form, Scorer, to_probabilities

F = TypeVar("F", bound=Form)


class FormClassifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier whose fitted state is a plain form."""

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Floats | None = None,
        validation: tuple[Floats, Integers] | None = None,
        preparation: Preparation | None = None,
    ) -> Self:
        """Learn from X and y. Validation rows, if given, settle what `tuned_` then holds.

        The preparation that encoded X, if given, tells which inputs belong to which column.
        """
        checkpoint()
        X, y = validate_data(self, X, y, dtype=np.float32, order="C")
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("A classifier needs more than one class to learn from.")
        if validation is not None:
            validation = (validation[0], np.searchsorted(self.classes_, validation[1]))
        self.tuned_: dict[str, float] = {}
        self.form_ = self._learn(Batch(X, labels, sample_weight, validation, preparation))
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

    def delivered(self, calibrated: Scorer) -> Scorer:
        """The calibrated model as it is handed over."""
        return calibrated

    @property
    def _outputs(self) -> int:
        return 1 if len(self.classes_) == 2 else len(self.classes_)

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float32, order="C", reset=False)
        return to_probabilities(self.form_.raw(X))

    def predict(self, X: Any) -> Any:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]


def tune(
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
