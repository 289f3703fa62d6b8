import numpy as np
import pytest

from risklift.core.base.errors import UserError
from risklift.pages.widgets.navigation import PAGES
from tests.examples import loans

LATER_PAGES = [
    name for group in PAGES.values() for name in group if name not in ("data", "classroom", "score")
]


@pytest.mark.parametrize("page", LATER_PAGES)
def test_a_page_that_needs_a_file_says_so(visit, page):
    assert "Load a file or pick a sample first" in visit.go(page).text


def test_file_choices_and_results_outlast_page_changes(visit):
    visit.upload(loans()).go("models").set("selectbox", "Model", "logistic").set(
        "number_input", "Seed", 7
    )
    auc = visit.press("Train").app.metric[0].value
    assert "an imbalance of" in visit.go("explore", explore="What goes with what").text
    assert "depends most on “debt”" in visit.go("explain", explain="One case").text
    visit.go("models")
    assert (visit.widget("number_input", "Seed").value, visit.app.metric[0].value) == (7, auc)
    assert "Stale" not in visit.text
    assert "Stale" in visit.set("number_input", "Seed", 8).text


@pytest.mark.parametrize(("frame", "cause"), [(loans(0), "no rows"), (loans(12), "only 12 rows")])
def test_a_useless_file_gets_one_sentence_and_earlier_work_stays(visit, frame, cause):
    visit.press("German credit").upload(frame)
    assert len(visit.app.error) == 1
    assert cause in visit.text
    assert "has 1,000 rows" in visit.text


def test_a_one_class_target_gets_one_sentence_and_the_earlier_one_stays(visit):
    visit.upload(loans().assign(country="UK")).set("selectbox", "Target", "country")
    assert "only one value" in visit.app.error[0].value
    assert visit.project.risk.target.column == "bad"


def test_grades_can_be_grouped_or_predicted_apart(visit):
    frame = loans()
    frame["grade"] = np.digitize(frame.pop("bad") + frame["noise"], [-1, 0, 1, 2]) + 1
    visit.upload(frame).set("selectbox", "Target", "grade")
    visit.set("checkbox", "Predict each value as its own class", False)
    visit.set("multiselect", "The event", ["4", "5"]).set(
        "multiselect", "Not the event", ["1", "2"]
    )
    assert f"{(frame['grade'] == 3).sum()} rows left out" in visit.text
    visit.set("checkbox", "Predict each value as its own class", True)
    visit.go("models").set("selectbox", "Model", "logistic").press("Train")
    assert "in the right class" in visit.text
    assert "grade = 3" in visit.go("explain").set("selectbox", "Class", 2).text


def test_hidden_leaks_hold_back_the_result_until_the_checklist_is_answered(visit):
    frame, random = loans(1500), np.random.default_rng(3)
    frame["recovered"] = frame["bad"] * random.uniform(1, 9, 1500).round(2)
    frame["lent"] = random.uniform(100, 900, 1500).round(1)
    frame["back"] = (
        frame["lent"] * np.where(frame["bad"], random.uniform(0.3, 0.8, 1500), 1.1)
    ).round(1)
    visit.upload(frame).set("selectbox", "Target", "bad").go("models").press("Train")
    assert "There is no result yet" in visit.text
    assert not visit.app.metric
    assert float(visit.press("Apply and train").app.metric[0].value) < 0.9


def test_an_entry_after_a_refused_one_is_not_lost(visit):
    visit.upload(loans()).go("models").set("checkbox", "Predict a credit bucket first", True)
    visit.set("selectbox", "Bucket", "debt").set("text_input", "Cut at", "abc")
    assert "plain numbers" in visit.text
    visit.set("text_input", "Cut at", "45; 35").set("text_input", "Cut at", "30; 50")
    assert visit.project.risk.bucket.target.cuts == (30, 50)


def test_clearing_forgets_everything(visit):
    visit.upload(loans()).press("Clear everything")
    assert visit.workspace.is_empty
    assert "Or try a sample" in visit.text


def test_the_first_stage_has_labels_of_its_own(visit):
    visit.upload(loans()).go("models").set("checkbox", "Predict a credit bucket first", True)
    labels = [box.label for box in visit.set("selectbox", "Bucket", "debt").app.selectbox]
    assert len(set(labels)) == len(labels)
    assert {"Bucket model", "Bucket balancing", "Bucket selector"} <= set(labels)


def test_a_large_table_gets_a_test_share_for_risk_but_folds_for_uplift(visit, monkeypatch):
    monkeypatch.setattr("risklift.core.data.splits.K_FOLD_UP_TO", 100)
    visit.upload(loans())
    for page, expected in (("models", {"Test share"}), ("uplift", {"Folds"})):
        labels = {field.label for field in visit.go(page).app.number_input}
        assert labels & {"Test share", "Folds"} == expected


def test_using_a_cell_opens_its_tab_or_says_why_it_cannot(visit, monkeypatch):
    def full(*_):
        raise UserError("The queue is full.")

    many = {"models": "Compare many"}
    visit.upload(loans(300)).go("models", **many).set("multiselect", "Models", ["logistic"])
    visit.press("Compare").widget("button", "Make it the model in use").click()
    with monkeypatch.context() as patch:
        patch.setattr("risklift.pages.models_views.model_grid.start", full)
        assert "The queue is full" in visit.go("models", **many).app.error[0].value
    visit.widget("button", "Make it the model in use").click()
    assert visit.go("models", **many).workspace.tabs["models"] == "One model"
    assert visit.project.risk_models.attempt


def test_each_learning_curve_says_how_to_read_it(visit):
    visit.upload(loans(300)).go("models").set("selectbox", "Model", "dqn")
    visit.set("selectbox", "Split", "hold-out").set("number_input", "Steps", 3000).press("Train")
    assert visit.text.count("From the final fit on all rows") == 1
    assert "expected rewards miss; lower is better" in visit.text
