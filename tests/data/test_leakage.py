import pickle

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from risklift.core.data.leakage.checklist import (
    ChecklistNeededError,
    Suspect,
    apply_checklist,
    checklist,
)
from risklift.core.data.leakage.names import recorded_afterwards, set_by_lender
from risklift.core.data.leakage.single_columns import as_codes_or_numbers
from risklift.core.data.reading.read import read_path, read_table
from risklift.core.data.roles import features, suggest_roles, with_overrides
from risklift.core.data.target import Target, label_rows
from risklift.core.data.target_choice import resolve_target, suggest_target
from risklift.core.jobs.failures import Failure

BAD = Target(column="bad", events=("1",), non_events=("0",))
BOOSTER = LGBMClassifier(n_jobs=1, verbose=-1)


def table_of(frame):
    return read_table(frame.to_csv(index=False).encode(), "test.csv")


def ticked(suspects):
    return {suspect.column for suspect in suspects if suspect.ticked}


def accepted(table, target):
    roles = suggest_roles(table, target)
    suspects = checklist(table, target, roles)
    return apply_checklist(roles, suspects, ticked(suspects))


def five_fold_auc(table, target, roles, model=BOOSTER):
    classes = label_rows(table, target)
    X = np.column_stack([as_codes_or_numbers(table.frame[name]) for name in features(roles)])
    imputer = SimpleImputer(add_indicator=True, keep_empty_features=True)
    return cross_val_score(
        make_pipeline(imputer, StandardScaler(), model),
        X[classes >= 0],
        classes[classes >= 0],
        cv=StratifiedKFold(5, shuffle=True, random_state=0),
        scoring="roc_auc",
    ).mean()


def leaky_loans(seed):
    """a and b are honest, c is noise; d gives the answer away; e leaks alone, f and g as a pair."""
    random = np.random.default_rng(seed)
    rows = 2000
    a, b, c = random.normal(size=(3, rows))
    bad = random.logistic(size=rows) < 0.8 * a + 0.5 * b - 1.3
    lent = random.uniform(1, 30, rows)
    columns = {
        "a": a,
        "b": b,
        "c": c,
        "d": bad * random.integers(0, 2, rows) * random.random(rows),
        "e": random.normal(2.2 * bad),
        "f": lent,
        "g": lent * np.where(bad, random.uniform(0.3, 0.9, rows), 1),
    }
    return pd.DataFrame(columns).round(3).assign(bad=bad.astype(int))


@pytest.mark.parametrize("seed", range(3))
def test_evidence_finds_leaks_under_meaningless_names(seed):
    table = table_of(leaky_loans(seed))
    kept = set(features(accepted(table, BAD)))
    assert kept in ({"a", "b", "c", "f"}, {"a", "b", "c", "g"})


def test_without_a_giveaway_strong_columns_are_only_asked_about():
    table = table_of(leaky_loans(0).drop(columns="d"))
    suspects = checklist(table, BAD, suggest_roles(table, BAD))
    assert "e" in {suspect.column for suspect in suspects}
    assert not ticked(suspects)


def test_confirmed_columns_are_never_ticked_and_an_answer_settles_the_list():
    table = table_of(leaky_loans(0).rename(columns={"c": "exit_reason"}))
    roles = suggest_roles(table, BAD)
    suspects = checklist(table, BAD, roles)
    assert {"e", "exit_reason"} < ticked(suspects)
    kept = with_overrides(table, roles, [], ticked(suspects))
    assert not ticked(checklist(table, BAD, kept))
    answered = apply_checklist(roles, suspects, {"exit_reason"})
    assert answered["exit_reason"].role == "ignored"
    assert answered["e"].confirmed
    assert not ticked(checklist(table, BAD, answered))


def test_a_leak_is_found_with_several_classes():
    random = np.random.default_rng(0)
    grade = random.integers(0, 3, 1500)
    frame = pd.DataFrame({"a": random.normal(grade / 2), "b": random.normal(2.8 * grade)})
    table = table_of(frame.assign(c=grade, y=grade))
    assert features(accepted(table, resolve_target(table, "y"))) == ["a"]


@pytest.mark.parametrize(
    "name",
    [
        *("AmountRecovered", "Principal Repaid", "days_past_due", "LoanLossProvision"),
        *("TerminationDate", "reason for leaving", "severance_pay", "latest_credit_score"),
    ],
)
def test_names_from_after_the_outcome(name):
    assert recorded_afterwards(name)


@pytest.mark.parametrize(
    "name",
    [
        *("pub_rec", "inq_last_6mths", "delinq_2yrs", "chargeoff_within_12_mths", "PAY_0"),
        *("PAY_AMT1", "last_evaluation", "YearsSinceLastPromotion", "previous_write_offs"),
        *("num_tl_30dpd", "HourlyRate", "job_grade", "other_installment_plans"),
    ],
)
def test_names_known_at_the_decision(name):
    assert not recorded_afterwards(name)
    assert not set_by_lender(name)


def test_the_refusal_names_every_ticked_suspect_and_survives_the_way_from_a_worker():
    suspects = [Suspect(column=f"c{n}", reason="", ticked=n > 0) for n in range(13)]
    error = pickle.loads(pickle.dumps(Failure.of(ChecklistNeededError(suspects)))).as_error()
    assert error.suspects == tuple(suspects)
    assert [f"“c{n}”" in str(error) for n in range(13)] == [False] + [True] * 12
    assert "--ignore" in str(error)
    assert "--keep" in str(error)


@pytest.mark.parametrize(
    ("suggested", "model"),
    [
        (True, BOOSTER),
        (False, BOOSTER),
        (False, LogisticRegression(max_iter=500)),
        (False, RandomForestClassifier(50, random_state=0)),
    ],
)
def test_lending_club_is_plausible_once_the_checklist_is_accepted(public_file, suggested, model):
    table = read_path(public_file("lending_club_sample_2000.csv"))
    named = resolve_target(table, "loan_status", ["Charged Off"], ["Fully Paid"])
    target = suggest_target(table) if suggested else named
    roles = accepted(table, target)
    assert roles["recoveries"].leaks
    assert {"loan_amnt", "int_rate", "fico_range_low", "dti", "pub_rec"} < set(features(roles))
    assert roles["int_rate"].confirmed
    assert 0.6 < five_fold_auc(table, target, roles, model) < 0.78


def test_lending_club_is_plausible_even_with_its_names_hidden(public_file):
    frame = pd.read_csv(public_file("lending_club_sample_2000.csv"), dtype=str)
    frame.columns = [name if name == "loan_status" else f"x{n}" for n, name in enumerate(frame)]
    table = table_of(frame)
    target = resolve_target(table, "loan_status", ["Charged Off"], ["Fully Paid"])
    assert five_fold_auc(table, target, accepted(table, target)) < 0.78


@pytest.mark.parametrize("file", ["hmeq.csv", "HR_comma_sep.csv", "UCI_Credit_Card.csv"])
def test_nothing_is_ticked_in_honest_files(public_file, file):
    table = read_path(public_file(file))
    target = suggest_target(table)
    assert not ticked(checklist(table, target, suggest_roles(table, target)))
