import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import roc_auc_score

import risklift
from risklift.cli import main
from risklift.core.store.recipe_file import recipe_document
from tests.examples import loans, staff, uplift_recipe

pytestmark = pytest.mark.filterwarnings("ignore::risklift.RiskliftWarning")
ARMS = {"outcome": "stayed", "good": 1, "treatment": "coached", "treated": 1}


@pytest.fixture(scope="module")
def book():
    return loans().set_axis(np.arange(600)[::-1] * 3 + 10)


@pytest.fixture(scope="module")
def trained(book):
    return risklift.train(book, target="bad", event=1)


def test_the_command_line_gives_the_same_numbers(book, trained, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    book.to_csv("book.csv", index=False)
    assert (
        main(["train", "book.csv", "--target", "bad", "--event", "1", "--out", "m", "--json"]) == 0
    )
    assert json.loads(capsys.readouterr().out) == trained.to_dict()
    assert main(["score", "m", "book.csv", "--out", "s.csv"]) == 0
    written = pd.read_csv("s.csv")
    for result in (trained, risklift.load("m")):
        assert result.score(book)["risk"].tolist() == pytest.approx(
            written["risk"].tolist(), abs=1e-15
        )


def test_scores_keep_the_index_and_the_dtypes(trained):
    new = loans(40, seed=1).astype({"job": "category", "debt": "Float64"}).assign(risk="own")
    new.index = pd.MultiIndex.from_arrays([list("ab") * 20, np.arange(40) // 4])
    scores = trained.score(new, reasons="all")
    pd.testing.assert_frame_equal(
        scores.iloc[:, : new.shape[1]], new.rename(columns={"risk": "risk (input)"})
    )
    assert list(scores.columns[new.shape[1] :]) == [
        "risk",
        "decision",
        "reason 1",
        "reason 2",
        "reason 3",
    ]
    assert trained.score(new.iloc[[7]])["risk"].item() == pytest.approx(scores["risk"].iloc[7])


def test_surprises_in_new_rows_come_as_a_warning_at_the_callers_line(trained):
    with pytest.warns(risklift.RiskliftWarning, match="astronaut") as caught:
        trained.score(loans(5).assign(job="astronaut"))
    assert caught[0].filename == __file__


def test_held_out_rows_give_the_stated_auc(book, trained):
    held_out = trained.held_out
    auc = roc_auc_score(book.loc[held_out.index, "bad"], held_out["risk"])
    assert auc == pytest.approx(trained.metrics.loc["auc", "value"], abs=1e-3)
    crossed = pd.crosstab(held_out["actual"], held_out["decision"])[["not flagged", "flagged"]]
    assert crossed.to_numpy().tolist() == trained.tables["confusion"].to_numpy().tolist()


def test_tables_hold_numbers(book):
    frame = book.assign(gender=np.resize(["f", "m"], 600))
    tables = risklift.train(frame, "bad", event=1, model="scorecard").tables
    assert set(tables) == {"confusion", "curves", "calibration", "bands", "fairness", "scorecard"}
    for table in tables.values():
        assert set(table.select_dtypes(exclude="number")) <= {
            "class",
            "column",
            "name",
            "Column",
            "Bin",
        }


def test_shap_values_add_up_to_the_risk(book, trained):
    found = trained.shap(book[:30])
    assert found.feature_names == trained.features
    total = found.base_values + found.values.sum(axis=1)
    assert expit(total) == pytest.approx(trained.score(book[:30])["risk"].to_numpy(), abs=1e-6)
    assert found.data.dtype == float
    assert found[3].display_data.tolist()[::2] == book.iloc[3][["debt", "job"]].tolist()
    assert np.ptp(found.base_values) < 1e-4


def test_shap_values_of_several_classes_add_up(book):
    result = risklift.train(book, "job", model="logistic")
    found, scores = result.shap(book[:9]), result.score(book[:9]).filter(like="probability")
    assert found.output_names == [name.removeprefix("probability of ") for name in scores]
    assert softmax(found.base_values + found.values.sum(axis=1), axis=1) == pytest.approx(
        scores.to_numpy()
    )


def test_uplift_is_shared_out_to_the_column_behind_it():
    frame, _ = staff(3000)
    result = risklift.uplift(frame, **ARMS, randomised=True)
    found = result.shap(frame[:200])
    assert found.base_values + found.values.sum(axis=1) == pytest.approx(
        result.score(frame[:200])["uplift"].to_numpy()
    )
    sizes = dict(zip(found.feature_names, np.abs(found.values).mean(axis=0), strict=True))
    assert sizes["skill"] > 5 * (sizes["pay"] + sizes["team"])
    assert {"qini", "deciles"} <= set(result.tables)


def test_a_withheld_figure_is_absent(tmp_path):
    result = risklift.uplift(
        staff(600, steering=6)[0], **ARMS, model="logistic", out=tmp_path / "m"
    )
    for one in (result, risklift.load(tmp_path / "m")):
        assert one.metrics.loc[["effect", "qini", "qini_over_risk"]].isna().all(axis=None)
        assert set(one.tables) == {"arms", "balance", "unadjusted_qini"}
    found = risklift.compare(result.recipe | {"grid": {}}, staff(600, steering=6)[0])
    assert found.metric == "unadjusted_qini"
    assert found.metrics.xs("qini", level="metric").isna().all(axis=None)
    assert found.finding.startswith("No adjusted Qini is estimable")


def test_cells_that_differ_only_in_options_stay_apart(book, trained):
    models = [{"name": "tree", "options": {"depth": depth}} for depth in (1, 3)]
    found = risklift.compare(trained.recipe | {"grid": {"models": models}}, book)
    assert list(found.leaderboard.index) == ["Decision tree (2)", "Decision tree (1)"]
    again = risklift.run(found.recipe_of("Decision tree (1)"), book)
    assert again.metrics.equals(found.metrics.loc["Decision tree (1)"])
    assert again.metrics.equals(
        risklift.train(book, "bad", event=1, model=("tree", {"depth": np.int64(1)})).metrics
    )
    assert "<svg" in found._repr_html_()


def test_a_notebook_gets_a_table_and_a_chart_with_text_as_text(book):
    result = risklift.train(
        book.rename(columns={"debt": "<img src=x>"}), "bad", event=1, model="tree"
    )
    shown = result._repr_html_()
    assert "<table" in shown
    assert shown.count("<rect") == len(result.features)
    assert "<img" not in shown
    assert "&lt;img src=x&gt;" in shown
    assert f"{result.metrics.loc['auc', 'value']:.3f}" in repr(result)


def test_a_recipe_may_be_typed_briefly(book):
    task = {"kind": "risk", "target": {"column": "bad", "events": [1], "non_events": [0]}}
    result = risklift.run({"task": task | {"stage": {"model": "tree"}}}, book)
    assert result.metrics.equals(risklift.train(book, "bad", event=1, model="tree").metrics)
    assert result.held_out["event"].sum() == book["bad"].sum()


def test_a_threshold_for_the_controls_leaves_out_the_rows_between():
    frame, _ = staff(800)
    arms = ARMS | {"treatment": "skill", "treated": ">=0.5", "model": "logistic"}
    counts = risklift.uplift(frame, **arms, control="<-0.5").tables["arms"].sum(axis=1)
    assert counts.tolist() == [(frame["skill"] < -0.5).sum(), (frame["skill"] >= 0.5).sum()]
    for control in ("<1", ">=0", 0):
        with pytest.raises(risklift.UserError, match="on its other side"):
            risklift.uplift(frame, **arms, control=control)


def test_an_uplift_comparison_takes_no_repeats():
    recipe = recipe_document(uplift_recipe()) | {"grid": {"repeats": 2}}
    with pytest.raises(risklift.UserError, match="too narrow"):
        risklift.compare(recipe, staff(300)[0])


def test_a_reason_does_not_blame_a_blank_that_training_never_saw(book):
    frame = book.assign(job=np.where(book["debt"] > 35, "usual", "rare")).drop(columns="debt")
    result = risklift.train(frame, "bad", event=1, model="logistic")
    reasons = result.score(frame[:1].assign(job=None, income=None), reasons="all").iloc[0, -3:]
    assert {"job is blank, so a usual value stands in", "income is blank"} <= set(reasons)


def test_nothing_is_saved_over_the_training_file(book, tmp_path):
    book.to_csv(path := tmp_path / "book.csv", index=False)
    result = risklift.train(path, "bad", event=1, model="tree")
    for write in (result.save, result.save_recipe, result.report):
        with pytest.raises(risklift.UserError, match="would replace an input"):
            write(path)


def test_a_guess_at_the_event_stays_with_the_result(book):
    assert "was taken as the event" in risklift.train(book, "bad", model="tree").notes[0]


@pytest.mark.parametrize(
    ("keywords", "error", "said"),
    [
        ({"event": 2}, risklift.UserError, "no value “2”"),
        ({"target": "job", "event": "nurse"}, risklift.UserError, "In Python, write non_event="),
        ({"model": "tre"}, risklift.UserError, "no model “tre”"),
        ({"model": object()}, TypeError, "must be a name"),
        ({"seed": -1}, risklift.UserError, "“seed”"),
        ({"max_features": 2}, risklift.UserError, "needs a selector"),
        ({"evnt": 1}, TypeError, "no keyword “evnt”"),
        ({"out": "no/such/folder/m"}, risklift.UserError, "does not exist"),
    ],
)
def test_mistakes_are_named(book, keywords, error, said):
    with pytest.raises(error, match=said):
        risklift.train(book, **{"target": "bad"} | keywords)
