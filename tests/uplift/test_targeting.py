from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from risklift.core.data.preparation import Preparation
from risklift.core.engine.run import run
from risklift.core.evaluation.intervals import Estimate
from risklift.core.evaluation.qini import Ranking
from risklift.core.methods.uplift.nuisance import Nuisance
from risklift.core.tasks.uplift.drivers import explain_uplift
from risklift.core.tasks.uplift.targeting import lists
from risklift.core.tasks.uplift.targeting.pilot import arm_size, draw_pilot, smallest_gain
from risklift.core.tasks.uplift.targeting.plan import Roster, TreatmentPlan, segments_of
from risklift.core.tasks.uplift.targeting.segments import find_segments
from risklift.core.tasks.uplift.targeting.valuation import (
    KINDS,
    EffectByRank,
    Queue,
    Stakes,
    kinds_of,
    times_listed,
)
from tests.examples import staff, table_of, uplift_recipe

NEW = 400


@pytest.fixture(scope="module")
def study():
    frame, truth = staff(8000, steering=0.7)
    frame["staff_id"] = [f"{number:06}" for number in range(len(frame))]
    frame["stayed"] = frame["stayed"].astype("Int64").mask(frame.index < NEW)
    table = table_of(frame)
    result = run(uplift_recipe(), table)
    roster = Roster.of(result, table)
    return SimpleNamespace(frame=frame, truth=truth, table=table, result=result, roster=roster)


def plan_of(study, basis="uplift", most=600, cost=100):
    return TreatmentPlan.of(study.roster, study.roster.eligible(), basis, Stakes(cost, 5000), most)


def known_nuisance(frame, truth):
    untreated = 0.5 + 0.2 * np.tanh(frame["pay"].to_numpy())
    arms = frame[["coached", "stayed"]].to_numpy().T
    return Nuisance(*arms, np.full(len(frame), 0.5), untreated, untreated + truth)


def test_the_eligible_are_untreated_and_not_yet_lost(study):
    untreated, here = study.frame["coached"] == 0, study.frame["stayed"].fillna(1) == 1
    assert study.roster.eligible().tolist() == (untreated & here).tolist()
    assert study.roster.eligible(with_treated=True).tolist() == here.tolist()
    assert study.roster.eligible(True, True).all()


def test_nobody_is_scored_by_a_model_that_trained_on_them(study):
    np.testing.assert_allclose(study.roster.uplift[NEW:], study.result.evidence.uplift)
    new = study.result.model.uplift(study.table.frame[:NEW])
    np.testing.assert_allclose(study.roster.uplift[:NEW], new)
    true_risk = 0.5 - 0.2 * np.tanh(study.frame["pay"][:NEW])
    assert np.corrcoef(study.roster.risk[:NEW], true_risk)[0, 1] > 0.8


def test_every_strategy_is_valued_near_its_true_worth(study):
    plan, truth = plan_of(study), study.truth
    expected = [
        truth[plan.chosen].sum(),
        truth[plan_of(study, "risk").chosen].sum(),
        600 * truth[plan.eligible].mean(),
        truth[plan.eligible].sum(),
    ]
    for outcome, worth in zip(plan.comparison().values(), expected, strict=True):
        assert outcome.extra.low < worth < outcome.extra.high
        assert outcome.net.value == pytest.approx(5000 * outcome.extra.value - 100 * outcome.count)
    assert plan.outcome("uplift", 600).extra.low > 100


def test_the_interval_covers_the_truth_although_only_untreated_stayers_are_eligible():
    covered = []
    for seed in range(200):
        frame, truth = staff(1500, seed, lambda x: 0.2 * np.tanh(x))
        nuisance, scores = known_nuisance(frame, truth), frame["skill"].to_numpy()
        by_rank = EffectByRank.of(nuisance, Ranking.of(scores), np.arange(1500))
        queue = Queue.of(scores, np.ones(1500, dtype=bool), by_rank, seed)
        queue = queue.only((nuisance.treated == 0) & (nuisance.good == 1))
        extra = queue.extra(150)
        covered.append(extra.low < truth[queue.rows[:150]].sum() < extra.high)
    assert 0.91 <= np.mean(covered) <= 0.99


def test_ranks_with_no_treated_rows_are_not_estimable():
    frame, truth = staff(300)
    frame.loc[frame["skill"] > 0, "coached"] = 0
    ranking = Ranking.of(frame["skill"].to_numpy())
    by_rank = EffectByRank.of(known_nuisance(frame, truth), ranking, np.arange(300))
    assert by_rank.total(np.array([0.1])) == Estimate()
    assert by_rank.total(np.array([0.9])).value is not None


def test_arms_that_are_too_unalike_give_a_list_but_no_figure():
    table = table_of(staff(steering=4)[0])
    result = run(uplift_recipe(), table)
    roster = Roster.of(result, table)
    plan = TreatmentPlan.of(roster, roster.eligible(), "risk", Stakes(100, 5000), 50)
    assert len(lists.ranked_list(roster, plan)) == 50
    assert "cannot be valued" in lists.plan_finding(plan)
    assert all(outcome.net == Estimate() for outcome in plan.comparison().values())
    assert all(segment.effect == Estimate() for segment in segments_of(result, table))


def test_the_count_comes_from_predictions_within_the_limit(study):
    paying = (study.roster.uplift[study.roster.eligible()] > 0.02).sum()
    assert plan_of(study, most=10**6).count == paying
    assert plan_of(study, most=7).count == 7
    assert "Treat nobody" in lists.plan_finding(plan_of(study, cost=5000))
    budgets = [Stakes(cost, 1).affordable(0.3, 50) for cost in (0.1, 0.2, 0, 1e-320)]
    assert budgets == [3, 1, 50, 50]


def test_the_list_keeps_ids_as_typed_in_rank_order(study):
    plan = plan_of(study)
    listed = lists.with_typed(lists.ranked_list(study.roster, plan), study.table)
    assert listed["staff_id"].tolist() == [f"{row:06}" for row in plan.chosen]
    assert listed["uplift"].is_monotonic_decreasing
    assert listed["rank by uplift"].tolist() == list(range(1, 601))


def test_repeated_cross_fits_show_how_often_each_person_is_listed(study):
    uplift, plan = study.roster.uplift, plan_of(study)
    roster = replace(study.roster, repeats=np.array([uplift, uplift, uplift, -uplift]))
    shares = lists.ranked_list(roster, plan)[lists.LISTED]
    assert shares[shares.index < NEW].isna().all()
    assert shares[shares.index >= NEW].median() == 0.75


def test_kinds_and_times_listed_by_hand():
    kinds = kinds_of(np.array([0.1, 0.01, -0.01, -0.1]), np.array([0.9, 0.1, 0.9, 0.1]))
    assert [KINDS[kind] for kind in kinds] == list(KINDS)
    repeats = np.array([[4.0, 3, 2, 1], [4, 1, 3, 2]])
    assert times_listed(repeats, 2).tolist() == [1, 0.5, 0.5, 0]


def test_segments_find_the_step_in_skill(study):
    best, *_, worst = segments_of(study.result, study.table)
    assert best.rule.startswith("skill is")
    assert best.effect.low < 0.25 < best.effect.high
    assert worst.effect.low < -0.25 < worst.effect.high


@pytest.mark.parametrize(
    ("column", "rules"),
    [
        ([1.0, 2.0, 3.0], ["x is 3 or more", "x is under 3"]),
        ([1.0, 2.0, np.nan], ["x is blank", "x is given"]),
        ([1.00001, 1.00002, 1.00003], ["x is 1.00003 or more", "x is under 1.00003"]),
        (pd.Categorical(["a", "c", "b"]), ["x is “b”", "x is “a” or “c”"]),
        (pd.Categorical(["a", "a", None]), ["x is “blank”", "x is “a”"]),
        (
            pd.to_datetime(["2020", "2021", "2022"]),
            ["x is from 2022-01-01", "x is before 2022-01-01"],
        ),
        ([1.0, 1.0, 1.0], ["Everyone"]),
    ],
)
def test_segments_are_worded_in_the_columns_own_units(column, rules):
    picks = np.arange(300) % 3
    frame, uplift = pd.DataFrame({"x": column}).take(picks), 0.1 * (picks == 2)
    found = find_segments(frame, uplift, known_nuisance(*staff(300)), np.arange(300))
    assert [segment.rule for segment in found] == rules
    assert found[0].members.sum() == (100 if len(rules) > 1 else 300)


def test_pilot_size_matches_the_textbook_and_has_its_power():
    assert arm_size(0.5, 0.1) == 388
    assert smallest_gain(0.5, 388) == 0.1
    assert smallest_gain(0.99, 20) is None
    size, random = arm_size(0.8, 0.05), np.random.default_rng(0)
    control, treated = (random.binomial(size, chance, 20_000) / size for chance in (0.8, 0.85))
    pooled = (control + treated) / 2
    found = (treated - control) / np.sqrt(2 * pooled * (1 - pooled) / size) > 1.96
    assert found.mean() == pytest.approx(0.8, abs=0.015)


def test_the_pilot_is_a_repeatable_draw_with_equal_arms():
    eligible, risk = np.arange(0, 1000, 2), np.linspace(0, 1, 1000)
    one, same, other = (draw_pilot(eligible, risk, 100, seed) for seed in (1, 1, 2))
    assert lists.pilot_list(one).equals(lists.pilot_list(same))
    assert set(one.rows) != set(other.rows)
    assert (len(set(one.rows) & set(eligible)), one.treated.sum()) == (200, 100)
    assert risk[one.rows][one.treated].mean() == pytest.approx(risk[one.rows].mean(), abs=0.005)


@pytest.mark.parametrize("size", [0.1, 0.0])
def test_drivers_recover_a_known_effect(size):
    frame = table_of(staff()[0]).frame[["team", "skill", "pay"]]
    effect = SimpleNamespace(uplift=lambda X: 0.05 + size * np.sign(X[:, 3]))
    sample, contributions, fidelity = explain_uplift(Preparation.learn(frame), effect, frame, 0)
    assert (sample.shape, contributions.shape) == ((500, 3), (500, 1, 3))
    np.testing.assert_allclose(np.abs(contributions).mean(axis=0), [[0, size, 0]], atol=0.005)
    assert fidelity > 0.95
