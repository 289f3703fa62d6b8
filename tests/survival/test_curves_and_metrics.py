import warnings

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from risklift.core.data.time.follow_up import potential_follow_up
from risklift.core.evaluation.censored import censored_draws
from risklift.core.evaluation.expected import expected, period_doubt, rate_of
from risklift.core.evaluation.incidence import incidence
from risklift.core.evaluation.intervals import Bootstrap


def censored(rows, seed):
    random = np.random.default_rng(seed)
    risk = random.uniform(0.05, 0.6, rows)
    event, watched = random.exponential(1 / risk), random.uniform(0.2, 6, rows)
    return risk, event, np.minimum(event, watched), (event <= watched).astype(int)


@pytest.mark.parametrize("digits", [0, 6])
def test_with_no_other_exits_the_curve_and_its_interval_are_scipys_kaplan_meier(digits):
    _, _, stop, kind = censored(300, 0)
    stop, times = stop.round(digits) + 1, np.array([2.0, 3.0, 4.5])
    found = incidence(np.zeros(300), stop, kind, times)
    survival = stats.ecdf(stats.CensoredData.right_censored(stop, kind == 0)).sf
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        bounds = survival.confidence_interval(method="log-log")
    assert found.value == pytest.approx(1 - survival.evaluate(times))
    assert found.low == pytest.approx(1 - bounds.high.evaluate(times), abs=1e-6)
    assert found.high == pytest.approx(1 - bounds.low.evaluate(times), abs=1e-6)


def test_other_exits_and_late_entry_worked_by_hand():
    # At 1, one of four has the event. At 2, one of three ends otherwise. Then one more enters,
    # and at 3 one of three has the event: 1/4 + (3/4 × 2/3) / 3.
    entry, stop = np.array([0, 0, 0, 0, 2.5]), np.array([1, 2, 3, 4, 4.0])
    found = incidence(entry, stop, np.array([1, 2, 1, 0, 0]), np.array([0.5, 2, 3, 5]))
    assert found.value[:3] == pytest.approx([0, 1 / 4, 5 / 12])
    assert np.isnan(found.value[3])
    assert found.at_risk.tolist() == [4, 3, 3, 0]


def test_the_interval_under_competing_exits_holds_its_level():
    truth, covered = 0.2 / 0.5 * -np.expm1(-0.5 * 2), 0
    for seed in range(400):
        random = np.random.default_rng(seed)
        ends = random.exponential(1 / np.array([[0.3], [0.2], [0.3]]), (3, 200))
        found = incidence(np.zeros(200), ends.min(axis=0), ends.argmin(axis=0), np.array([2.0]))
        covered += found.low[0] <= truth <= found.high[0]
    assert 0.92 <= covered / 400 <= 0.98


def test_censoring_aware_metrics_find_what_full_watching_would_have():
    risk, event, stop, kind = censored(40_000, 1)
    chance, happened = -np.expm1(-3 * risk), event <= 3
    found = censored_draws(chance, stop, kind, 3, Bootstrap(np.arange(len(risk)), draws=0))
    assert found["auc"][0] == pytest.approx(roc_auc_score(happened, chance), abs=0.006)
    assert found["brier"][0] == pytest.approx(((chance - happened) ** 2).mean(), abs=0.002)


def test_censoring_aware_metrics_worked_by_hand():
    # One of the three left at time 2 is censored, so the two who follow count 3/2 each.
    risks, stop = np.array([0.8, 0.5, 0.3, 0.4]), np.array([1, 2, 3, 5.0])
    found = censored_draws(risks, stop, np.array([1, 0, 1, 0]), 4, Bootstrap(np.arange(4), draws=0))
    assert found["brier"][0] == pytest.approx((0.04 + 1.5 * 0.49 + 1.5 * 0.16) / 4)
    assert found["auc"][0] == pytest.approx(1 / 2.5)


def test_windows_chosen_by_potential_follow_up_hold_the_true_share_of_events():
    _, event, stop, kind = censored(40_000, 2)
    whole = potential_follow_up(stop, kind) >= 3
    seen = (kind == 1) & (stop <= 3)
    assert seen[whole].mean() == pytest.approx((event <= 3).mean(), abs=0.01)
    assert seen[seen | (stop >= 3)].mean() > (event <= 3).mean() + 0.05  # the naive way


@pytest.mark.parametrize("rows", [5, 60, 2000])
def test_an_expected_count_and_cost_cover_chance_and_a_doubtful_level(rows):
    random = np.random.default_rng(rows)
    risks, amounts = random.uniform(0, 0.3, rows), random.lognormal(0, 0.6, rows)
    happened = random.random((2000, rows)) < risks * random.gamma(100, 0.01, (2000, 1))
    for found, totals in (
        (expected(risks, 0.01), happened.sum(axis=1)),
        (expected(risks, 0.01, amounts), happened @ amounts),
    ):
        assert ((found.low <= totals) & (totals <= found.high)).mean() >= 0.93
    assert expected(risks, 0.01).high < risks.sum() + 3 * happened.sum(axis=1).std() + 1


def test_periods_add_doubt_only_when_they_differ_beyond_chance():
    random, ago, risks = np.random.default_rng(0), np.arange(80_000) % 8, np.full(80_000, 0.1)
    assert period_doubt(risks, random.random(80_000) < 0.1, ago) < 0.002
    swinging = random.random(80_000) < np.where(ago % 2, 0.13, 0.07)
    assert period_doubt(risks, swinging, ago) == pytest.approx(0.09, abs=0.02)


def test_a_rates_interval_is_the_exact_poisson_one():
    found = rate_of(10, 2)
    assert (found.low, found.high) == pytest.approx((4.795 / 2, 18.39 / 2), abs=0.002)
