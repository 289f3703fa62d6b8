import numpy as np
import pandas as pd
import pytest

from risklift.core.base.errors import UserError
from risklift.core.base.reporter import collecting_notes
from risklift.core.data.reading.read import read_table
from risklift.core.data.target import OUTCOME, TREATMENT, Target, label_rows
from risklift.core.data.target_choice import (
    resolve_target,
    suggest_target,
    suggest_treatment,
    suggest_values,
)

STATUSES = {"Fully Paid": 30, "Charged Off": 10, "Current": 7, "Late (31-120 days)": 2}


def table_of(**columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode(), "test.csv")


def counted_table(counts, name="status"):
    values = [value for value, count in counts.items() for _ in range(count)]
    return table_of(amount=np.arange(len(values)) % 23 + 0.5, **{name: values})


def test_other_values_and_blanks_are_left_out_and_counted():
    table = counted_table({**STATUSES, "": 3})
    target = Target(column="status", events=("Charged Off",), non_events=("Fully Paid",))
    with collecting_notes() as notes:
        classes = label_rows(table, target)
    assert classes.tolist() == [0] * 30 + [1] * 10 + [-1] * 12
    assert target.names == ("Fully Paid", "Charged Off")
    assert [note.split(" where")[0] for note in notes] == ["Left out 3 rows", "Left out 9 rows"]


def test_classes_are_numbered_in_the_order_given():
    table = counted_table({"low": 10, "mid": 11, "high": 12})
    classes = label_rows(table, Target(column="status", classes=("mid", "high", "low")))
    assert classes.tolist() == [2] * 10 + [0] * 11 + [1] * 12


@pytest.mark.parametrize(
    ("counts", "events", "non_events", "cause"),
    [
        ({"a": 50}, ("a",), ("b",), "only one value"),
        ({"a": 25, "b": 25}, ("a", "b"), (), "only one class"),
        ({"a": 25, "b": 25}, ("a",), ("a", "b"), "both"),
        ({"a": 15, "b": 14}, ("a",), ("b",), "only 29 rows"),
        ({"a": 4, "b": 60}, ("a",), ("b",), "“a” in 4 rows"),
        ({"a": 40, "b": 60}, ("c",), ("b",), "“c” in 0 rows"),
        ({n + 0.5: 2 for n in range(40)}, ("0.5",), ("1.5",), "continuous"),
    ],
)
def test_an_unusable_target_is_refused_by_name(counts, events, non_events, cause):
    target = Target(column="status", events=events, non_events=non_events)
    with pytest.raises(UserError, match=cause) as refusal:
        label_rows(counted_table(counts), target)
    assert "target “status”" in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "counts", "events", "non_events"),
    [
        ("BAD", {0: 10, 1: 40}, {"1"}, {"0"}),
        ("repaid", {"Yes": 10, "No": 40}, {"No"}, {"Yes"}),
        ("not.fully.paid", {0: 40, 1: 10}, {"1"}, {"0"}),
        ("class", {1: 35, 2: 15}, {"2"}, {"1"}),
        ("x", {"default": 40, "non-default": 10}, {"default"}, {"non-default"}),
        ("x", {"Performing": 10, "Non-performing": 40}, {"Non-performing"}, {"Performing"}),
        ("x", {"red": 40, "blue": 10}, {"blue"}, {"red"}),
        ("x", STATUSES, {"Charged Off"}, {"Fully Paid"}),
        ("x", {"Current": 40, "Late": 5, "Default": 5}, {"Late", "Default"}, {"Current"}),
        ("quality_grade", dict.fromkeys(range(1, 6), 10), {"3", "4", "5"}, {"1", "2"}),
    ],
)
def test_suggested_values(name, counts, events, non_events):
    target = suggest_values(counted_table(counts, name), name)
    assert (set(target.events), set(target.non_events)) == (events, non_events)


@pytest.mark.parametrize(("name", "good"), [("left", "0"), ("stayed", "1"), ("visit", "1")])
def test_the_suggested_good_outcome_follows_the_name(name, good):
    assert suggest_values(counted_table({0: 40, 1: 10}, name), name, OUTCOME).events == (good,)


def test_the_target_and_treatment_are_found_among_other_flags():
    flag = [0, 1] * 20
    table = table_of(churned=flag, prior_default=flag, group=["control", "call"] * 20, sex=flag)
    assert suggest_target(table).column == "churned"
    assert suggest_treatment(table, "churned") == Target(
        column="group", events=("call",), non_events=("control",)
    )


def test_nothing_is_suggested_without_a_clue():
    table = table_of(colour=["red", "blue", "green"] * 10, size=np.arange(30) + 0.5)
    assert suggest_target(table) is None
    assert suggest_treatment(table, "colour") is None


def test_typed_values_are_matched_and_the_one_left_is_the_non_event():
    target = resolve_target(counted_table({"Yes": 10, "No": 40}), "STATUS", ["yes"], [])
    assert target == Target(column="status", events=("Yes",), non_events=("No",))


def test_several_remaining_values_need_their_option():
    table = counted_table(STATUSES)
    with pytest.raises(UserError, match=r"“Current”.*--non-event"):
        resolve_target(table, "status", ["Charged Off"], [])
    with pytest.raises(UserError, match=r"treatment.*--control"):
        resolve_target(table, "status", ["Charged Off"], [], TREATMENT)
    outcome = resolve_target(table, "status", ["Fully Paid"], [], OUTCOME)
    assert outcome.non_events == ("Charged Off", "Late (31-120 days)")


def test_with_no_event_named_two_values_get_a_note_and_more_become_classes():
    with collecting_notes() as notes:
        assert resolve_target(counted_table({"good": 40, "bad": 9}), "status").events == ("bad",)
    assert "--event" in notes[0]
    table = counted_table({10: 10, 2: 10, 1: 10})
    assert resolve_target(table, "status").classes == ("1", "2", "10")
