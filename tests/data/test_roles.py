import numpy as np
import pandas as pd
import pytest

from risklift.core.base.errors import UserError
from risklift.core.data.names import protected_trait
from risklift.core.data.reading.read import read_path, read_table
from risklift.core.data.roles import features, role_notes, suggest_roles, with_overrides
from risklift.core.data.settings import ReadSettings
from risklift.core.data.target import Target
from risklift.core.data.target_choice import resolve_target

BAD = Target(column="bad", events=("1",), non_events=("0",))


def table_of(settings=None, **columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode(), "test.csv", settings)


def set_aside(table, target=BAD):
    return {name for name, role in suggest_roles(table, target).items() if role.leaks}


@pytest.fixture(scope="module")
def mixed():
    random = np.random.default_rng(0)
    bad = (random.random(400) < 0.3).astype(int)
    income, gender = random.normal(size=400).round(2), random.choice(["F", "M"], 400)
    return table_of(
        ReadSettings(kinds={"remarks": "text"}),
        loan_id=[f"L{number}" for number in range(400)],
        income=income,
        salary=income,
        code=gender,
        gender=gender,
        country="UK",
        remarks=[f"called on day {number % 90}" for number in range(400)],
        recovered=bad * random.integers(0, 50, 400),
        bad=bad,
    )


def test_each_column_gets_a_role_and_each_one_set_aside_a_note(mixed):
    roles = suggest_roles(mixed, BAD)
    assert [(name, role.role) for name, role in roles.items()] == [
        ("loan_id", "id"),
        ("income", "feature"),
        ("salary", "ignored"),
        ("code", "ignored"),
        ("gender", "audit"),
        ("country", "ignored"),
        ("remarks", "ignored"),
        ("recovered", "ignored"),
        ("bad", "target"),
    ]
    notes = role_notes(roles)
    assert len(notes) == 7
    assert "Set aside: “salary”. It is a copy of “income”." in notes
    assert "Set aside: “recovered”. It gives the answer away." in notes


def test_overrides(mixed):
    suggested = suggest_roles(mixed, BAD)
    roles = with_overrides(mixed, suggested, ["INCOME", "recovered"], ["gender"])
    assert features(roles) == ["gender"]
    assert roles["gender"].confirmed
    assert roles["recovered"].leaks
    assert not with_overrides(mixed, suggested, [], ["recovered"])["recovered"].leaks


@pytest.mark.parametrize(
    ("ignore", "keep", "cause"),
    [
        (["nothing"], [], "no column"),
        (["income"], ["Income"], "both"),
        ([], ["bad"], "is the target"),
        (["bad"], [], "is the target"),
        ([], ["remarks"], "free text"),
    ],
)
def test_impossible_overrides_are_refused(mixed, ignore, keep, cause):
    with pytest.raises(UserError, match=cause):
        with_overrides(mixed, suggest_roles(mixed, BAD), ignore, keep)


def test_protected_names_are_whole_words():
    assert all(map(protected_trait, ["SEX", "head_gender", "applicantRace1", "Ethnic group"]))
    assert not any(map(protected_trait, ["Essex", "grace_period", "TraceID", "MIDDLESEX"]))


@pytest.mark.parametrize("share", [0.02, 0.2, 0.5, 0.9])
def test_giveaways_are_told_from_honest_columns_at_any_balance(share):
    random = np.random.default_rng(1)
    rows = 4000
    bad = random.random(rows) < share
    leaks = {
        "recoded": np.where(bad, "x", "y"),
        "only_for_bad": np.where(bad & (random.random(rows) < 0.8), random.random(rows), 0),
        "only_for_good": np.where(~bad & (random.random(rows) < 0.8), random.random(rows), np.nan),
        "high": random.normal(5 * bad),
        "low": random.normal(-5 * bad),
    }
    honest = {
        "strong": random.normal(2 * bad),
        "many_levels": [f"c{code}" for code in random.integers(0, 300, rows)],
        **{f"rare{n}": (random.random(rows) < 0.007).astype(int) for n in range(30)},
    }
    assert set_aside(table_of(**leaks, **honest, bad=bad.astype(int))) == set(leaks)


def test_giveaways_of_a_target_with_several_classes():
    random = np.random.default_rng(2)
    limit = random.uniform(0, 4, 1200)
    table = table_of(
        limit=limit, income=random.normal(limit), small=limit < 2, bucket=limit.astype(int)
    )
    assert set_aside(table, resolve_target(table, "bucket")) == {"limit", "small"}


def test_a_date_filled_in_only_for_events_is_a_giveaway():
    bad = np.arange(200) % 4 == 0
    days = pd.Series(pd.date_range("2020-01-01", periods=40).repeat(5))
    dates = ReadSettings(kinds={"opened": "date", "closed": "date"})
    table = table_of(dates, opened=days, closed=days.where(bad), bad=bad.astype(int))
    assert table.frame["closed"].dtype.kind == "M"
    assert set_aside(table) == {"closed"}


def test_a_column_that_shows_the_treatment_is_pointed_out_but_kept():
    random = np.random.default_rng(3)
    coached = random.integers(0, 2, 300)
    table = table_of(
        age=random.integers(20, 60, 300),
        hours=coached * random.integers(1, 9, 300),
        coached=coached,
        bad=random.integers(0, 2, 300),
    )
    roles = suggest_roles(table, BAD, BAD.but(column="coached"))
    assert features(roles) == ["age", "hours"]
    assert [name for name in features(roles) if "treated" in roles[name].reason] == ["hours"]
    assert roles["coached"].role == "treatment"


@pytest.mark.parametrize(
    ("file", "column", "event", "expected"),
    [
        ("hmeq.csv", "BAD", "1", set()),
        ("HR_comma_sep.csv", "left", "1", set()),
        ("WA_Fn-UseC_-HR-Employee-Attrition.csv", "Attrition", "Yes", set()),
        ("UCI_Credit_Card.csv", "default.payment.next.month", "1", set()),
        ("lending_club_2007_2011_16col.csv", "loan_status", "Charged Off", set()),
        ("hillstrom.csv", "visit", "1", {"conversion", "spend"}),
    ],
)
def test_giveaways_in_public_files(public_file, file, column, event, expected):
    table = read_path(public_file(file))
    assert set_aside(table, resolve_target(table, column, [event])) == expected
