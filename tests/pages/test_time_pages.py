import io

import pytest

from tests.examples import loans
from tests.exports import read_sheets, staff

STAFF = staff(1500, seed=8, other_rate=0.06)
PAGES = [
    *(
        ("explore", {"history": tab})
        for tab in ("Curves", "By time served", "Blanks", "What goes with what")
    ),
    *(("explain", {"explain": tab}) for tab in ("All cases", "One column", "One case")),
    *(
        ("what_if", {"case": tab})
        for tab in ("Why", "What would change the decision", "Sweep a column")
    ),
    ("what_if", {"what-if": "The whole book"}),
    *(
        ("cut_off", {"cut-off": tab})
        for tab in ("What it earns", "Risk bands", "Who bears it", "Vintages")
    ),
    *(("forecast", {"forecast": tab}) for tab in ("Over time", "By group", "Ranked list")),
    ("models", {"models": "Runs"}),
    ("features", {}),
    ("score", {}),
]


def assert_every_page_works(visit):
    for page, tabs in PAGES:
        assert not visit.go(page, **tabs).app.error, (page, tabs, visit.text)


@pytest.mark.parametrize("shape", ["dates", "duration", "periods"])
def test_every_page_works_for_each_shape_of_file(visit, shape):
    frames = {"dates": STAFF.frame, "duration": STAFF.as_durations(), "periods": STAFF.as_periods()}
    visit.upload(frames[shape].rename(columns={"months": "tenure"}))
    if shape != "dates":
        visit.set("selectbox", "Target", "why")
    if shape == "duration":
        assert "“A duration” gives a forecast" in visit.text
        visit.set("selectbox", "Time", "A duration")
    visit.set("multiselect", "Exits that count", ["quit"])
    assert f"Which of the {STAFF.truth.count():,} cases open" in visit.text
    visit.press("Train a risk model")
    assert "are expected to end with “why” = “quit” within 12" in visit.text
    assert_every_page_works(visit)
    assert "within 12" in visit.go("explain").text


def test_a_result_belongs_to_its_horizon_and_ignoring_time_asks_the_old_question(visit):
    visit.upload(STAFF.frame).press("Train a risk model").go("data")
    visit.set("number_input", "Horizon, in months", 6.0)
    assert "Train a risk model first" in visit.go("forecast").text
    assert "within 12 months" in visit.press("Go back to it").text
    visit.go("data").set("selectbox", "Time", "Ignore time")
    assert visit.project.risk_recipe().task.kind == "risk"
    assert visit.project.risk.target.events == ("has a date",)
    visit.set("selectbox", "Time", "Start and end dates")
    assert visit.project.risk_recipe().task.timing.start == "hired"
    assert "240 months" in visit.set("number_input", "Horizon, in months", 240.0).text
    assert visit.widget("button", "Train a risk model").disabled


def test_the_forecast_has_a_cost_only_when_given_one_and_shares_its_rows_with_what_if(visit):
    visit.upload(STAFF.frame).press("Train a risk model").go("forecast")
    assert "at a cost" not in visit.text
    visit.set("selectbox", "An event costs", "pay").set("number_input", "Share", 0.5)
    total = read_sheets(io.BytesIO(visit.download("Excel workbook")[1]), "Total").iloc[0]
    assert f"at a cost of {total['cost']:,.0f}" in visit.text
    visit.go("what_if", **{"what-if": "The whole book"}).set("selectbox", "Exposure", "pay")
    visit.set("number_input", "Loss rate", 0.5).press("Add scenario")
    assert f"within 12 months instead of {total['events']:,.0f}" in visit.text
    assert f"loss goes from {total['cost']:,.0f}" in visit.text


def test_a_case_that_has_ended_cannot_be_picked(visit):
    visit.upload(STAFF.frame).press("Train a risk model").go("explain", explain="One case")
    visit.set("text_input", "staff\\_id", STAFF.frame.dropna()["staff_id"].iloc[0])
    assert "not among the rows that are still open" in visit.text


def test_a_saved_time_model_works_on_a_table(visit):
    visit.upload(STAFF.frame).press("Train a risk model")
    name, content = visit.download("Model")
    visit.go("data").upload(staff(800, seed=9, other_rate=0.06).frame, "later.csv")
    visit.open_saved(name, content)
    assert "open cases" in visit.go("forecast").text
    assert not visit.go("explain", explain="One case").app.error
    assert not visit.go("what_if").app.error


def test_an_ordinary_models_book_is_its_running_loans(visit):
    frame = loans(900)
    column = frame.columns[-1]
    status = frame.pop(column).astype(str)
    status = status.map(
        dict(zip(status.value_counts().index, ("Fully Paid", "Charged Off"), strict=True))
    )
    visit.upload(frame.assign(loan_status=status.mask(frame.index < 200, "Current")))
    assert "Of the 200 open cases" in visit.press("Train a risk model").go("forecast").text
    assert "no horizon" in visit.text
    visit.go("what_if", **{"what-if": "The whole book"}).press("Add scenario")
    assert set(visit.app.dataframe[0].value["Rows"]) == {"200"}
