"""Public files read right with no settings, checked against pandas told how to read each."""

import numpy as np
import pandas as pd
import pytest

from risklift.core.data.reading.read import read_path


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")  # from pandas
@pytest.mark.parametrize(
    ("name", "options", "ids"),
    [
        ("HR_comma_sep.csv", {}, []),
        ("WA_Fn-UseC_-HR-Employee-Attrition.csv", {}, ["EmployeeNumber"]),
        ("turnover.csv", {"encoding": "cp1252"}, []),
        ("hillstrom.csv", {}, []),
        ("german.data", {"sep": " ", "names": [f"Column {n}" for n in range(1, 22)]}, []),
        ("GermanCredit.xls", {"engine": "calamine"}, ["OBS#"]),
        ("5year.csv", {"na_values": "?"}, []),
        ("hmeq.csv", {}, []),
        ("UCI_Credit_Card.csv", {}, ["ID"]),
        ("taiwan_default_two_headers.csv", {"header": 1}, ["ID"]),
        ("thomas_loan_data.csv", {"sep": ";"}, []),
        ("lending_club_2007_2011_16col.csv", {}, []),
        ("lending_club_sample_2000.csv", {}, ["id", "url"]),
    ],
)
def test_public_files(public_file, name, options, ids):
    table = read_path(public_file(name))
    truth = (pd.read_excel if name.endswith(".xls") else pd.read_csv)(public_file(name), **options)
    assert (list(table.frame), len(table)) == (list(truth), len(truth))
    assert [column.name for column in table.columns.values() if column.kind == "id"] == ids
    for column in truth.select_dtypes("number"):
        if column not in ids and truth[column].nunique() > 1:
            np.testing.assert_allclose(table.frame[column], truth[column], rtol=1e-12)


def test_lending_club_spellings(public_file):
    first = read_path(public_file("lending_club_2007_2011_16col.csv"))
    assert set(first.frame["term"]) == {36, 60}
    kinds = [first.columns[name].kind for name in ("revol_util", "emp_length", "zip_code")]
    assert kinds == ["number", "category", "category"]
    sample = read_path(public_file("lending_club_sample_2000.csv"))
    assert [sample.columns[name].kind for name in ("issue_d", "emp_title")] == ["date", "text"]
