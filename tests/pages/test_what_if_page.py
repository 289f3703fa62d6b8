from datetime import date

import pandas as pd

from risklift.core.tasks.risk.points import card_scores
from risklift.core.use.scenarios import Book
from tests.examples import loans

BOOK = {"what-if": "The whole book"}


def trained(visit, model="logistic"):
    return visit.go("models").set("selectbox", "Model", model).press("Train")


def base_events(visit):
    visit.go("what_if", **BOOK).wait()
    return visit.project.shocked_books.latest[1].result[Book()][0].events


def test_scenario_totals_belong_to_the_open_file(visit):
    trained(visit.upload(loans(300), "a.csv")).go("what_if", **BOOK).press("Add scenario")
    first = base_events(visit)
    visit.go("data").upload(loans(900, seed=1), "b.csv")
    trained(visit).go("what_if", **BOOK).press("Add scenario")
    assert base_events(visit) > 2 * first
    visit.go("data").press("Go back to a\\.csv")
    assert base_events(trained(visit)) == first


def test_scenarios_and_edits_end_with_a_change_of_kind(visit):
    frame = loans().assign(debt=lambda frame: frame["debt"] // 10)
    trained(visit.upload(frame)).go("what_if").set("number_input", "debt", 2.5)
    assert "With your edits" in visit.text
    visit.go("what_if", **BOOK).press("Add scenario")
    project = visit.project
    visit.workspace.read_again(project, project.table.settings.but(kinds={"debt": "category"}))
    assert "Left out: this model, or its" in trained(visit).go("what_if", **BOOK).wait().text
    assert not visit.app.dataframe
    assert "With your edits" not in visit.go("what_if", **{"what-if": "One case"}).text


def test_age_is_locked_though_the_first_model_lacked_it(visit):
    project = visit.upload(loans().rename(columns={"noise": "age"})).project
    project.set_role("age", "feature")
    for forced_out, locked in ((("age",), []), ((), ["age"])):
        project.risk = project.risk.but(pipeline=project.risk.pipeline.but(forced_out=forced_out))
        trained(visit).go("what_if", case="What would change the decision")
        assert visit.widget("multiselect", "Cannot change").value == locked


def test_a_date_that_means_still_open_is_shown_and_a_scorecard_states_its_points(visit):
    days = pd.date_range("2020-01-01", periods=600).strftime("%Y-%m-%d").tolist()
    frame = loans().assign(due=["9999-12-31", *days[1:]])
    trained(visit.upload(frame), "scorecard").go("what_if")
    visit.app.text_input[0].set_value("00000")
    assert visit.run().widget("date_input", "due (now 9999-12-31)").value is None
    run = visit.project.risk_models.in_use
    points = card_scores(run.result.model, run.table.frame)[0]
    assert f"The score is {points} points and the risk is" in visit.text
    assert "With your edits" not in visit.text
    assert (
        "With your edits" in visit.set("date_input", "due (now 9999-12-31)", date(2021, 1, 1)).text
    )
    visit.go("what_if", case="Sweep a column").set("selectbox", "Column", "due")
    visit.go("explore").set("selectbox", "Column", "due")
    visit.go("explain", explain="One column").set("selectbox", "Column", "due")
    visit.go("cut_off", **{"cut-off": "Vintages"})


def test_matured_rows_are_named_beside_the_train_button(visit):
    days = pd.date_range("2020-01-01", periods=600).strftime("%Y-%m-%d")
    trained(visit.upload(loans().assign(start=days))).go("cut_off", **{"cut-off": "Vintages"})
    runs = visit.press("Train on matured rows only").project.risk_models
    assert runs.in_use.result.summary.rows < 600
    assert "Only rows where “start” is before" in visit.go("models").text
    visit.press("Use all rows").press("Train")
    assert runs.in_use.result.summary.rows == 600


def test_every_row_of_a_person_with_several_can_be_reached(visit):
    frame = loans().assign(loan_id=[f"L{row // 3}" for row in range(600)])
    trained(visit.upload(frame)).go("what_if").set("text_input", "Row number", "2")
    assert visit.widget("number_input", "debt").value == frame["debt"][1]
