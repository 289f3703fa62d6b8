"""A button acts on what is on the screen."""

import numpy as np
import pytest
import streamlit as st

from tests.examples import loans, staff

BOOK = {"what-if": "The whole book"}


def with_buckets(visit):
    frame = loans().assign(limit=np.random.default_rng(0).integers(100, 30_000, 600))
    visit.upload(frame).set("selectbox", "Target", "bad").go("models")
    visit.set("selectbox", "Model", "logistic").set(
        "checkbox", "Predict a credit bucket first", True
    )
    return visit.set("selectbox", "Bucket", "limit")


def test_cuts_with_thousands_are_trained_on(visit):
    with_buckets(visit).set("text_input", "Cut at", "10,000; 20,000").press("Train")
    assert visit.project.risk_models.in_use.result.task.first.target.cuts == (10_000, 20_000)
    assert visit.widget("text_input", "Cut at").value == "10000; 20000"


def test_cuts_that_cannot_be_read_block_training_on_every_page(visit):
    with_buckets(visit).set("text_input", "Cut at", "10,000; lots").press("Train")
    assert "“lots” cannot be read" in visit.app.error[-1].value.replace("\\", "")
    assert visit.go("data").widget("button", "Train a risk model").disabled
    assert visit.project.risk_models.attempt is None
    assert visit.go("models").widget("text_input", "Cut at").value == "10,000; lots"


def test_a_cleared_bucket_is_not_trained_on(visit):
    assert (
        "No bucket is chosen"
        in with_buckets(visit).set("selectbox", "Bucket", None).press("Train").text
    )
    assert visit.project.risk_models.attempt is None


@pytest.mark.parametrize("label", ["Treatment", "Outcome"])
def test_a_cleared_treatment_or_outcome_is_not_trained_on(visit, label):
    visit.upload(staff(400)[0]).go("uplift").set("selectbox", "Outcome", "stayed")
    visit.set("selectbox", "Treatment", "coached").set("selectbox", label, None)
    assert "needs an outcome and a treatment" in visit.press("Train").text
    assert visit.project.uplift_models.attempt is None


def test_a_cleared_target_is_not_trained_on(visit):
    visit.upload(loans()).set("selectbox", "Target", None)
    assert visit.widget("button", "Train a risk model").disabled
    assert "Choose the column to predict first" in visit.go("models").text


@pytest.mark.parametrize("way", ["untick it", "read it as a blank"])
def test_without_a_stray_third_value_the_event_can_be_chosen(visit, way):
    frame = loans()
    frame.loc[:1, "bad"] = 7
    visit.upload(frame).set("selectbox", "Target", "bad")
    assert visit.widget("button", "Train a risk model").disabled
    if way == "untick it":
        visit.set("multiselect", "Classes, in order", ["0", "1"])
        assert visit.widget("multiselect", "The event").value == ["1"]
    else:
        visit.widget("selectbox", "Another code: its column").set_value("bad")
        visit.widget("text_input", "The code").set_value("7")
        assert visit.press("Read the file again").widget("selectbox", "The event").value == "1"
    assert "2 rows left out" in visit.text
    assert not visit.widget("button", "Train a risk model").disabled


def test_scenarios_keep_their_own_loss_rates_and_go_one_by_one(visit):
    def losses():
        rows = [row for table in visit.app.dataframe for _, row in table.value.iterrows()]
        return {row["Scenario"]: row["Expected loss"] for row in rows if row["Shocks"]}

    visit.upload(loans()).go("models").set("selectbox", "Model", "logistic").press("Train")
    visit.go("what_if", **BOOK).set("selectbox", "Exposure", "income")
    visit.set("text_input", "Name", "Mild").press("Add scenario")
    first = losses()
    visit.set("number_input", "Loss rate", 0.9).press("Add scenario")
    mild, severe = (float(text.split()[0].replace(",", "")) for text in losses().values())
    assert losses()["Mild"] == first["Mild"]
    assert severe == pytest.approx(2 * mild, abs=2)
    assert list(losses()) == ["Mild", "Scenario 2"]
    visit.press("Remove")
    assert list(losses()) == ["Scenario 2"]


def test_an_edit_outlasts_a_run_that_ended_before_it_was_stored(visit, monkeypatch):
    visit.upload(loans()).go("models")
    with monkeypatch.context() as patch:
        patch.setattr("risklift.pages.widgets.settings.pipeline_options", lambda *_: st.stop())
        visit.set("selectbox", "Model", "tree")
    assert visit.project.risk.pipeline.model.name == "auto"
    assert visit.run().project.risk.pipeline.model.name == "tree"


def test_undo_undoes_an_edit_that_arrives_with_the_click(visit):
    visit.upload(loans()).go("models").set("selectbox", "Model", "logistic").press("Train")
    before = visit.go("what_if").widget("number_input", "noise").value
    visit.set("number_input", "debt", 70.0).widget("number_input", "noise").set_value(2.0)
    assert "With your edits" not in visit.press("Undo all edits").text
    assert visit.widget("number_input", "noise").value == before
