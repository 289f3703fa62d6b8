"""Each gets a right result or one clear sentence, and no row is dropped silently."""

import pandas as pd
import pytest

import risklift
from tests.exports import AS_OF, staff

FRAME = staff(900, seed=1).frame
GONE, HERE = FRAME.index[FRAME["left"].notna()], FRAME.index[FRAME["left"].isna()]


def train(frame, **keywords):
    return risklift.train(
        frame, **{"start": "hired", "end": "left", "model": "logistic"} | keywords
    )


def changed(rows, column, values, frame=FRAME):
    frame = frame.copy()
    frame.loc[rows, column] = values
    return frame


def said(result, *parts):
    return any(all(part in text for part in parts) for text in result.notes)


def test_an_end_before_its_start_is_left_out_and_named():
    frame = changed(GONE[:3], "left", FRAME.loc[GONE[:3], "hired"] - pd.Timedelta(days=40))
    result = train(frame)
    assert said(result, f"3 rows (the first is row {GONE[0] + 1})", "before “hired”", "left out")
    assert result.to_dict()["rows"] == len(FRAME) - 3
    assert result.score(frame)["risk"][GONE[:3]].isna().all()


def test_swapped_dates_are_refused():
    with pytest.raises(risklift.UserError, match="check that those are the end and the start"):
        train(FRAME, start="left", end="hired", target="why", event="quit")
    with pytest.raises(risklift.UserError, match="check that it is the end"):
        train(FRAME, start="left", end="hired")


def test_an_old_end_on_an_active_row_is_a_rehire():
    frame = FRAME.assign(why=FRAME["why"].fillna("active"))
    frame = changed(HERE[:4], "left", FRAME.loc[HERE[:4], "hired"] - pd.Timedelta(days=400), frame)
    result = train(frame, target="why", event="quit")
    assert said(result, "4 rows", "rehired")
    assert result.to_dict()["open_rows"] == len(HERE)


def test_a_rehire_on_a_second_row_is_a_new_spell_of_the_same_person():
    again = FRAME.loc[GONE[:60]].assign(hired=AS_OF - pd.Timedelta(days=1), left=pd.NaT, why=None)
    frame = pd.concat([FRAME, again], ignore_index=True)
    result = train(frame)
    assert result.to_dict()["open_rows"] == len(HERE) + 60
    folds = result.held_out["fold"].groupby(
        frame["staff_id"].take(result.held_out.index).to_numpy()
    )
    assert folds.nunique().max() == 1


def test_a_rehire_in_a_row_per_period_is_a_new_spell():
    frame = staff(900, seed=1).as_periods()
    back = frame[(frame["why"] == "quit") & (frame["period"] < "2024")].head(9)
    frame = pd.concat([frame, back.assign(period=AS_OF, why="active")], ignore_index=True)
    result = risklift.train(
        frame, "why", event="quit", id="staff_id", period="period", model="tree"
    )
    assert said(result, "9 rows", "rehire")
    assert result.to_dict()["open_rows"] == len(HERE) + 9


def test_dates_after_the_as_of_date_have_not_happened_yet():
    frame = changed(HERE[:2], "left", AS_OF + pd.Timedelta(days=30))
    frame = changed(HERE[2:5], "hired", AS_OF + pd.Timedelta(days=9), frame)
    result = train(frame, as_of=AS_OF)
    assert said(result, "2 rows", "still open on that day")
    assert said(result, "3 rows", "started after 2024-12-31")
    assert result.to_dict()["open_rows"] == len(HERE) - 3
    assert result.score(frame)["risk"][HERE[:5]].notna().all()


def test_a_mistyped_year_does_not_become_the_as_of_date():
    found = train(changed(GONE[:1], "left", pd.Timestamp("2042-03-01"))).to_dict()
    assert found["as_of"] == train(FRAME).to_dict()["as_of"]


def test_rows_with_no_start_or_no_end_for_their_exit_are_counted():
    frame = changed(GONE[:5], "left", pd.NaT, changed(HERE[:2], "hired", pd.NaT))
    result = train(frame, target="why", event="quit")
    assert said(result, "2 rows", "no “hired”")
    assert said(result, "5 rows", "no date in “left”")


def test_a_horizon_longer_than_the_data_names_one_that_works():
    with pytest.raises(
        risklift.UserError, match=r"whole 240 months .* choose \d+ or less"
    ) as error:
        train(FRAME, horizon=240)
    assert train(FRAME, horizon=float(str(error.value).split()[-3])).finding


def test_a_young_book_gets_a_shorter_horizon_by_default():
    result = train(staff(6000, years=1, early=4).frame.query("hired > '2024-04-01'"))
    assert result.to_dict()["horizon"] < 12
    assert said(result, "The horizon is")


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"horizon": "soon"}, "give a number above zero"),
        ({"horizon": 0}, "give a number above zero"),
        ({"as_of": "31/12/2024"}, "year-month-day"),
        ({"as_of": "1990-01-01"}, "before the as-of date"),
        ({"since": "2030-01-01"}, "before the as-of date"),
        ({"as_of": "2015-06-01"}, "too few"),
        ({"start": "pay"}, "“pay” does not hold different dates"),
        ({"duration": "pay", "target": "why"}, "give only one kind"),
    ],
)
def test_a_mistake_gets_one_sentence(keywords, words):
    with pytest.raises(risklift.UserError, match=words):
        train(FRAME, **keywords)


def test_too_few_events_are_counted():
    with pytest.raises(risklift.UserError, match="too few events: 6,"):
        train(FRAME.drop(GONE[6:]))


def test_a_horizon_must_suit_the_periods():
    with pytest.raises(risklift.UserError, match="3 months apart"):
        risklift.train(staff(400).as_periods(), "why", event="quit", horizon=4)
