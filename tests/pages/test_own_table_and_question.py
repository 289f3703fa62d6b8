"""A result belongs to its own table and question."""

from dataclasses import replace
from io import BytesIO

import pandas as pd
import pytest

from risklift.core.evaluation.thresholds import ThresholdRule
from risklift.core.store.model_file import open_model
from risklift.core.store.recipe_file import open_recipe
from tests.examples import loans, staff
from tests.project.stand_ins import begin
from tests.visiting import Visit

ONE, MANY, RUNS = ({"models": title} for title in ("One model", "Compare many", "Runs"))


def trained(visit, model="logistic"):
    return visit.go("models", **ONE).set("selectbox", "Model", model).press("Train")


def compared(visit):
    visit.go("models", **MANY).set("multiselect", "Models", ["logistic"])
    return visit.press("Compare")


def shows_a_model(visit, page):
    visit.go(page)
    return "Model in use" in visit.text or any(one.label == "Model" for one in visit.app.button)


def runs_table(visit):
    return visit.go("models", **RUNS).app.dataframe[0].value


def test_the_first_files_model_is_not_shown_while_the_second_trains(visit):
    auc = trained(visit.upload(loans(300), "a.csv")).app.metric[0].value
    visit.go("data").upload(loans(400, seed=1), "b.csv")
    begin(visit.project.risk_models)
    for page in ("models", "explain", "what_if", "cut_off", "score"):
        assert not shows_a_model(visit, page)
        assert visit.widget("button", "Cancel")
    visit.go("data").press("Go back to a\\.csv")
    assert visit.go("models").app.metric[0].value == auc
    assert visit.download("Model")[0] == "a-Logistic-regression.risklift"


def test_another_event_hides_the_model_until_its_question_is_asked_again(visit):
    auc = trained(visit.upload(loans(300))).app.metric[0].value
    visit.go("data").set("selectbox", "The event", "0")
    assert not any(shows_a_model(visit, page) for page in ("score", "cut_off", "models"))
    assert "“Logistic regression”: bad = “1”" in visit.text
    assert visit.press("Go back to it").app.metric[0].value == auc
    assert "Stale" not in visit.text


def test_a_cut_off_saved_on_a_stale_result_changes_no_other_setting(visit):
    trained(visit.upload(loans(300))).go("features").set("multiselect", "Force out", ["noise"])
    first = visit.project
    assert "Stale" in visit.go("cut_off").set("selectbox", "Scaled by", "income").text
    assert "Saved with the model" in visit.press("Use this cut-off").text
    assert (first.risk.threshold.amount, first.risk.pipeline.forced_out) == ("income", ("noise",))

    visit.go("data").upload(loans(300).drop(columns=["income", "noise"]), "b.csv")
    assert "Train a risk model first" in visit.go("cut_off").text
    assert trained(visit).project.risk_models.in_use.result.task.threshold == ThresholdRule()


def test_a_second_tab_stays_with_its_own_file(visit):
    compared(trained(visit.upload(loans(300), "a.csv")))
    first, other_tab = visit.project, Visit(visit).go("cut_off")
    second = visit.go("data").upload(loans(300, seed=1), "b.csv").project
    before = second.risk_recipe()
    other_tab.press("Use this cut-off").go("models", **MANY).press("Make it the model in use")
    assert (first.risk.threshold.kind, other_tab.project) == ("money", first)
    assert (visit.run().project, second.risk_recipe()) == (second, before)
    assert not second.risk_models.listed


def test_a_click_in_a_tab_whose_file_has_been_closed_reaches_no_other(visit):
    other_tab = Visit(visit.upload(loans(300), "a.csv")).go("models")
    second = visit.upload(loans(300, seed=1), "b.csv").project
    visit.workspace.projects = [second]
    other_tab.widget("number_input", "Seed").set_value(5)
    assert other_tab.press("Train").project is second
    assert (second.shared.seed, second.risk_models.attempt) == (0, None)


def test_using_a_cell_keeps_a_later_force_out(visit):
    compared(visit.upload(loans(300))).go("features").set("multiselect", "Force out", ["debt"])
    visit.go("models", **MANY).press("Make it the model in use")
    assert "debt" not in visit.project.risk_models.in_use.result.summary.features


def test_using_a_cell_gives_the_model_that_was_compared(visit):
    visit.press("Credit buckets (synthetic)").go("models", **MANY)
    compared(visit.set("multiselect", "Balancing", ["none"])).press("Make it the model in use")
    (cell,) = visit.project.model_grids.in_use.result.cells
    result = visit.project.risk_models.in_use.result
    assert result.task.first is None
    assert result.summary.metrics["auc"].value == pytest.approx(cell.metrics["auc"].value)


def test_cancelling_a_second_comparison_keeps_the_first(visit):
    runs = compared(visit.upload(loans(300))).project.model_grids
    first, work = runs.in_use, begin(runs)
    work.published = {"comparison": replace(first.result, cells=first.result.cells[:1])}
    work.cancel()
    assert "1 of 2 had finished, and are kept" in visit.run().text
    assert len(visit.app.dataframe[0].value) == 2
    visit.set("selectbox", "Comparison", runs.listed[1].number)
    assert len(visit.app.dataframe[0].value) == 1


def test_runs_are_compared_renamed_used_and_removed(visit):
    visit.upload(loans(300))
    aucs = [trained(visit, model).app.metric[0].value for model in ("logistic", "tree")]
    listed = runs_table(visit)
    assert [text.partition(" (")[0] for text in listed["AUC"]] == aucs
    assert listed["State"].tolist() == ["other settings", "in use"]
    visit.set("selectbox", "Run", visit.project.risk_models.listed[0].number)
    visit.set("text_input", "Name", "*Plain*").press("Use it").press("Restore its settings")
    assert runs_table(visit)["State"].tolist() == ["in use", "other settings"]
    for page in ("explain", "what_if", "cut_off", "score"):
        assert "Model in use: ***Plain***" in visit.go(page).text
    assert open_recipe(visit.download("Recipe")[1]).task.pipeline.model.name == "logistic"
    visit.go("models", **RUNS).press("Remove")
    assert runs_table(visit)["Name"].tolist() == ["Decision tree"]


def test_a_recipe_fills_in_the_settings_or_names_what_is_missing(visit):
    visit.upload(loans(300)).go("models").set("number_input", "Seed", 7)
    auc, recipe = trained(visit, "tree").app.metric[0].value, visit.download("Recipe")
    visit.go("data").upload(loans(300).drop(columns="debt"), "b.csv").open_saved(*recipe)
    assert len(visit.app.error) == 1
    assert "“b.csv” lacks “debt”, which the recipe needs" in visit.text
    visit.upload(loans(300), "c.csv").open_saved(*recipe).go("models")
    assert visit.press("Train").app.metric[0].value == auc


def test_a_saved_model_is_a_named_run_until_another_is_trained(visit):
    saved = trained(visit.upload(loans(300), "a.csv"), "tree").download("Model")[1]
    visit.go("data").upload(loans(400, seed=1), "b.csv").open_saved("March.risklift", saved)
    for page in ("models", "explain", "what_if", "score"):
        assert "**March**, a saved model that was trained on “a.csv”" in visit.go(page).text
    assert open_model(visit.download("Model")[1]).summary.method == "Decision tree"
    assert "which a saved model does not hold" in visit.go("cut_off").text
    trained(visit).go("score")
    assert open_model(visit.download("Model")[1]).summary.data_name == "b.csv"
    assert runs_table(visit)["State"].tolist() == ["saved", "in use"]


def test_a_saved_model_explains_applicants_that_are_opened_after_it(visit):
    saved = trained(visit.upload(loans(300))).download("Model")[1]
    applicants = loans(200, seed=2).drop(columns="bad")
    visit = Visit().go("score").open_saved("March.risklift", saved)
    assert "On held-out rows" in visit.text
    assert b"<html" in visit.download("Report")[1]
    visit.go("data").upload(applicants).go("explain", explain="One case")
    visit.press("Use the saved model “March” on this table")
    assert "depends most on “debt”" in visit.text
    assert "this is not held out" in visit.text
    assert "With your edits" in visit.go("what_if").set("number_input", "debt", 70.0).text
    visit.go("what_if", **{"what-if": "The whole book"}).press("Add scenario")
    risks = open_model(saved).model.probabilities(visit.project.table.frame)[:, 1]
    assert f"events instead of {risks.sum():.0f}," in visit.text


def test_a_saved_model_that_does_not_fit_the_table_still_scores(visit):
    saved = trained(visit.upload(loans(300))).download("Model")[1]
    visit.go("data").upload(loans(300).drop(columns="debt"), "b.csv")
    visit.open_saved("March.risklift", saved)
    assert "“b.csv” lacks “debt”, which the model needs" in visit.text
    assert "lacks" not in visit.press("Dismiss").text
    assert not shows_a_model(visit, "explain")
    visit.go("score").app.file_uploader[-1].set_value(
        ("new.csv", loans(50).to_csv(index=False).encode(), "text/csv")
    )
    assert "Scored 50 rows" in visit.run().wait().text


def test_a_damaged_model_leaves_the_one_in_use(visit):
    saved = trained(visit.upload(loans(300))).download("Model")[1]
    assert len(visit.go("score").open_saved("cut.risklift", saved[:200]).app.error) == 1
    assert "Model in use: **Logistic regression**" in visit.text
    assert not visit.press("Dismiss").app.error


def test_the_studys_grid_belongs_to_its_treatment(visit):
    visit.upload(staff(300)[0]).go("uplift").set("selectbox", "Outcome", "stayed")
    visit.set("selectbox", "Treatment", "coached").press("Run the study's grid")
    assert "Qini curves" in visit.text
    assert "Qini curves" not in visit.set("selectbox", "Treated", "0").text
    assert "Qini curves" in visit.set("selectbox", "Treated", "1").text


def test_the_checklist_belongs_to_its_file(visit):
    frame = loans(300).rename(columns={"noise": "recoveries"})
    assert "Tick what" in visit.upload(frame).press("Check the columns").text
    assert "Tick what" not in visit.upload(frame[:200], "b.csv").text
    visit.press("Go back to made\\.csv").press("Apply")
    assert visit.project.roles()["recoveries"].role == "ignored"


def test_a_saved_uplift_model_gives_a_list_but_no_value(visit):
    visit.upload(staff()[0]).go("uplift").set("selectbox", "Outcome", "stayed")
    saved = visit.set("selectbox", "Treatment", "coached").press("Train").download("Model")
    people = staff(500, seed=1)[0].drop(columns=["stayed", "coached"])
    visit.go("data").upload(people, "now.csv").open_saved(*saved)
    for tab in ("Net gain", "Groups", "Drivers", "Pilot", "The list"):
        assert "It cannot be valued: a saved" in visit.go("targeting", targeting=tab).text
    assert "did not train on them" not in visit.text
    listed = people.set_index("staff_id").loc[visit.app.dataframe[0].value["staff_id"]]
    assert len(listed) == 100
    assert (listed["skill"] > 0).mean() > 0.9
    file = pd.read_csv(BytesIO(visit.download("List by uplift")[1]))
    assert file["staff_id"].tolist() == listed.index.tolist()
    assert "Can I trust it?" in visit.go("uplift").text


def test_a_click_in_an_outdated_tab_changes_no_other_questions_model(visit):
    trained(visit.upload(loans(300)))
    other_tab = Visit(visit).go("cut_off")
    trained(visit.go("data").set("selectbox", "The event", "0"), "tree")
    other_tab.widget("button", "Use this cut-off").click()
    assert "Saved with the model" not in other_tab.run().text
    assert "Another tab changed" in other_tab.app.toast[0].value
    assert visit.project.risk_models.in_use.result.task.threshold == ThresholdRule()
    assert "Model in use: **Decision tree**" in other_tab.text
    assert "Saved with the model" in other_tab.press("Use this cut-off").text


def test_an_outdated_tab_gives_no_list_but_the_one_on_its_screen(visit):
    visit.upload(staff(600)[0]).go("uplift").set("selectbox", "Outcome", "stayed")
    visit.set("selectbox", "Treatment", "coached").press("Train")
    visit.go("targeting", targeting="The list").set("selectbox", "Rank by", "risk")
    Visit(visit).go("targeting").set("number_input", "Most people", 90)
    assert visit.download("List by risk") is None
    assert visit.widget("number_input", "Most people").value == 90
    assert len(pd.read_csv(BytesIO(visit.download("List by risk")[1]))) == 90


def test_a_saved_model_lists_nobody_whose_outcome_it_cannot_read(visit):
    visit.upload(staff(600)[0]).go("uplift").set("selectbox", "Outcome", "stayed")
    saved = visit.set("selectbox", "Treatment", "coached").press("Train").download("Model")
    people = staff(300, seed=1)[0].replace({"stayed": {0: "gone", 1: "here"}})
    visit.go("data").upload(people, "now.csv").open_saved(*saved).go("targeting")
    assert "“stayed” holds “gone” and “here”" in visit.text
    assert not visit.app.tabs


def test_an_earlier_run_that_is_put_in_use_is_not_called_stale(visit):
    trained(trained(visit.upload(loans(300))), "tree").go("models", **RUNS)
    visit.set("selectbox", "Run", visit.project.risk_models.listed[0].number).press("Use it")
    assert "An earlier run" in visit.go("explain").text
    assert "Stale" not in visit.text


def test_the_same_file_finds_its_runs_and_a_namesake_is_told_apart(visit):
    first = trained(visit.upload(loans(300), "a.csv")).project
    assert visit.go("data").upload(loans(400), "a.csv").project is not first
    assert visit.widget("button", "Go back to a\\.csv (300 rows, 1 run)")
    assert visit.upload(loans(300), "a.csv").project is first
