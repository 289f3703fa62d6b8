import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from risklift.core.base.errors import UserError
from risklift.core.methods.uplift.filters import f_filter, lr_filter

both_filters = pytest.mark.parametrize("run", [f_filter, lr_filter])


def trial(rows=1500, seed=0):
    random = np.random.default_rng(seed)
    skill = random.normal(size=rows)
    frame = pd.DataFrame(
        {
            "noise": random.lognormal(size=rows),
            "skill": skill,
            "gappy": np.where(random.random(rows) < 0.2, np.nan, random.normal(size=rows)),
            "flag": random.integers(2, size=rows).astype(float),
            "team": pd.Categorical(random.choice(["a", "b", "c", None], rows)),
        }
    )
    treated = random.random(rows) < 0.4
    return frame, treated, random.random(rows) < 0.5 + 0.3 * treated * np.tanh(skill)


def regressions(column, treated, order):
    """The two designs as a textbook writes them, without the constant."""
    if column.name == "team":
        terms = pd.get_dummies(column).to_numpy(float)
    else:
        top = 1 if column.name == "flag" else order
        powers = [column.fillna(0) ** power for power in range(1, top + 1)]
        terms = np.column_stack(powers + [column.isna()] * int(column.hasnans))
    shared = np.column_stack([treated, terms])
    return shared, np.column_stack([shared, terms * treated[:, None]])


@pytest.mark.parametrize("order", [1, 2, 3])
def test_f_filter_matches_least_squares(order):
    frame, treated, good = trial()
    for test in f_filter(frame, treated, good, order):
        shared, full = regressions(frame[test.column], treated, order)
        small, large = (
            np.linalg.lstsq(np.column_stack([np.ones(len(good)), terms]), good * 1.0)[1][0]
            for terms in (shared, full)
        )
        tested, spare = full.shape[1] - shared.shape[1], len(good) - full.shape[1] - 1
        score = (small - large) / tested / (large / spare)
        assert test.freedom == tested
        assert test.score == pytest.approx(score, rel=1e-7)
        assert test.p_value == pytest.approx(stats.f.sf(score, tested, spare), rel=1e-6, abs=0)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_lr_filter_matches_unpenalised_logistic_regression(order):
    frame, treated, good = trial()
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    for test in lr_filter(frame, treated, good, order):
        shared, full = regressions(frame[test.column], treated, order)
        small, large = (
            log_loss(good, model.fit(terms, good).predict_proba(terms), normalize=False)
            for terms in (shared, full)
        )
        assert test.freedom == full.shape[1] - shared.shape[1]
        assert test.score == pytest.approx(2 * (small - large), abs=1e-5)
        assert test.p_value == pytest.approx(
            stats.chi2.sf(test.score, test.freedom), rel=1e-9, abs=0
        )


@both_filters
def test_units_and_dates_change_nothing(run):
    frame, treated, good = trial()
    skill = frame["skill"]
    hired = pd.Timestamp("2020-01-01") + pd.to_timedelta(skill * 30, unit="D")
    same = pd.DataFrame({"a": skill, "b": 1e9 + 1e3 * skill, "c": skill * 1e-12, "d": hired})
    scores = [test.score for test in run(same, treated, good, 3)]
    assert scores == pytest.approx([scores[0]] * 4, rel=1e-6)


@both_filters
def test_untestable_columns_come_last_with_a_reason(run):
    frame, treated, good = trial()
    odd = pd.DataFrame(
        {
            "constant": 0.1,
            "empty": np.nan,
            "no levels": pd.Categorical([None] * len(good)),
            "copy": treated * 1.0,
            "dose": treated * frame["noise"],
            "answer": good * 1.0,
        }
    )
    tests = run(odd.join(frame), treated, good, 2)
    assert tests[0].column == "skill"
    assert [test.column for test in tests if test.skipped] == list(odd)
    assert [test.column for test in tests[-6:]] == list(odd)
    assert all(test.score is None and test.p_value is None for test in tests[-6:])


@both_filters
def test_rare_levels_are_pooled(run):
    frame, treated, good = trial()
    team = ["a", "b"] * 720 + [f"rare {number}" for number in range(60)]
    (test,) = run(frame[[]].assign(team=pd.Categorical(team)), treated, good)
    assert test.freedom == 2


@both_filters
def test_order_holds_where_p_values_underflow(run):
    random = np.random.default_rng(0)
    signal, blur = random.normal(size=(2, 20_000))
    treated = random.random(len(signal)) < 0.5
    good = ((signal > 0) == treated) ^ (random.random(len(signal)) < 0.05)
    frame = pd.DataFrame({f"blur {size}": signal + size * blur for size in (9, 1, 0.5, 0)})
    tests = run(frame, treated, good)
    assert [test.column for test in tests] == list(frame)[::-1]
    assert [test.p_value for test in tests[:3]] == [0, 0, 0]


def test_an_arm_in_which_everyone_stays_has_nothing_to_add():
    frame, treated, good = trial()
    scores = [test.score for test in lr_filter(frame, treated, good | treated, 2)]
    assert scores == pytest.approx([0] * 5, abs=1e-5)


@both_filters
def test_noise_passes_about_one_time_in_twenty(run):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.normal(size=(500, 300))).rename(columns=str)
    treated, good = random.integers(2, size=(2, 500))
    passed = np.mean([test.p_value < 0.05 for test in run(frame, treated, good, 2)])
    assert 0.02 < passed < 0.09


def test_an_unknown_order_is_refused():
    with pytest.raises(UserError, match="1, 2 or 3"):
        f_filter(*trial(), order=4)
