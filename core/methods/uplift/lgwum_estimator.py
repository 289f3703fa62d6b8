"""LGWUM on any scikit-learn classifier. It is apart from the method, which loads no library."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.utils import _safe_indexing, get_tags
from sklearn.utils.validation import check_is_fitted

from ...base.arrays import Floats, Integers
from ...base.errors import UserError, counted, quoted
from ...data.dataset import Classes, Labelled
from ...data.preparation import Preparation
from ...data.splits import INNER_FOLDS, inner_folds, k_folds
from ...evaluation.qini import Ranking, qini
from ..estimator import Estimator, RandomState
from ..inputs import (
    as_dataset,
    as_frame,
    as_rows,
    as_two_classes,
    as_weights,
    column_names,
    validation_rows,
)
from ..models.calibration import stack_weights
from ..models.forms import to_probabilities
from .arms import as_arms, check_arms
from .lgwum import CLASSES, PerArm, uplift_of
from .nuisance_models import cross_fit_nuisance

# A tree's leaf may give a class no chance at all, and calibration works on logarithms.
LEAST_CHANCE = 1e-4


class LGWUM(Estimator):
    """Lai's generalised weighted uplift method (Rahmah and Priyanta, 2026).

    A classifier predicts four classes: control or treated (C, T) by bad or good outcome (N, R).
    The uplift is ``P(TR|x) / P(T|x) - P(CR|x) / P(C|x)``: the gain in the probability of the good
    outcome, if treated. Dividing by each row's own chance of its arm, where the study divides by
    the arm's share, keeps it right when treatment depends on the columns of X.

    Parameters
    ----------
    estimator : classifier or None, default=None
        Any with `predict_proba`. It gets X as it came, so a pipeline may encode categories. None
        is a logistic regression on columns of any kind, with or without blanks, which are encoded
        before the sampler sees them.
    sampler : imbalanced-learn sampler or None, default=None
        Applied to the treated and the controls apart, with 1 for the good outcome and 0 for the
        bad. Its effect on the classes' shares is undone.
    calibrate : bool, default=True
        Calibrate the four probabilities on inner folds that are not resampled, which takes up to
        three more fits. False only rescales them by the classes' counts before and after
        resampling, which is enough for random sampling and a well calibrated classifier.
    good : label or None, default=None
        The value of y that treatment should bring about. None is the greater: 1 or True. With text
        that is the later in the alphabet, and a warning says which.
    treated : label or None, default=None
        The value of `treatment` that marks the treated. None is again the greater.
    random_state : int, RandomState or None, default=0
        Seeds the inner folds. The classifier and the sampler keep their own.

    Attributes
    ----------
    estimator_ : classifier
        Fitted to the classes 0 to 3, which are CN, CR, TN and TR.
    outcomes_ : ndarray of shape (2,)
        The bad and the good value of y.
    arms_ : ndarray of shape (2,)
        The control's and the treated's value of `treatment`.

    Examples
    --------
    Coaching adds 0.4 to the chance of staying, but only where the first column is 1.

    >>> import numpy as np
    >>> from risklift.estimators import LGWUM
    >>> random = np.random.default_rng(0)
    >>> X, coached = random.integers(2, size=(8000, 1)), random.random(8000) < 0.5
    >>> stayed = random.random(8000) < 0.3 + 0.4 * coached * X[:, 0]
    >>> LGWUM().fit(X, stayed, treatment=coached).predict([[1]]).round(1)
    array([0.4])

    Cross-validation needs metadata routing, so that `score` gets the treatment too.

    >>> from sklearn import config_context
    >>> from sklearn.model_selection import cross_val_score
    >>> with config_context(enable_metadata_routing=True):
    ...     qinis = cross_val_score(LGWUM(), X, stayed, cv=2, params={"treatment": coached})
    >>> print(qinis.mean().round(2))
    0.05
    """

    __metadata_request__fit = {"treatment": True}
    __metadata_request__score = {"treatment": True, "confounders": True}

    def __init__(
        self,
        estimator: Any = None,
        sampler: Any = None,
        calibrate: bool = True,
        good: Any = None,
        treated: Any = None,
        random_state: RandomState = 0,
    ) -> None:
        self.estimator = estimator
        self.sampler = sampler
        self.calibrate = calibrate
        self.good = good
        self.treated = treated
        self.random_state = random_state

    def fit(self, X: Any, y: Any, treatment: Any = None, groups: Any = None) -> Self:
        """Learn the four classes.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            Whatever the sampler and the classifier take.
        y : array-like of shape (n_samples,)
            The outcome, with two values.
        treatment : array-like of shape (n_samples,)
            The arm, with two values. It is required, and metadata routing requests it by default.
        groups : array-like of shape (n_samples,), optional
            Rows that share a value, such as one person's, stay in one inner fold.

        Returns
        -------
        LGWUM
            Itself, fitted.

        Examples
        --------
        >>> from risklift.estimators import LGWUM
        >>> X, y = [[age] for age in range(40)], ["quit", "kept"] * 20
        >>> model = LGWUM(good="kept").fit(X, y, treatment=[0, 0, 1, 1] * 10)
        >>> model.outcomes_.tolist()
        ['quit', 'kept']
        """
        self._start()
        rows = validation_rows(self, X, reset=True)
        outcome, outcomes = _oriented(*as_two_classes(y, "y", len(rows)), "good", self.good)
        arm, arms = _oriented(*as_arms(treatment, len(rows)), "treated", self.treated)
        # Only its folds are wanted, so it needs no features.
        dataset = as_dataset(as_frame(np.empty((len(rows), 0))), outcome, groups, arm=arm)
        check_arms(dataset)
        self._preparation = None
        if self.estimator is None:
            self._preparation = Preparation.learn(as_frame(rows, column_names(self)))
        rows = self._encoded(rows)
        self.estimator_, self._shift = self._fitted(rows, dataset.strata.labels)
        self._scale = 1.0
        if self.calibrate:
            self._calibrate(rows, dataset)
        self.outcomes_, self.arms_ = outcomes, arms
        return self

    def _start(self) -> None:
        super()._start()
        for name, method in (("estimator", "predict_proba"), ("sampler", "fit_resample")):
            if (part := getattr(self, name)) is not None and not hasattr(part, method):
                raise TypeError(f"“{name}” must have {method}, and {part!r} does not.")
        if not isinstance(self.calibrate, bool | np.bool_):
            raise TypeError(f"“calibrate” must be True or False, not {self.calibrate!r}.")

    def _encoded(self, rows: Any) -> Any:
        """The default classifier needs plain numbers. Any other gets the rows as they came."""
        if self._preparation is None:
            return rows
        return self._preparation.encode(as_frame(rows, column_names(self)))

    def _classifier(self) -> Any:
        return (
            LogisticRegression(max_iter=1000) if self.estimator is None else clone(self.estimator)
        )

    def _fitted(self, rows: Any, labels: Integers) -> tuple[Any, Floats]:
        """A fitted classifier, and what undoes the resampling if added to its log probabilities."""
        before = np.bincount(labels)
        if self.sampler is not None:
            rows, labels = PerArm(self.sampler).fit_resample(rows, labels)
        after = np.bincount(labels, minlength=len(CLASSES))
        if not after.all():
            raise UserError(f"“sampler” left no rows of {CLASSES[after.argmin()]}; use another.")
        return self._classifier().fit(rows, labels), np.log(before / after)

    def _calibrate(self, rows: Any, dataset: Labelled) -> None:
        folds, labels, raws = inner_folds(dataset, self._seed), dataset.strata.labels, []
        for fold in folds:
            classifier, shift = self._fitted(_safe_indexing(rows, fold.train), labels[fold.train])
            raws.append(_log_chances(classifier, _safe_indexing(rows, fold.test)) + shift)
        held_out = labels[np.concatenate([fold.test for fold in folds])]
        (self._scale,), intercept = stack_weights(np.vstack(raws)[None], held_out)
        self._shift = self._scale * self._shift + intercept

    def predict_joint(self, X: Any) -> Floats:
        """The probabilities of the four classes, at their natural shares.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            The same columns as in `fit`.

        Returns
        -------
        ndarray of shape (n_samples, 4)
            For CN, CR, TN and TR.

        Examples
        --------
        >>> from risklift.estimators import LGWUM
        >>> model = LGWUM().fit([[0]] * 48, [0, 1, 1, 1] * 12, treatment=[0, 0, 0, 0, 1, 1] * 8)
        >>> model.predict_joint([[0]]).round(2)
        array([[0.17, 0.5 , 0.08, 0.25]])
        """
        check_is_fitted(self, "arms_")
        raw = _log_chances(self.estimator_, self._encoded(validation_rows(self, X, reset=False)))
        return to_probabilities(self._scale * raw + self._shift)

    def predict(self, X: Any) -> Floats:
        """The uplift: what treatment adds to each row's probability of the good outcome.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            The same columns as in `fit`.

        Returns
        -------
        ndarray of shape (n_samples,)
            From -1 to 1.

        Examples
        --------
        Half of the controls did well, and three quarters of the treated.

        >>> from risklift.estimators import LGWUM
        >>> y, treatment = [0, 0, 1, 1, 0, 1, 1, 1] * 6, [0, 0, 0, 0, 1, 1, 1, 1] * 6
        >>> LGWUM().fit([[0]] * 48, y, treatment=treatment).predict([[0]]).round(2)
        array([0.25])
        """
        return uplift_of(self.predict_joint(X))

    def score(
        self,
        X: Any,
        y: Any,
        treatment: Any = None,
        confounders: Any = None,
        sample_weight: Any = None,
    ) -> float:
        """The Qini coefficient of ranking these rows by uplift.

        It rests on doubly robust scores, from propensity and outcome models that are cross-fitted
        on these rows. So it does not reward a model for guessing who was treated.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_samples, n_features)
            Rows that the model was not fitted on.
        y, treatment : array-like of shape (n_samples,)
            As in `fit`.
        confounders : DataFrame or array-like of shape (n_samples, n_confounders), optional
            The columns to adjust for, in place of X. If treatment was not randomised and an earlier
            step of a pipeline drops columns, pass the whole table here.
        sample_weight : array-like of shape (n_samples,), optional
            How many people each row stands for.

        Returns
        -------
        float
            The area between the Qini curve and the random line, in good outcomes per row. Higher
            is better, and a random order scores 0.

        Examples
        --------
        >>> import numpy as np
        >>> from risklift.estimators import LGWUM
        >>> random = np.random.default_rng(0)
        >>> X, coached = random.integers(2, size=(8000, 1)), random.random(8000) < 0.5
        >>> stayed = random.random(8000) < 0.3 + 0.4 * coached * X[:, 0]
        >>> model = LGWUM().fit(X[:2000], stayed[:2000], treatment=coached[:2000])
        >>> round(model.score(X[2000:], stayed[2000:], treatment=coached[2000:]), 2)
        0.05
        """
        uplift = self.predict(X)
        frame = as_frame(as_rows(X) if confounders is None else as_rows(confounders, "confounders"))
        if len(frame) != len(uplift):
            raise UserError(
                f"“confounders” has {counted(len(frame), 'row')} but X has {len(uplift):,}; "
                "give the same rows."
            )
        outcome = _as_fitted(*as_two_classes(y, "y", len(frame)), "y", self.outcomes_)
        arm = _as_fitted(*as_arms(treatment, len(frame)), "treatment", self.arms_)
        dataset = as_dataset(frame, outcome, arm=arm)
        check_arms(dataset)
        weights = (
            np.ones(len(frame)) if sample_weight is None else as_weights(sample_weight, len(frame))
        )
        # With one seed for all, the candidates of a search are measured on the same scores.
        rows, nuisance = cross_fit_nuisance(dataset, k_folds(dataset, INNER_FOLDS, 0), 0)
        ranking = Ranking.weighted(uplift[rows], weights[rows])
        return (
            qini(nuisance.doubly_robust_scores(), ranking, rows, weights=weights[rows]).value or 0.0
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        if self.estimator is None:
            tags.input_tags.allow_nan = tags.input_tags.string = True
        elif hasattr(self.estimator, "__sklearn_tags__"):
            tags.input_tags.allow_nan = get_tags(self.estimator).input_tags.allow_nan
        return tags


def _log_chances(classifier: Any, rows: Any) -> Floats:
    chances = np.asarray(classifier.predict_proba(rows), dtype=float)
    return np.asarray(np.log(chances.clip(LEAST_CHANCE)))


def _oriented(
    classes: Classes, values: NDArray[Any], parameter: str, chosen: Any
) -> tuple[Classes, NDArray[Any]]:
    """The two classes with the chosen value second. The wrong one would flip every uplift."""
    first, second = values.tolist()
    if chosen is None and isinstance(second, str):
        message = (
            f"“{second}” is taken as {parameter}, not “{first}”; set “{parameter}” to be sure."
        )
        warnings.warn(message, stacklevel=3)
    if chosen is None or chosen == second:
        return classes, values
    if chosen != first:
        raise UserError(
            f"“{parameter}” is {chosen!r}, but the values are {first!r} and {second!r}."
        )
    return replace(classes, labels=1 - classes.labels), values[::-1]


def _as_fitted(classes: Classes, values: NDArray[Any], name: str, known: NDArray[Any]) -> Classes:
    if set(values.tolist()) != set(known.tolist()):
        raise UserError(f"“{name}” holds {quoted(values)}, but in fitting held {quoted(known)}.")
    return _oriented(classes, values, name, known.tolist()[1])[0]
