import re

import numpy as np
import pytest

from risklift.core.engine.pipeline import Choice
from risklift.core.engine.run import run
from risklift.core.tasks.risk.points import card_scores, points_table
from tests.examples import loans, risk_recipe, table_of


@pytest.fixture(scope="module")
def carded():
    frame = loans(4000)
    frame.loc[:199, ["debt", "bad"]] = np.column_stack([np.full(200, -9), np.arange(200) % 4 > 0])
    options = {"base_score": 500.0, "base_odds": 10.0, "doubling": 40.0}
    table = table_of(frame)
    return frame, table, run(risk_recipe(Choice(name="scorecard", options=options)), table).model


def holds(name, value):
    """Reads a bin's name as a person with the printed card would."""
    if value != value:
        return name == "(blank)"
    if isinstance(value, str):
        return value in name.split("; ")
    if value == -9 or name.startswith(("code", "(")):
        return name == f"code {value:g}"
    low, high = re.match(r"(-?[\d.]+)?", name)[1], re.search(r"(?:under (\S+))?$", name)[1]
    return float(low or "-inf") <= value < float(high or "inf")


def test_the_printed_points_add_up_to_the_score_and_the_score_gives_the_odds(carded):
    frame, table, model = carded
    card, scores = points_table(model), card_scores(model, table.frame)
    bins = list(card[1:].itertuples())
    for row in range(0, 4000, 7):
        mine = [one.Points for one in bins if holds(one.Bin, frame.at[row, one.Column])]
        assert len(mine) == card["Column"].nunique() - 1 >= 3
        assert card.at[0, "Points"] + sum(mine) == scores[row]
    risk = model.probabilities(table.frame)[:, 1]
    assert scores == pytest.approx(500 + 40 * np.log2((1 - risk) / risk / 10), abs=1e-6)


def test_bins_are_monotone_with_blanks_and_codes_apart(carded):
    frame, _, model = carded
    card = points_table(model).set_index(["Column", "Bin"])
    debt = card.loc["debt"]
    assert debt.drop("code -9")["Points"].is_monotonic_decreasing
    assert (debt.at["code -9", "Rows"], debt.at["code -9", "Event rate"]) == (200, 0.75)
    assert card.at[("income", "(blank)"), "Rows"] == frame["income"].isna().sum()
    events = debt["Rows"] * debt["Event rate"]
    bad, good = events / events.sum(), (debt["Rows"] - events) / (debt["Rows"] - events).sum()
    assert debt["Information value"].iloc[0] == pytest.approx(
        ((good - bad) * np.log(good / bad)).sum(), rel=0.06
    )


def test_many_small_categories_of_noise_earn_nothing():
    frame = loans(1200).assign(
        postcode=np.random.default_rng(3).integers(60, size=1200).astype(str)
    )
    model = run(
        risk_recipe("scorecard"), table_of(frame.assign(postcode="P" + frame["postcode"]))
    ).model
    assert "postcode" not in set(points_table(model)["Column"])


@pytest.mark.parametrize("sampler", ["smote", "weights"])
def test_the_card_counts_real_rows_whatever_the_sampler(sampler):
    frame = loans()
    result = run(risk_recipe("scorecard", sampler=sampler), table_of(frame))
    debt = points_table(result.model).query("Column == 'debt'")
    assert debt["Rows"].sum() == len(frame)
    assert (debt["Rows"] * debt["Event rate"]).sum() == pytest.approx(frame["bad"].sum(), abs=0.5)
    assert any("takes no sampler" in text for text in result.summary.notes)


def test_a_rare_best_grade_is_not_pooled_with_the_rare_worst():
    random = np.random.default_rng(0)
    grade = random.choice(7, 1500, p=[0.015, 0.3, 0.3, 0.2, 0.15, 0.02, 0.015])
    bad = (random.random(1500) < 0.03 + 0.12 * grade).astype(int)
    frame = loans(1500).assign(grade=np.array(list("ABCDEFG"))[grade], bad=bad)
    card = points_table(run(risk_recipe("scorecard"), table_of(frame)).model)
    rows = card[card["Column"] == "grade"]
    points = [rows["Points"][[holds(name, g) for name in rows["Bin"]]].item() for g in "ABCDEFG"]
    assert points == sorted(points, reverse=True)
    assert points[0] > points[-1]


def test_a_column_without_points_is_not_needed_for_scoring():
    frame = loans(3000)
    frame.insert(1, "idle", np.arange(3000) % 2)
    frame["bad"] = np.repeat(frame["bad"].to_numpy()[::2], 2)  # so that `idle` tells nothing
    table = table_of(frame)
    model = run(risk_recipe("scorecard"), table).model
    card = points_table(model)
    assert {plan.name for plan in model.plans} == set(card["Column"][1:]) >= {"debt", "job"}
    assert "idle" not in set(card["Column"])
    for row in range(5):
        bins = card[1:].itertuples()
        earned = sum(one.Points for one in bins if holds(one.Bin, frame[one.Column][row]))
        assert card_scores(model, table.frame)[row] == card["Points"][0] + earned
