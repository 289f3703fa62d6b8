"""The filters and LGWUM in other people's pipelines, against known effects."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler
from scipy.special import expit
from sklearn import config_context
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from risklift.estimators import LGWUM, FFilter, FuzzyUnderSampler, LRFilter

# Coaching adds 0.3 for half of the staff, so the best ranking's Qini is 0.3 × ½ × ½ / 2.
GAIN, BEST_QINI = 0.3, 0.0375


def staff(rows, seed=0):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.normal(size=(rows, 3)), columns=["pay", "commute", "age"])
    X["team"] = random.choice(["sales", "stores"], rows)
    X["hired"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(900, size=rows), "D")
    X["grade"] = pd.Categorical(random.choice(["A", "B", None], rows))
    coached, effect = random.random(rows) < 0.4, GAIN * (X["team"] == "sales").to_numpy()
    stayed = random.random(rows) < 0.55 + 0.1 * np.tanh(X["pay"].to_numpy()) + coached * effect
    return X.set_axis(random.permutation(rows)), stayed, coached, effect


def pipeline(selector):
    encoder = make_column_transformer(
        (OneHotEncoder(), make_column_selector(dtype_exclude="number")), remainder="passthrough"
    )
    classifier = make_pipeline(encoder, LogisticRegression())
    return Pipeline(
        [("filter", selector), ("lgwum", LGWUM(classifier, RandomOverSampler(random_state=0)))]
    )


@pytest.mark.parametrize("selector", [FFilter, LRFilter])
def test_step_parameters_and_routing_both_find_the_effect(selector):
    X, y, coached, effect = staff(6000)
    named = pipeline(selector(max_features=1)).fit(
        X, y, filter__treatment=coached, lgwum__treatment=coached
    )
    assert named[0].get_feature_names_out().tolist() == ["team"]
    assert named.predict(X) == pytest.approx(effect, abs=0.05)
    with config_context(enable_metadata_routing=True):
        routed = pipeline(selector(max_features=1)).fit(X, y, treatment=coached)
        assert routed.score(X, y, treatment=coached) == pytest.approx(BEST_QINI, abs=0.008)
    assert np.array_equal(routed.predict(X), named.predict(X))


@pytest.mark.parametrize("selector", [FFilter, LRFilter])
def test_a_filter_sweeps_columns_of_every_kind_and_keeps_the_one_that_matters(selector):
    X, y, coached, _ = staff(3000)
    fitted = selector().set_output(transform="pandas").fit(X, y, treatment=coached)
    assert fitted.selection_.sizes == [6, 1]
    assert fitted.selection_.kept[0] == "team"
    assert not any(one.skipped for one in fitted.selection_.tests)
    pd.testing.assert_frame_equal(fitted.transform(X), X[fitted.get_feature_names_out()])


def test_by_default_lgwum_takes_columns_of_every_kind_even_through_smote():
    (X, y, coached, _), (new, _, _, effect) = staff(12_000), staff(1000, seed=1)
    X["age"] = X["age"].where(X["commute"] < 1)
    model = LGWUM(sampler=SMOTE(random_state=0)).fit(X, y, treatment=coached)
    assert np.abs(model.predict(new) - effect).mean() < 0.05
    assert model.predict(new[:1].assign(team="new", age=None, hired=None)).shape == (1,)


def test_cross_validation_and_grid_search_score_by_qini():
    X, y, coached, _ = staff(6000)
    model, routed = pipeline(FFilter(max_features=1)), {"treatment": coached, "confounders": X}
    stumps = [DecisionTreeClassifier(min_samples_split=10**6), DecisionTreeClassifier(max_depth=1)]
    grid = {"lgwum__estimator__logisticregression": stumps}
    with config_context(enable_metadata_routing=True):
        qinis = cross_val_score(model, X, y, cv=3, params=routed, error_score="raise")
        search = GridSearchCV(model, grid, cv=2, error_score="raise").fit(X, y, treatment=coached)
    assert qinis.mean() == pytest.approx(BEST_QINI, abs=0.008)
    assert search.cv_results_["mean_test_score"] == pytest.approx([0, BEST_QINI], abs=0.008)


def cells():
    """Two kinds of people, with these counts of CN, CR, TN and TR."""
    counts = np.array([[300, 400, 50, 250], [20, 180, 200, 600]])
    kind, label = np.divmod(np.repeat(np.arange(8), counts.ravel()), 4)
    return kind[:, None], label % 2, label // 2, counts / 1000


def test_the_formula_by_hand():
    X, y, treated, shares = cells()
    model = LGWUM(DecisionTreeClassifier(), calibrate=False).fit(X, y, treatment=treated)
    assert model.predict_joint([[0], [1]]) == pytest.approx(shares)
    by_hand = [
        (250 / 300 + 300 / 700 - 50 / 300 - 400 / 700) / 2,
        (600 / 800 + 20 / 200 - 200 / 800 - 180 / 200) / 2,
    ]
    assert model.predict([[0], [1]]) == pytest.approx(by_hand)


@pytest.mark.parametrize("calibrate", [True, False])
@pytest.mark.parametrize("sampler", [RandomOverSampler, RandomUnderSampler, SMOTE])
def test_resampling_is_undone(sampler, calibrate):
    X, y, treated, shares = cells()
    model = LGWUM(LogisticRegression(), sampler(random_state=0), calibrate)
    model.fit(X.astype(float), y, treatment=treated)
    assert model.predict_joint([[0], [1]]) == pytest.approx(shares, abs=0.03)
    # The classifier itself saw even classes in each arm.
    seen = model.estimator_.predict_proba(X).mean(axis=0)
    assert abs(seen[2] - shares[:, 2].mean()) > 0.05


def test_calibration_also_undoes_class_weights():
    X, y, treated, shares = cells()
    model = LGWUM(LogisticRegression(class_weight="balanced")).fit(X, y, treatment=treated)
    assert model.predict_joint([[0], [1]]) == pytest.approx(shares, abs=0.01)


def test_the_sampler_sees_one_arm_at_a_time_and_may_have_four_sizes():
    X, y, treated, _ = cells()
    tree, sampler = DecisionTreeClassifier(), FuzzyUnderSampler(sizes="10, 20, 30, 40")
    model = LGWUM(tree, sampler, calibrate=False).fit(X, y, treatment=treated)
    assert model.estimator_.tree_.value[0, 0] == pytest.approx([0.1, 0.2, 0.3, 0.4])


def test_text_labels_take_their_direction_from_good_and_treated():
    X, y, treated, _ = cells()
    plain = LGWUM(calibrate=False).fit(X, y, treatment=treated)
    outcome, arm = np.array(["quit", "kept"])[y], pd.Series(np.array(["none", "coach"])[treated])
    named = LGWUM(calibrate=False, good="kept", treated="coach").fit(X, outcome, treatment=arm)
    assert named.predict(X) == pytest.approx(plain.predict(X))
    assert named.score(X, outcome, arm) == pytest.approx(plain.score(X, y, treated))
    with pytest.warns(UserWarning, match="“none” is taken as treated"):
        unnamed = LGWUM(calibrate=False).fit(X, y, treatment=arm)
    assert unnamed.predict(X) == pytest.approx(-plain.predict(X), abs=1e-3)
    with pytest.raises(ValueError, match="“treatment” holds “0” and “1”, but in fitting"):
        named.score(X, outcome, treated)


def test_a_weighted_qini_by_hand():
    X, y, treated, _ = cells()
    model, gap = LGWUM().fit(X, y, treatment=treated), (250 / 300 - 400 / 700) - (0.75 - 0.9)
    # With two kinds of people, the area is half of the gap in effect times both of their shares.
    assert model.score(X, y, treated) == pytest.approx(gap * 0.5 * 0.5 / 2, rel=0.05)
    weighted = model.score(X, y, treated, sample_weight=1 + 3 * X[:, 0])
    assert weighted == pytest.approx(gap * 0.2 * 0.8 / 2, rel=0.05)


class Ranked(LGWUM):
    """It ranks by the first column."""

    def predict(self, X):
        return X[:, 0]


def test_guessing_who_was_treated_earns_no_qini():
    """Managers coach the skilled, who stay anyway, and coaching does nothing."""
    random = np.random.default_rng(0)
    skill = random.normal(size=(8000, 1))
    coached, stayed = random.random((2, 8000)) < expit(skill[:, 0])
    model, order = Ranked().fit(skill, stayed, treatment=coached), np.argsort(-skill[:, 0])
    curve = np.cumsum((stayed * np.where(coached, 2, -2))[order]) / 8000
    assert curve.mean() - curve[-1] / 2 > 0.1, "the study's Qini is fooled"
    assert model.score(skill, stayed, coached) == pytest.approx(0, abs=0.01)
    # Once a pipeline has lost the sign of skill, only the confounders can adjust for it.
    assert model.score(abs(skill), stayed, coached) > 0.03
    assert model.score(abs(skill), stayed, coached, skill) == pytest.approx(0, abs=0.01)
