import json
import re

import pandas as pd
import pytest

from risklift.cli import main

# Each file's target and event, and an AUC a little under what libraries' defaults reach on it.
FILES = {
    "HR_comma_sep.csv": ("left", "1", 0.97),
    "WA_Fn-UseC_-HR-Employee-Attrition.csv": ("Attrition", "Yes", 0.81),
    "turnover.csv": ("event", "1", 0.63),  # with its repeated people kept together
    "hillstrom.csv": ("visit", "1", 0.63),
    "german.data": ("Column 21", "2", 0.78),
    "GermanCredit.xls": ("RESPONSE", "0", 0.78),
    "hmeq.csv": ("BAD", "1", 0.96),
    "UCI_Credit_Card.csv": ("default.payment.next.month", "1", 0.77),
    "taiwan_default_two_headers.csv": ("default payment next month", "1", 0.77),
    "thomas_loan_data.csv": ("BAD", "1", 0.6),
    "lending_club_2007_2011_16col.csv": ("loan_status", "Charged Off", 0.66),
    "5year.csv": ("class", "1", 0.94),
}


@pytest.mark.parametrize("name", FILES)
def test_a_public_file_trains_with_only_its_target_and_event(public_file, capsys, name):
    target, event, floor = FILES[name]
    assert (
        main(["train", str(public_file(name)), "--target", target, "--event", event, "--json"]) == 0
    )
    assert floor < json.loads(capsys.readouterr().out)["metrics"]["auc"]["value"] < 0.995


def test_turnovers_repeated_people_do_not_flatter_the_model(public_file, capsys, tmp_path):
    """Naming each person outright gives the honest figure; with them split up it is 0.75."""
    frame = pd.read_csv(public_file("turnover.csv"), encoding="cp1252")
    person = frame.groupby(["stag", "age", "gender", "industry", "profession"]).ngroup()
    frame.assign(person_id=person).to_csv(tmp_path / "named.csv", index=False)
    found = []
    for path in (public_file("turnover.csv"), tmp_path / "named.csv"):
        assert main(["train", str(path), "--target", "event", "--event", "1", "--json"]) == 0
        found.append(json.loads(capsys.readouterr().out)["metrics"]["auc"]["value"])
    assert found[0] == pytest.approx(found[1], abs=0.03)
    assert found[0] < 0.71


def test_lending_club_is_refused_until_its_suspects_are_ignored(public_file, capsys):
    line = ["train", str(public_file("lending_club_sample_2000.csv")), "--target", "loan_status"]
    line += ["--event", "Charged Off", "--non-event", "Fully Paid", "--json"]
    assert main(line) == 2
    suspects = re.findall(r"“(\w+)”", capsys.readouterr().err)
    assert "total_rec_prncp" in suspects
    assert main([*line, *(f"--ignore={name}" for name in suspects)]) == 0
    assert 0.6 < json.loads(capsys.readouterr().out)["metrics"]["auc"]["value"] < 0.78
