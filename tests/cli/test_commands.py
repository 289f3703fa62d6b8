import io
import json

import pandas as pd
import pytest

from risklift.cli import main
from tests.examples import loans, staff


@pytest.fixture
def risklift(capsys, tmp_path, monkeypatch):
    """Runs a command in a folder that holds loans.csv and staff.csv, and gives its JSON."""
    monkeypatch.chdir(tmp_path)
    loans().to_csv("loans.csv", index=False)
    staff()[0].to_csv("staff.csv", index=False)

    def call(line, status=0):
        try:
            found = main([*line.split(), "--json"])
        except SystemExit as stop:
            found = stop.code
        out, error = capsys.readouterr()
        assert found == status, error
        assert not (status and out)
        return error if status else json.loads(out)

    return call


def test_inspect(risklift):
    answer, income = risklift("inspect loans.csv"), loans()["income"]
    assert answer["rows"] == 600
    assert [column["kind"] for column in answer["columns"][:4]] == [
        "id",
        "number",
        "number",
        "category",
    ]
    assert answer["columns"][2] == {
        "name": "income",
        "kind": "number",
        "missing": income.isna().sum(),
        "distinct": income.nunique(),
        "mean": pytest.approx(income.mean()),
    }


def test_train_rerun_and_score(risklift):
    trained = risklift(
        "train loans.csv --target BAD --event 1 --model logistic --ignore noise "
        "--out m --save-recipe r"
    )
    assert trained["features"] == ["debt", "income", "job"]
    assert set(trained["metrics"]["auc"]) == {"value", "low", "high"}
    assert risklift("run r loans.csv")["metrics"] == trained["metrics"]
    risklift("score m loans.csv --out first.csv")
    scored = pd.read_csv("first.csv", dtype=str)
    assert scored.iloc[:, :6].equals(pd.read_csv("loans.csv", dtype=str))

    # The same rows as a colleague would save them get the same scores.
    other = loans().drop(columns="bad").iloc[:, ::-1].rename(columns=str.upper).assign(risk="=1+1")
    other["JOB"] = other["JOB"].str.title()
    other.to_csv("other.csv", sep=";", decimal=",", index=False, encoding="utf-16")
    risklift("score m other.csv --out second.csv")
    again = pd.read_csv("second.csv", dtype=str)
    assert again["risk"].equals(scored["risk"])
    assert set(again["risk (input)"]) == {"'=1+1"}

    other.drop(columns="DEBT").to_csv("short.csv", index=False)
    assert "lacks “debt”" in risklift("score m short.csv --out third.csv", 2)


def test_uplift_and_scoring_a_file_with_no_outcome(risklift):
    answer = risklift(
        "uplift staff.csv --outcome stayed --good 1 --treatment coached --treated 1 --out m"
    )
    assert answer["verdict"] == "supported"
    assert answer["metrics"]["qini"]["low"] > 0
    assert answer["metrics"]["effect"]["low"] < 0 < answer["metrics"]["effect"]["high"]
    new, truth = staff(500, seed=1)
    new.drop(columns=["coached", "stayed"]).to_csv("new.csv", index=False)
    risklift("score m new.csv --out scores.csv")
    assert pd.read_csv("scores.csv")["uplift"].corr(pd.Series(truth)) > 0.7


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("inspect absent.csv", "absent.csv"),
        ("inspect empty.csv", "empty"),
        ("train loans.csv --target bda", "“bda”"),
        ("train loans.csv --target bad --event 7", "no value “7”"),
        ("train loans.csv --target debt", "continuous"),
        ("train loans.csv --target job --event nurse", "--non-event"),
        ("train loans.csv --target bad --model oracle", "oracle"),
        ("train loans.csv --target bad --seed -1", "seed"),
        ("train loans.csv --target bad --out loans.csv", "replace an input"),
        ("train loans.csv --target bad --out nowhere/m", "does not exist"),
        ("uplift staff.csv --outcome pay --good 1 --treatment coached --treated 1", "“pay”"),
        ("score loans.csv staff.csv --out x.csv", "not a Risklift model"),
    ],
)
def test_a_mistake_gets_one_sentence(risklift, tmp_path, line, cause):
    (tmp_path / "empty.csv").touch()
    error = risklift(line, status=2)
    assert cause in error
    assert error.count("\n") == 1


def test_treated_by_a_threshold(risklift):
    answer = risklift("uplift staff.csv --outcome stayed --good 1 --treatment pay --treated >=0")
    # Staying rises by 0.2·tanh(pay), whose mean over either half of a normal is ±0.11.
    assert answer["metrics"]["effect"]["low"] < 0.22 < answer["metrics"]["effect"]["high"]


def test_a_console_without_a_columns_letters_still_gets_its_answer(tmp_path, monkeypatch):
    loans().rename(columns={"job": "zawód"}).to_csv(tmp_path / "loans.csv", index=False)
    monkeypatch.setattr("sys.stdout", console := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["inspect", str(tmp_path / "loans.csv")]) == 0
    console.seek(0)
    assert r"zaw\xf3d" in console.read()


def test_an_ambiguous_file_names_the_flag_that_settles_it(risklift):
    loans().assign(start=["03/04/2021", "05/06/2021"] * 300).to_csv("dated.csv", index=False)
    assert "(--day-first or --month-first)." in risklift("inspect dated.csv", 2)
    assert risklift("inspect dated.csv --month-first")["columns"][-1]["kind"] == "date"
