"""Files as systems really export them."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

import risklift
from risklift.core.data.reading.read import read_path
from risklift.core.evaluation.seasons import seasons
from risklift.core.project.project import Project
from tests.exports import AS_OF, YEAR, renamed, staff

STAFF = staff(3000, seed=11, other_rate=0.1)
FRAME, HERE = STAFF.frame, STAFF.frame["left"].isna()
QUIT = FRAME["why"] == "quit"
TOSS = staff(4000, seed=12, effect=0).frame
LAST = TOSS["left"].fillna(AS_OF)
RANDOM = np.random.default_rng(0)


@cache
def clean_total(as_of):
    result = risklift.train(FRAME, "why", event="quit", model="logistic", as_of=as_of)
    return result.score(FRAME, reasons="none")["risk"].sum()


def assert_read_rightly(frame, target, shown_day=None, **keywords):
    """`shown_day` is the export's day, where the frame shows it and the clean one does not."""
    frame, names = renamed(frame)
    result = risklift.train(frame, names[target], model="logistic", **keywords)
    risks = result.score(frame, reasons="none")["risk"]
    assert risks.notna().tolist() == HERE.tolist()
    assert risks.sum() == pytest.approx(clean_total(shown_day), rel=0.01)


@pytest.mark.parametrize("target", ["why", "flag", "left"])
def test_each_kind_of_exit_may_have_its_own_date(target):
    frame = FRAME.assign(left=FRAME["left"].where(QUIT), other=FRAME["left"].mask(QUIT))
    frame = frame.assign(why=FRAME["why"].fillna("aktiv"), flag=QUIT.astype(int))
    frame = frame.drop(columns=list({"why", "flag"} - {target}))
    assert_read_rightly(frame, target, **({"event": "quit"} if target == "why" else {}))


@pytest.mark.parametrize("status", ["words", "flag"])
@pytest.mark.parametrize("filler", ["the export's day", "a planned end"])
def test_open_rows_may_have_an_end_too(filler, status):
    planned = pd.Series(AS_OF + pd.to_timedelta(RANDOM.integers(1, 1500, len(FRAME)), "D"))
    frame = FRAME.assign(left=FRAME["left"].fillna(planned if "planned" in filler else AS_OF))
    why, event = (FRAME["why"].fillna("aktiv"), "quit") if status == "words" else (QUIT * 1, 1)
    shown_day = None if "planned" in filler else AS_OF
    assert_read_rightly(frame.assign(why=why), "why", event=event, shown_day=shown_day)


def test_an_exit_with_no_date_is_not_taken_for_open():
    frame = FRAME.assign(left=FRAME["left"].where(QUIT), why=FRAME["why"].fillna("active"))
    with pytest.raises(risklift.UserError, match="“retired” have no date in “left”"):
        risklift.train(frame, "why", event="quit", non_event="retired", start="hired", end="left")


def test_the_time_left_until_a_planned_date_is_worked_out():
    due = FRAME["hired"] + pd.to_timedelta(RANDOM.choice([2, 4, 6], len(FRAME)) * 365, "D")
    matured = (due <= AS_OF) & ~(FRAME["left"] < due)
    frame = FRAME.assign(due=due, left=FRAME["left"].mask(matured, due))
    frame["why"] = FRAME["why"].mask(matured, "matured")
    result = risklift.train(frame, "why", event="quit")
    risks, days_left = result.score(frame, reasons="none")["risk"], (due - AS_OF).dt.days
    assert "months until due" in result.importances
    assert risks[days_left < 60].mean() < risks[days_left > 365].mean() / 4


CHANGING = {
    "a manager of the day": (LAST.dt.year // 2 * 40 + RANDOM.integers(40, size=4000)).map(
        "m{}".format
    ),
    "a recent survey": pd.Series(RANDOM.normal(size=4000)).where(LAST > "2024"),
    "a score that falls at the exit": RANDOM.normal(size=4000) - 1.6 * TOSS["left"].notna(),
}


@pytest.mark.parametrize("column", CHANGING)
def test_a_column_that_shows_when_or_how_a_row_ended_is_set_aside(column):
    result = risklift.train(TOSS.assign(x=CHANGING[column]), "why", event="quit", model="logistic")
    assert "x" not in result.features
    assert result.metrics.loc["auc", "value"] < 0.53


def test_a_strong_cause_that_stands_still_is_kept():
    people = staff(4000, seed=13, effect=2.5)
    assert "mood" in risklift.train(people.frame, "why", event="quit", model="logistic").features


def test_without_dates_a_change_in_who_started_spoils_no_risk():
    # Those who joined later are watched for less long, and here they have a worse mood.
    random, rows = np.random.default_rng(1), 4000
    watched = random.uniform(8, 12, rows)
    mood = random.normal(size=rows) + 0.15 * (watched - 10)
    rate = 0.04 * np.exp(-0.9 * mood)
    lasted = random.exponential(1 / rate)
    frame = pd.DataFrame(
        {"t": np.minimum(lasted, watched), "e": (lasted < watched) * 1, "mood": mood}
    )
    result = risklift.train(frame, "e", event=1, duration="t", horizon=3)
    risks = result.score(frame[["mood"]], reasons="none")["risk"]
    assert np.abs(risks + np.expm1(-3 * rate)).mean() < 0.015


def test_a_burst_of_exits_on_the_first_day_gives_a_bounded_risk():
    for seed in range(4):
        random = np.random.default_rng(seed)
        days = np.where(random.random(400) < 0.03, 1, np.ceil(random.exponential(2000, 400)) + 1)
        frame = pd.DataFrame(
            {"t": days.clip(0, 2000), "e": (days < 2000) * 1, "x": random.random(400)}
        )
        result = risklift.train(frame, "e", event=1, duration="t", horizon=730)
        risk = result.score(frame[["x"]], reasons="none")["risk"].mean()
        assert risk == pytest.approx((days <= 730).mean(), abs=0.04)


def test_whole_years_served_invent_no_early_peak():
    years = ((LAST - TOSS["hired"]).dt.days // YEAR).astype(int)
    frame = TOSS.drop(columns=["hired", "left"]).assign(
        years=years, why=TOSS["why"].fillna("active")
    )
    result = risklift.train(frame, "why", event="quit", duration="years")
    assert result.score(frame)["risk"].groupby(years).mean()[:4].tolist() == pytest.approx(
        [1 - np.exp(-0.12)] * 4, rel=0.15
    )


def test_a_purge_that_spares_some_exits_is_noticed():
    kept = FRAME[~(QUIT & (FRAME["left"] < "2021"))]
    assert (
        risklift.train(kept, "why", event="quit", model="tree").to_dict()["since"] == "2021-01-01"
    )


def test_yearly_snapshots_on_the_first_of_a_month_are_as_of_that_month():
    frame = STAFF.as_periods(12)
    frame["period"] -= pd.Timedelta(days=30)
    found = risklift.train(frame, "why", event="quit", model="logistic")
    assert found.to_dict()["as_of"] == "2024-12-31"
    assert found.metrics.loc["forecast", "value"] == pytest.approx(STAFF.truth.sum(), rel=0.12)


def test_a_label_that_looks_ahead_is_not_an_exit():
    frame = STAFF.as_periods().merge(FRAME[["staff_id", "left"]]).query("why == 'active'")
    soon = (frame.pop("left") < frame["period"] + pd.DateOffset(years=1)) * 1
    result = risklift.train(frame.drop(columns="why").assign(soon=soon), "soon", model="logistic")
    assert result.recipe["task"]["kind"] == "risk"


@pytest.mark.parametrize("model", ["auto", "logistic"])
def test_a_month_in_which_many_always_leave_is_foreseen(model):
    march = pd.to_datetime(
        TOSS["left"].dt.year.astype("Int64").astype(str) + "-03-20", errors="coerce"
    )
    moved = (RANDOM.random(len(TOSS)) < 0.4) & (march > TOSS["hired"])
    frame = TOSS.assign(left=TOSS["left"].mask(moved, march))
    seasonal = risklift.train(frame, "why", event="quit", model=model).tables["forecast"]
    last_march = moved[TOSS["left"].dt.year == 2024].sum()
    assert seasonal.loc["Mar 2025", "low"] < last_march * 1.15 < seasonal.loc["Mar 2025", "high"]
    assert seasonal.loc["Mar 2025", "value"] > 5 * seasonal.loc["Jul 2025", "value"]


UNEVEN = pytest.mark.xfail(strict=True, reason="A fixed-window model's months are too uneven.")


@pytest.mark.parametrize("model", ["auto", pytest.param("logistic", marks=UNEVEN)])
def test_alike_months_get_a_level_forecast(model):
    level = risklift.train(TOSS, "why", event="quit", model=model).tables["forecast"]
    assert level["value"].max() < 1.3 * level["value"].min()


def test_alike_months_are_seldom_taken_for_seasons():
    random = np.random.default_rng(0)
    found = [seasons(random.uniform(600, 648, 500), 600, 648)[0] for _ in range(200)]
    assert np.mean([np.ptp(factors) > 0 for factors in found]) <= 0.05


def test_scoring_is_not_moved_by_a_future_date_and_needs_no_end_column():
    result = risklift.train(FRAME, "why", event="quit", model="logistic")
    rows, usual = FRAME.head(40), result.score(FRAME)["risk"].head(40)
    mistyped = rows.assign(hired=rows["hired"].mask(rows.index == 0, pd.Timestamp("2062-01-01")))
    for frame in (mistyped, rows.drop(columns="left")):
        assert result.score(frame)["risk"][1:].tolist() == pytest.approx(
            usual[1:].tolist(), nan_ok=True
        )


def test_a_grouping_that_leavers_do_not_share_keeps_a_useful_interval():
    frame = FRAME.assign(why=FRAME["why"].fillna("active"))
    result = risklift.train(frame, "why", event="quit", model="logistic")
    whole, active = (result.forecast(frame, by=by).iloc[0] for by in (None, "why"))
    assert active["events_high"] < 1.05 * whole["events_high"]


def test_lending_club_has_no_end_date_and_keeps_the_plain_question(public_file):
    project = Project.suggested(read_path(public_file("lending_club_sample_2000.csv")))
    assert (project.risk.target.column, project.risk.time.shape) == ("loan_status", None)
