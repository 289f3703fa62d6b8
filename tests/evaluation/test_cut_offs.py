import numpy as np
import pandas as pd
import pytest
from fairlearn.metrics import (
    MetricFrame,
    demographic_parity_ratio,
    false_negative_rate,
    false_positive_rate,
    selection_rate,
)

from risklift.core.data.vintages import Matured, first_immature, vintages
from risklift.core.engine.recipe import Recipe
from risklift.core.engine.run import run
from risklift.core.evaluation.drift import Spread
from risklift.core.evaluation.intervals import Bootstrap
from risklift.core.evaluation.metrics import Predictions
from risklift.core.evaluation.profit import profit
from risklift.core.evaluation.thresholds import ThresholdRule, choose_threshold, decide
from risklift.core.store.recipe_file import open_recipe, recipe_text
from risklift.core.tasks.risk.decisions import with_decisions
from risklift.core.tasks.risk.held_out import held_out_rows, pooled
from risklift.core.tasks.risk.task import RiskTask
from tests.examples import BAD, loans, pipeline, risk_recipe, table_of


def test_the_best_cut_off_and_its_profit_by_hand():
    risk, labels = np.array([0.1, 0.2, 0.3, 0.4, 0.5]), np.array([0, 1, 0, 1, 0])
    probabilities, amounts = np.column_stack([1 - risk, risk]), np.array([1, 1, 9, 5, 1.0])
    rule = ThresholdRule(kind="money", loss=2, gain=1)
    # Running profit is 1, -1, 0, -2, -1 at flat sums, and 1, -1, 8, -2, -1 by amount.
    many = np.tile(np.arange(5), 1000)
    assert choose_threshold(rule, probabilities[many], labels[many]) == pytest.approx(0.15)
    by_amount = choose_threshold(rule.but(loss=4), probabilities[many], labels[many], amounts[many])
    assert by_amount == pytest.approx(0.35)  # now 1, -3, 6, -14, -13
    # Five rows are no evidence against the break-even risk, 1 / (1 + 2).
    assert choose_threshold(rule, probabilities, labels) == pytest.approx(1 / 3)
    assert choose_threshold(rule.but(loss=0), probabilities, labels) == 1
    found = profit(
        Predictions(labels, probabilities, decide(probabilities, 0.35)),
        rule.worth(labels, amounts),
        Bootstrap(np.arange(5)),
    )
    assert (found.at_cut_off.value, found.passing_all.value, found.gain.value) == (8, -1, 9)
    assert [one.value for one in found.profits] == [0, 1, -1, 8, -2, -1]


def people(rows=3000):
    frame = loans(rows)
    frame["sex"] = np.where(
        frame["debt"] + np.random.default_rng(4).normal(0, 15, rows) > 42, "f", "m"
    )
    return frame.assign(postcode=np.array(["N1", "S2", "W3"])[np.arange(rows) % 3])


def test_a_saved_cut_off_is_the_one_that_its_recipe_gives():
    table = table_of(people())
    first = run(risk_recipe(), table)
    task = first.task.but(threshold=ThresholdRule(kind="money", loss=4, gain=1), audited=("job",))
    saved = with_decisions(first, table, task)
    again = run(open_recipe(recipe_text(saved.recipe).encode()), table)
    assert (again.summary, again.model.threshold) == (saved.summary, saved.model.threshold)
    # With true probabilities the break-even risk is 1 / (1 + 4).
    assert saved.model.threshold == pytest.approx(0.2, abs=0.06)
    assert saved.summary.profit.gain.above_zero
    assert [audit.column for audit in saved.summary.audits] == ["job", "sex", "postcode"]


def test_group_rates_agree_with_fairlearn():
    result = run(risk_recipe(), table_of(people()))
    found = pooled(result.evidence.labels, result.evidence.folds)
    sex = people()["sex"].to_numpy()[held_out_rows(result.evidence.folds)]
    rates = {
        "flagged": selection_rate,
        "wrongly": false_positive_rate,
        "missed": false_negative_rate,
    }
    theirs = MetricFrame(
        metrics=rates, y_true=found.labels, y_pred=found.decisions, sensitive_features=sex
    ).by_group
    groups = result.summary.audits[0].groups
    ours = [[1 - one.passed.value, one.wrongly_flagged.value, one.missed.value] for one in groups]
    assert np.array(ours) == pytest.approx(theirs.to_numpy())
    ratio = demographic_parity_ratio(found.labels, 1 - found.decisions, sensitive_features=sex)
    assert groups[0].impact_ratio.value == pytest.approx(ratio)
    assert groups[0].impact_ratio.low < ratio < groups[0].impact_ratio.high < 1


def test_psi_by_hand():
    spread = Spread(edges=(0.0,), shares=(0.5, 0.4, 0.1))
    new = pd.Series([-1.0] * 20 + [1.0] * 60 + [np.nan] * 20)
    assert spread.stability(new) == pytest.approx(
        -0.3 * np.log(0.4) + 0.2 * np.log(1.5) + 0.1 * np.log(2)
    )


def test_vintages_and_training_on_matured_loans():
    frame = loans(900).assign(start=np.repeat(["2015-03-15", "2018-03-15", "2024-03-15"], 300))
    frame.loc[700:, "bad"] = np.nan
    table = table_of(frame)
    found = vintages(table, "start", frame["bad"].fillna(-1).to_numpy())
    assert [(one.name, one.unresolved) for one in found] == [
        ("2015", 0),
        ("2018", 0),
        ("2024", 200),
    ]
    task = RiskTask(
        target=BAD,
        pipeline=pipeline(),
        matured=Matured(column="start", before=first_immature(found)),
    )
    summary = run(open_recipe(recipe_text(Recipe(task=task)).encode()), table).summary
    assert summary.rows == 600
    assert any("Left out 100 rows with an outcome" in text for text in summary.notes)
