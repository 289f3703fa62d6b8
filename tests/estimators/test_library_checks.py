"""scikit-learn's and imbalanced-learn's own checks, on every public estimator."""

import numpy as np
import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from imblearn.utils import estimator_checks as imblearn_checks
from sklearn.linear_model import LogisticRegression
from sklearn.utils import ClassifierTags
from sklearn.utils import estimator_checks as sklearn_checks

from risklift import estimators
from risklift.estimators import (
    LGWUM,
    DeepQClassifier,
    FFilter,
    FuzzyUnderSampler,
    GeneticNetworkClassifier,
    HybridSelector,
    LRFilter,
    QLearningSelector,
)


def alternating(y):
    """Every other row of each class is treated."""
    labels = pd.Series(np.ravel(np.asarray(y)))
    return labels.groupby(labels, dropna=False).cumcount().to_numpy() % 2


class Treating:
    """The checks pass no treatment, and pass two classes only if a tag asks for them."""

    def fit(self, X, y):
        return super().fit(X, y, treatment=alternating(y))

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.classifier_tags = ClassifierTags(multi_class=False)
        return tags


class TreatingFFilter(Treating, FFilter):
    pass


class TreatingLRFilter(Treating, LRFilter):
    pass


class TreatingLGWUM(Treating, LGWUM):
    def score(self, X, y):
        return super().score(X, y, treatment=alternating(y))


CHECKED = [
    QLearningSelector(episodes=3),
    HybridSelector(),
    TreatingFFilter(),
    TreatingLRFilter(max_features=2),
    FuzzyUnderSampler(),
    DeepQClassifier(steps=10_000, width=16, learning_rate=0.02),
    GeneticNetworkClassifier(population=4, generations=3, steps=20),
    TreatingLGWUM(),
    TreatingLGWUM(LogisticRegression(), RandomOverSampler(random_state=0), calibrate=False),
]
DRAWS_ROWS = {
    "check_sample_weight_equivalence_on_dense_data": (
        "Rows are drawn at random, so a repeated row and a weighted one give different draws."
    )
}
EXPECTED_FAILURES = {DeepQClassifier: DRAWS_ROWS, GeneticNetworkClassifier: DRAWS_ROWS}


def test_none_is_left_out():
    for name in estimators.__all__:
        assert any(isinstance(one, getattr(estimators, name)) for one in CHECKED), name


@sklearn_checks.parametrize_with_checks(
    CHECKED,
    expected_failed_checks=lambda one: EXPECTED_FAILURES.get(type(one), {}),
    xfail_strict=True,
)
def test_scikit_learn(estimator, check):
    check(estimator)


@imblearn_checks.parametrize_with_checks([FuzzyUnderSampler()])
def test_imbalanced_learn(estimator, check):
    check(estimator)
