"""What question a file gets when it is opened, whatever its columns are called."""

import numpy as np
import pandas as pd
import pytest

import risklift
from risklift.core.project.project import Project
from tests.examples import loans, table_of
from tests.exports import AS_OF, renamed, staff

STAFF = staff(1200, other_rate=0.05)


def asked_of(frame):
    return Project.suggested(table_of(frame)).risk


def with_other_dates(frame):
    random, last = np.random.default_rng(0), frame["left"].fillna(AS_OF)
    share = random.random(len(frame))
    return frame.assign(
        born=frame["hired"] - pd.to_timedelta(random.integers(7000, 18_000, len(frame)), "D"),
        reviewed=np.maximum(last - pd.to_timedelta((share * 300).round(), "D"), frame["hired"]),
        promoted=(frame["hired"] + (last - frame["hired"]) * share)
        .dt.floor("D")
        .where(share < 0.4),
    )


@pytest.mark.parametrize("seed", range(3))
def test_dates_are_found_by_structure_among_others_in_any_order(seed):
    frame, names = renamed(with_other_dates(STAFF.frame).sample(frac=1, axis=1, random_state=seed))
    asked = asked_of(frame)
    assert (asked.time.start, asked.time.end) == (names["hired"], names["left"])
    assert (asked.target.column, set(asked.target.events)) == (names["why"], {"quit", "retired"})


@pytest.mark.parametrize(
    "placeholder", ["1900-01-01", "9999-12-31", "2099-12-31", "1970-01-01", "0000-00-00", "-"]
)
def test_a_placeholder_for_the_end_means_still_open(placeholder):
    frame = STAFF.frame.drop(columns="why")
    project = Project.suggested(
        table_of(frame.assign(left=frame["left"].dt.strftime("%Y-%m-%d").fillna(placeholder)))
    )
    assert project.timeline()[0].is_open.tolist() == frame["left"].isna().tolist()


@pytest.mark.parametrize("period", ["date", "first day", "year", "packed", "quarter"])
def test_a_row_per_period_is_found_however_the_period_is_written(period):
    frame = STAFF.as_periods(12 if period == "year" else 3)
    ends = frame["period"].dt
    written = {
        "date": frame["period"],
        "first day": ends.to_period("Q").dt.start_time,
        "year": ends.year,
        "packed": ends.year * 100 + ends.month,
        "quarter": ends.to_period("Q").astype(str),
    }
    frame = frame.assign(period=written[period]).sample(frac=1, random_state=0)
    frame, names = renamed(frame)
    result = risklift.train(frame, names["why"], event="quit", model="logistic")
    time = result.recipe["task"]["time"]
    assert [time[key] for key in ("id", "period", "start")] == [
        names[key] for key in ("staff_id", "period", "hired")
    ]
    assert (time["open"], result.to_dict()["as_of"]) == (
        ["active"],
        "2024-10-31" if period == "first day" else "2024-12-31",
    )
    assert result.to_dict()["open_rows"] == STAFF.truth.count()


def test_files_that_do_not_tell_the_time_keep_the_plain_question():
    random, plain = np.random.default_rng(1), loans(1500)
    start = AS_OF - pd.to_timedelta(random.integers(400, 2000, 1500), "D")
    later = pd.Series(start + pd.to_timedelta(random.integers(1, 400, 1500), "D"))
    for share in (0.3, 0.95):  # a later date that has nothing to do with the outcome
        frame = plain.assign(opened=start, called=later.where(random.random(1500) < share))
        assert asked_of(frame).time.shape is None
    assert asked_of(STAFF.as_durations()).time.shape is None


def test_a_label_on_all_of_a_persons_rows_is_not_an_exit():
    frame = STAFF.as_periods()
    ever = frame["why"].eq("quit").groupby(frame["staff_id"]).transform("max").astype(int)
    result = risklift.train(frame.drop(columns="why").assign(ever=ever), "ever", model="logistic")
    assert result.recipe["task"]["kind"] == "risk"


def test_only_a_target_gives_the_time_task_and_no_horizon_gives_the_old_one():
    frame = STAFF.frame.assign(gone=STAFF.frame["left"].notna().astype(int)).drop(columns="why")
    timed = risklift.train(frame, "gone", event=1, model="logistic", ignore="left")
    assert timed.recipe["task"]["kind"] == "time"
    assert any("--horizon none" in text for text in timed.notes)
    plain = risklift.train(frame, "gone", event=1, model="logistic", horizon="none")
    assert plain.recipe["task"]["kind"] == "risk"
    assert plain.score(frame)["risk"].notna().all()


def test_an_exit_date_with_no_start_is_a_target_of_having_a_date():
    frame = STAFF.frame.drop(columns=["hired", "why"])
    result = risklift.train(frame, "left", model="logistic")
    assert result.recipe["task"]["target"]["events"] == ["has a date"]
    assert result.held_out["event"].tolist() == frame["left"].notna().astype(int).tolist()


def test_a_zero_that_covers_stayers_and_other_exits_is_read_by_the_date():
    frame = STAFF.frame.assign(why=STAFF.frame["why"].eq("quit").astype(int))
    found = risklift.train(frame, "why", event=1, model="logistic").to_dict()
    assert (found["open_rows"], found["events"]) == (STAFF.truth.count(), frame["why"].sum())


def test_a_duration_with_several_other_values_asks_which_are_running():
    frame = STAFF.as_durations().replace({"why": {"active": "aktiv"}})
    with pytest.raises(risklift.UserError, match="say which are still running with --open"):
        risklift.train(frame, "why", event="quit", duration="months")
    for said in ({"open": "aktiv"}, {"non_event": "retired"}):
        result = risklift.train(frame, "why", event="quit", duration="months", model="tree", **said)
        assert result.to_dict()["open_rows"] == STAFF.truth.count()
