import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from risklift.core.base.errors import CancelledError, UserError
from risklift.core.base.reporter import Reporter, reporting
from risklift.core.data.splits import Split
from risklift.core.data.target import Target
from risklift.core.engine.recipe import Recipe, with_roles
from risklift.core.engine.run import run
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.store.model_file import model_bytes, open_model
from risklift.core.store.recipe_file import open_recipe, recipe_text
from risklift.core.tasks.risk.task import RiskTask
from risklift.core.use.waterfall import waterfall
from tests.examples import BAD, loans, pipeline, risk_recipe, table_of

HOLD_OUT = Split(kind="hold-out")


@pytest.mark.parametrize("model", MODELS.names("risk"))
def test_every_model_learns_is_calibrated_adds_up_and_survives_saving(model):
    result = run(risk_recipe(model, split=HOLD_OUT), table_of(loans(1500)))
    new = table_of(loans(5000, seed=1)).frame
    risk = result.model.probabilities(new)[:, 1]
    assert roc_auc_score(new["bad"], risk) > 0.76
    assert risk.mean() == pytest.approx(new["bad"].mean(), rel=0.1)
    assert next(iter(result.summary.importances)) == "debt"
    # Whatever the case, its contributions lead to its score from the same start.
    starts = [waterfall(result.model, new.iloc[[row]]).start for row in range(5)]
    assert np.ptp(starts) < 1e-4
    opened = open_model(model_bytes(result))
    assert (opened.model.probabilities(new)[:, 1] == risk).all()
    assert (opened.summary, opened.recipe) == (result.summary, result.recipe)


@pytest.mark.parametrize("model", MODELS.names("risk"))
def test_every_model_takes_several_classes(model):
    frame = loans().drop(columns="bad")
    noisy = frame["debt"] + np.random.default_rng(1).normal(0, 6, len(frame))
    frame["grade"] = np.array(["A", "B", "C"])[np.digitize(noisy, [35, 47])]
    target = Target(column="grade", classes=("A", "B", "C"))
    recipe = risk_recipe(model, target, split=HOLD_OUT)
    if not MODELS[model].several_classes:
        with pytest.raises(UserError, match="two classes"):
            run(recipe, table_of(frame))
        return
    summary = run(recipe, table_of(frame)).summary
    assert summary.metrics["auc"].low > 0.65
    assert len(summary.by_class) == len(summary.confusion) == 3


def test_reported_auc_is_that_of_the_held_out_rows():
    result = run(risk_recipe(), table_of(loans()))
    folds = result.evidence.folds
    rows = np.concatenate([fold.test for fold in folds])
    assert sorted(rows) == list(range(600))
    risk = np.concatenate([fold.probabilities[:, 1] for fold in folds])
    assert result.summary.metrics["auc"].value == pytest.approx(
        roc_auc_score(loans()["bad"][rows], risk)
    )


def test_random_labels_score_as_a_coin_toss():
    areas = []
    for seed in range(5):
        frame = loans(2000, seed).assign(
            bad=np.random.default_rng(100 + seed).permutation(2000) % 5 // 4
        )
        recipe = risk_recipe("auto", seed=seed, split=Split(kind="k-fold", folds=3))
        areas.append(run(recipe, table_of(frame)).summary.metrics["auc"].value)
    assert np.mean(areas) == pytest.approx(0.5, abs=0.02)


def test_changing_held_out_rows_changes_nothing_fitted_for_their_fold(monkeypatch):
    from risklift.core.tasks.risk import fit as risk_fit

    fits, score_fold = [], risk_fit.score_fold

    def spy(cases, fold, fitted):
        fits.append(pickle.dumps((fitted.classifier, fitted.validation_probabilities)))
        return score_fold(cases, fold, fitted)

    monkeypatch.setattr(risk_fit, "score_fold", spy)
    frame = loans()
    recipe = with_roles(risk_recipe("auto", split=HOLD_OUT), table_of(frame))
    (before,) = run(recipe, table_of(frame)).evidence.folds
    frame.loc[before.test, ["debt", "income"]] *= 50
    frame.loc[before.test, "job"] = "unheard of"
    (after,) = run(recipe, table_of(frame)).evidence.folds
    assert (before.test == after.test).all()
    assert not np.allclose(before.probabilities, after.probabilities)
    assert fits[0] == fits[1]
    assert before.threshold == after.threshold


def test_a_recipe_round_trips_and_repeats_its_numbers():
    table = table_of(loans().rename(columns={"noise": 'odd "name".x\\'}))
    first = run(risk_recipe("auto", seed=3, split=HOLD_OUT), table)
    recipe = open_recipe(recipe_text(first.recipe).encode())
    assert recipe == first.recipe
    assert run(recipe, table).summary == first.summary


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("not toml [", "not valid TOML"),
        ("version = 2", "newer Risklift"),
        (
            '[task]\nkind = "risk"\ntarget = {column = "a"}\nstage.model.name = "oracle"',
            "no model “oracle”",
        ),
        ('sead = 1\n[task]\nkind = "risk"\ntarget = {column = "a"}', "“sead”"),
    ],
)
def test_a_wrong_recipe_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        open_recipe(text.encode())


@pytest.mark.parametrize(
    ("frame", "cause"), [(loans().assign(bad=0), "only one value"), (loans(20), "too few rows")]
)
def test_a_table_that_cannot_be_learnt_from_is_refused(frame, cause):
    with pytest.raises(UserError, match=cause):
        run(risk_recipe(), table_of(frame))


def test_the_smallest_table_allowed_runs():
    frame = loans(30).assign(bad=[1] * 5 + [0] * 25)
    assert run(risk_recipe("auto"), table_of(frame)).summary.held_out_rows == 30


def test_a_result_too_good_to_be_true_names_its_columns():
    frame = loans()
    frame["bad"] = (frame["debt"] / 10 + frame["noise"] > 4.5).astype(int)
    notice = run(risk_recipe(target=BAD), table_of(frame)).summary.notice
    assert "“debt”" in notice
    assert "“noise”" in notice
    assert "“job”" not in notice


def test_cancelling_stops_a_run():
    with reporting(Reporter(is_cancelled=lambda: True)), pytest.raises(CancelledError):
        run(risk_recipe(), table_of(loans()))


def test_dates_are_features_too():
    frame = loans()
    frame["opened"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(
        (frame.pop("debt") * 20).round(), unit="D"
    )
    assert next(iter(run(risk_recipe(), table_of(frame)).summary.importances)) == "opened"


def test_several_rows_for_one_person_do_not_flatter_a_model():
    """The outcome is a coin toss for each person, whose pay would identify them across folds."""
    random = np.random.default_rng(0)
    people = pd.DataFrame(
        {
            "employee_id": np.arange(300) + 7000,
            "pay": random.normal(size=300).round(4),
            "bad": random.integers(2, size=300),
        }
    )
    months = people.merge(pd.DataFrame({"month": range(1, 9)}), how="cross")
    summary = run(risk_recipe("lightgbm"), table_of(months)).summary
    assert summary.metrics["auc"].low < 0.5 < summary.metrics["auc"].high
    assert "2,400 rows share their “employee_id”" in " ".join(summary.notes)


def test_a_misspelt_forced_column_is_refused():
    recipe = Recipe(task=RiskTask(target=BAD, pipeline=pipeline(forced_out=("incme",))))
    with pytest.raises(UserError, match="no column “incme” to force"):
        run(recipe, table_of(loans()))
