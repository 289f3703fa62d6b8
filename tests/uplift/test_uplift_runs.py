import numpy as np
import pandas as pd
import pytest

from risklift import Result
from risklift.core.base.errors import UserError
from risklift.core.data.reading.read import read_path
from risklift.core.data.splits import Split
from risklift.core.data.target import Target
from risklift.core.engine.compare import compare
from risklift.core.engine.pipeline import Choice
from risklift.core.engine.recipe import Recipe
from risklift.core.engine.run import run
from risklift.core.evaluation.qini import Ranking, deciles, qini, qini_curve
from risklift.core.methods.uplift.lgwum import FourClass
from risklift.core.methods.uplift.nuisance import Nuisance
from risklift.core.store.model_file import model_bytes, open_model
from risklift.core.tasks.uplift import findings
from risklift.core.tasks.uplift.study_grid import study_grid
from risklift.core.tasks.uplift.task import UpliftTask
from tests.examples import staff, table_of, uplift_recipe


def auto(**more):
    return uplift_recipe("auto", "xgboost", **more)


def raw_scores(treated, good):
    unused = np.zeros(len(good))
    return Nuisance(np.array(treated), np.array(good), unused, unused, unused).raw_scores()


def test_the_unadjusted_curve_by_hand():
    # Best first: TR, CN, TR, CR, TN, CR, CN, TN, with four rows in each arm.
    effects = raw_scores([1, 0, 1, 0, 1, 0, 0, 1], [1, 0, 1, 1, 0, 1, 0, 0])
    ranking, groups = Ranking.of(np.arange(8.0)[::-1]), np.arange(8)
    heights = np.array([0, 1, 1, 2, 1, 1, 0, 0, 0]) / 4
    curve = qini_curve(effects, ranking, groups)
    assert [gain.value for gain in curve.gains] == pytest.approx(
        np.interp(curve.shares, np.arange(9) / 8, heights)
    )
    # The arms do equally well, and the area is not divided by their difference.
    assert qini(effects, ranking, groups).value == pytest.approx(6 / 4 / 8)


def test_lgwum_by_hand():
    class Fixed:
        def probabilities(self, X):
            return np.array([[0.3, 0.4, 0.05, 0.25]])

    expected = (0.25 / 0.3 + 0.3 / 0.7 - 0.05 / 0.3 - 0.4 / 0.7) / 2
    assert FourClass(Fixed()).uplift(None) == pytest.approx([expected])


@pytest.mark.parametrize("seed", range(3))
def test_row_order_changes_nothing_and_a_constant_scores_zero(seed):
    random = np.random.default_rng(seed)
    effects, scores, groups = (
        random.normal(1, size=200),
        random.integers(3, size=200),
        np.arange(200),
    )
    order = random.permutation(200)
    shuffled = qini(effects[order], Ranking.of(scores[order]), groups)
    assert shuffled.model_dump() == pytest.approx(
        qini(effects, Ranking.of(scores), groups).model_dump()
    )
    assert qini(effects, Ranking.of(np.ones(200)), groups).value == 0


def test_random_scores_rarely_beat_random():
    random = np.random.default_rng(0)
    effects = raw_scores(*random.integers(2, size=(2, 1000)))
    wins = [
        qini(effects, Ranking.of(random.random(1000)), np.arange(1000)).above_zero
        for _ in range(400)
    ]
    assert 0.005 < np.mean(wins) < 0.05


def test_a_decile_with_no_treated_rows_is_not_estimable():
    treated = np.where(np.arange(100) < 10, 0, np.arange(100) % 2)
    found = deciles(np.ones(100), Ranking.of(-np.arange(100.0)), np.arange(100), treated)
    assert [one.text(".0f") for one in found[:2]] == ["not estimable", "1 (1 to 1)"]


@pytest.mark.parametrize(
    "recipe",
    [
        auto(),
        auto(selector="lr-filter"),
        uplift_recipe(model="xgboost", selector="f-filter", sampler="kmeans-smote"),
    ],
    ids=["auto", "auto with a filter", "the study's"],
)
def test_a_known_effect_is_found_under_steering_and_survives_saving(recipe):
    frame, truth = staff(
        6500, effect=lambda x: 0.05 + 0.2 * np.sign(x), steering=1.0, treated_share=0.3
    )
    result = run(recipe, table_of(frame))
    metrics = result.summary.metrics
    assert result.summary.verdict.word == "supported"
    assert metrics["effect"].low < truth.mean() < metrics["effect"].high < metrics["raw_effect"].low
    true_qini = np.mean(
        (truth - truth.mean())[result.evidence.judged] * result.evidence.ranking.lead
    )
    assert 0 < metrics["qini"].low < true_qini < metrics["qini"].high
    assert metrics["qini_over_risk"].above_zero
    assert next(iter(result.summary.importances)) == "skill"
    raw, weighted = result.summary.overlap.balance["pay"]
    assert weighted < 0.1 < 0.6 < raw
    uplift = result.model.uplift(table_of(frame).frame)
    assert np.sqrt(np.mean((uplift - truth) ** 2)) < (
        0.05 if recipe.task.method.name == "auto" else 0.12
    )
    opened = open_model(model_bytes(result))
    assert (opened.model.uplift(table_of(frame).frame) == uplift).all()
    assert opened.summary == result.summary


def test_steering_with_no_effect_fools_only_the_unadjusted_figures():
    result = run(auto(randomised=True), table_of(staff(6500, effect=lambda x: 0, steering=1.2)[0]))
    summary = result.summary
    assert not summary.randomised
    assert any("said to be randomised" in text for text in summary.notes)
    assert summary.verdict.doubts == ("no difference",)
    assert findings.questions(summary)[1][1] == "No better than random"
    assert (
        summary.metrics["effect"].low
        < 0
        < summary.metrics["effect"].high
        < summary.metrics["raw_effect"].low
    )
    assert result.evidence.uplift.std() < 0.03


def test_harm_keeps_its_sign():
    result = run(auto(randomised=True), table_of(staff(effect=lambda x: -0.15)[0]))
    assert result.summary.metrics["effect"].below_zero
    assert "does harm" in result.finding()
    assert len(result.evidence.repeats) > 1


@pytest.mark.parametrize(
    ("options", "doubt"),
    [({"steering": 4}, "too unalike"), ({"treated_share": 0.012}, "too few treated")],
)
def test_thin_evidence_is_unproven_with_its_reason(options, doubt):
    assert doubt in run(auto(), table_of(staff(3000, **options)[0])).summary.verdict.doubts


def test_blank_outcomes_are_counted_and_a_continuous_one_is_refused():
    frame, _ = staff(400)
    summary = run(uplift_recipe(), table_of(frame.assign(stayed=frame["stayed"][40:]))).summary
    assert summary.rows == 360
    assert any("40 rows" in text and "blank" in text for text in summary.notes)
    with pytest.raises(UserError, match="“stayed” is a continuous"):
        run(auto(), table_of(frame.assign(stayed=frame["pay"])))


def test_chosen_class_sizes_are_reached_arm_by_arm():
    sampler = Choice(name="kmeans-smote", options={"sizes": "300, 310, 320, 330"})
    summary = run(uplift_recipe(sampler=sampler), table_of(staff(600)[0])).summary
    assert summary.counts_after == [300, 310, 320, 330]


def test_the_grid_fills_every_cell_and_its_sweep_keeps_the_column_that_matters():
    frame, _ = staff(1500)
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(1500, 9))).add_prefix("noise")
    grid = compare(study_grid(uplift_recipe()), table_of(pd.concat([frame, noise], axis=1)))
    # The balanced forest takes no sampler, so two of the study's fifteen cells are one.
    assert [cell.metrics["qini"].above_zero for cell in grid.cells] == [True] * 14
    assert grid.cells[-1].selection.sizes == [12, 7, 2]
    assert grid.cells[-1].selection.kept[0] == "skill"


def public_recipe(outcome, good, treatment, treated, control, **more):
    bad = "1" if good == "0" else "0"
    return Recipe(
        task=UpliftTask(
            outcome=Target(column=outcome, events=(good,), non_events=(bad,)),
            treatment=Target(column=treatment, events=(treated,), non_events=(control,)),
            **more,
        )
    )


def test_promotion_is_unproven(public_file):
    recipe = public_recipe("left", "0", "promotion_last_5years", "1", "0")
    verdict = run(recipe, read_path(public_file("HR_comma_sep.csv"))).summary.verdict
    assert {"too few treated", "too unalike"} <= set(verdict.doubts)


@pytest.mark.parametrize(("arm", "effect"), [("Mens E-Mail", 0.077), ("Womens E-Mail", 0.045)])
def test_the_email_trial(public_file, arm, effect):
    recipe = public_recipe("visit", "1", "segment", arm, "No E-Mail", randomised=True)
    path = public_file("hillstrom.csv")
    table, mails = read_path(path), pd.read_csv(path)
    result = run(recipe, table)
    assert result.summary.metrics["effect"].value == pytest.approx(effect, abs=0.002)
    # Both effects vary: the men's e-mail adds 13 points for buyers of both ranges, 7 for the rest.
    assert result.summary.verdict.word == "supported"
    mails["uplift"] = result.model.uplift(table.frame)
    for _, buyers in mails.groupby(["mens", "womens"]):
        visits = buyers.groupby("segment")["visit"]
        rates, errors = visits.mean(), visits.sem()
        assert buyers["uplift"].mean() == pytest.approx(
            rates[arm] - rates["No E-Mail"], abs=np.hypot(errors[arm], errors["No E-Mail"])
        )


def test_a_false_claim_of_randomisation_changes_neither_the_model_nor_the_grid(monkeypatch):
    table = table_of(staff(900, steering=1.5)[0])
    claimed, plain = (
        run(auto(randomised=claim, split=Split(kind="k-fold", folds=3)), table)
        for claim in (True, False)
    )
    assert (claimed.model.uplift(table.frame) == plain.model.uplift(table.frame)).all()
    assert claimed.summary.metrics == plain.summary.metrics
    assert claimed.task.randomised
    assert not claimed.summary.randomised

    monkeypatch.setattr("risklift.core.tasks.uplift.study_grid.CLASSIFIERS", ("logistic",))
    claimed, plain = (
        compare(study_grid(uplift_recipe(randomised=claim)), table) for claim in (True, False)
    )
    assert claimed.cells[0].metrics["qini"].value is not None
    assert [cell.metrics for cell in claimed.cells] == [cell.metrics for cell in plain.cells]
    assert any("said to be randomised" in text for text in claimed.notes)


def test_arms_that_cannot_be_compared_get_no_adjusted_figures():
    result = run(uplift_recipe(), table_of(staff(600, steering=6)[0]))
    assert "too unalike" in result.summary.verdict.doubts
    metrics = Result(result).to_dict()["metrics"]
    blank = [name for name, one in metrics.items() if set(one.values()) == {None}]
    assert blank == ["effect", "qini", "qini_over_risk"]
    for summary in (result.summary, open_model(model_bytes(result)).summary):
        assert [summary.metrics[name].value for name in blank] == [None] * 3
        assert (summary.curve, summary.risk_curve, summary.deciles) == (None, None, [])


def test_forcing_columns_is_refused():
    task = uplift_recipe().task
    task = task.but(pipeline=task.pipeline.but(forced_out=("pay",)))
    with pytest.raises(UserError, match="Only risk models can force"):
        run(Recipe(task=task), table_of(staff(300)[0]))
