import numpy as np
import openpyxl
import pandas as pd
import pytest

import risklift
from tests.examples import loans
from tests.exports import read_sheets, staff

STAFF = staff(3000, seed=4, other_rate=0.05)


@pytest.fixture(scope="module")
def result():
    return risklift.train(STAFF.frame, "why", event="quit")


def test_groups_and_months_add_up_to_the_total_and_hold_the_truth(result):
    total = result.forecast(STAFF.frame).iloc[0]
    assert total[["events", "events_low", "events_high"]].tolist() == pytest.approx(
        result.metrics.loc["forecast"].tolist()
    )
    teams = result.forecast(STAFF.frame, by="team", cost="pay", share=0.5)
    months = result.tables["forecast"]
    assert teams["events"].sum() == pytest.approx(total["events"])
    assert months["value"].sum() == pytest.approx(total["events"])
    assert (months.index[0], len(months)) == ("Jan 2025", 12)
    for name, amounts in (("events", 1), ("cost", STAFF.frame["pay"] / 2)):
        truth = (STAFF.truth * amounts).groupby(STAFF.frame["team"]).sum()[teams.index]
        assert truth.between(teams[f"{name}_low"], teams[f"{name}_high"]).all()


def test_an_open_row_is_scored_by_a_model_that_did_not_train_on_it(tmp_path):
    # A deep forest could tell each of these people by their own number, and would know they stay.
    people = staff(1200, seed=7, effect=0)
    frame = people.frame.assign(own=np.random.default_rng(0).random(1200))
    result = risklift.train(
        frame, "why", event="quit", model=("tree", {"depth": 30, "leaf_rows": 1})
    )
    result.forecast(frame, out=tmp_path / "list.xlsx")
    listed = read_sheets(tmp_path / "list.xlsx", "Ranked list").set_index("staff_id")
    own = result.score(frame).set_index("staff_id")["risk"][listed.index]
    assert not np.allclose(listed["risk within 12 months"], own)
    assert listed["risk within 12 months"].sum() == pytest.approx(people.truth.sum(), rel=0.2)


def test_the_workbook_has_every_open_row_riskiest_first_and_keeps_text_as_text(tmp_path):
    frame = STAFF.frame.replace({"team": {"road": "=1+1"}})
    trained = risklift.train(frame, "why", event="quit", model="logistic")
    trained.forecast(frame, by="team", cost=1000, out=tmp_path / "forecast.xlsx")
    sheets = read_sheets(tmp_path / "forecast.xlsx", None)
    assert list(sheets) == ["Summary", "Total", "Over time", "By group", "Ranked list"]
    listed = sheets["Ranked list"]
    assert set(listed["staff_id"]) == set(frame["staff_id"][frame["left"].isna()])
    assert listed["risk within 12 months"].is_monotonic_decreasing
    assert listed["expected cost"].sum() == pytest.approx(sheets["Total"]["cost"][0])
    assert listed["reason 1"].head(20).str.startswith("mood is -").all()
    cell = openpyxl.load_workbook(tmp_path / "forecast.xlsx")["By group"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_later_export_is_forecast_from_its_own_date(result):
    later = STAFF.frame.assign(
        **{name: STAFF.frame[name] + pd.DateOffset(years=1) for name in ("hired", "left")}
    )
    found = result.forecast(later).iloc[0]
    assert found["rows"] == STAFF.truth.count()
    assert found["events"] == pytest.approx(result.score(STAFF.frame)["risk"].sum(), rel=0.01)


def test_an_ordinary_model_forecasts_the_rows_with_no_outcome_yet():
    frame = loans(3000)
    target = frame.columns[-1]
    status = frame[target].astype(str).mask(frame.index % 3 == 0, "current")
    frame = frame.assign(**{target: status})
    event, other = status[status != "current"].value_counts().index[::-1]
    result = risklift.train(frame, target, event=event, non_event=other, model="logistic")
    live = frame[status == "current"]
    found = result.forecast(frame, cost="debt", share=0.45).iloc[0]
    risks = result.score(live, reasons="none")["risk"]
    assert (found["rows"], found["events"]) == pytest.approx((len(live), risks.sum()))
    assert found["cost"] == pytest.approx((risks * live["debt"]).sum() * 0.45)
    seen = result.forecast(frame, open=other).iloc[0]
    assert seen["events"] == pytest.approx(result.held_out.query("event == 0")["risk"].sum())


def test_a_hold_out_cannot_forecast_rows_that_it_trained_on():
    frame = loans(600)
    recipe = risklift.train(frame, frame.columns[-1], model="logistic").recipe
    with pytest.raises(risklift.UserError, match="k-fold"):
        risklift.run(recipe | {"split": {"kind": "hold-out"}}, frame).forecast(frame)
