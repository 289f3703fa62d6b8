"""The manual's Python, and every public name's examples, are run as they are printed."""

import doctest
import inspect
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import risklift
from tests.serving import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::risklift.RiskliftWarning")
PUBLIC = [getattr(risklift, name) for name in risklift.__all__]
OWN = [
    one
    for one in PUBLIC
    if one.__module__.startswith("risklift.api") and one.__name__ != "RiskliftWarning"
]
METHODS = [
    method
    for one in OWN
    if inspect.isclass(one)
    for name, method in inspect.getmembers(one, inspect.isfunction)
    if not name.startswith("_")
]


@pytest.fixture(autouse=True)
def in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("public", OWN + METHODS, ids=lambda one: one.__qualname__)
def test_a_public_name_is_documented_and_its_examples_hold(public):
    text = inspect.getdoc(public)
    if inspect.isfunction(public):
        signature = inspect.signature(public)
        described = " ".join(re.findall(r"^([\w*, ]+)(?: : .*)?$", text, re.MULTILINE))
        assert set(signature.parameters) - {"self"} <= set(re.findall(r"\w+", described))
        assert ("Returns\n---" in text) == (signature.return_annotation is not None)
    names = {"risklift": risklift, "loans": pd.read_csv("sample_data/german_credit.csv")}
    examples = doctest.DocTestParser().get_doctest(text, names, public.__name__, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, bool(tried)) == (0, True)


def test_the_code_on_time_runs():
    page = (ROOT / "docs" / "time.md").read_text(encoding="utf-8")
    exec(*re.findall(r"```python\n(.*?)```", page, re.DOTALL), {})
    assert Path("forecast.xlsx").exists()


def test_the_manuals_code_runs():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    names = {}
    exec("\n".join(blocks), names)
    assert names["scores"].index.equals(names["applicants"].index)
    assert [name for name in risklift.__all__ if name not in page] == []
