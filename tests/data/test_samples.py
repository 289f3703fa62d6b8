import numpy as np
import pytest

from core.data.roles import suggest_roles
from core.data.samples import FOLDER, SAMPLES
from core.data.target import OUTCOME, label_rows
from core.data.target_choice import suggest_target, suggest_treatment, suggest_values
from sample_data.generate import GENERATORS, as_csv, loan_book, retention_with_truth


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_sample_is_ready_to_use_and_would_be_understood_if_uploaded(sample):
    table = sample.read()
    assert label_rows(table, sample.target).min() == 0
    assert sample.description.startswith(f"{len(table):,} ")
    assert suggest_target(table) == sample.target
    assert suggest_treatment(table, sample.target.column) == sample.treatment
    if sample.outcome:
        assert suggest_values(table, sample.outcome.column, OUTCOME) == sample.outcome
    roles = suggest_roles(table, sample.target, sample.treatment)
    assert [name for name, role in roles.items() if role.role == "ignored"] == []


def test_samples_are_listed_credited_and_small():
    files = list(FOLDER.glob("*.csv"))
    readme = (FOLDER / "README.md").read_text(encoding="utf-8")
    assert {file.name for file in files} == {sample.file for sample in SAMPLES}
    assert all(file.name in readme for file in files)
    assert {sample.file for sample in SAMPLES if sample.synthetic} == set(GENERATORS)
    assert sum(file.stat().st_size for file in files) < 4_000_000


@pytest.mark.parametrize("file", GENERATORS)
def test_the_generator_reproduces_the_file(file):
    assert as_csv(GENERATORS[file]()).splitlines() == (FOLDER / file).read_bytes().splitlines()


def test_the_loan_book_keeps_its_shape_at_other_sizes():
    book = loan_book(rows=20_000, seed=5)
    categories = book.drop(columns=["loan_id", "over_90_days_late"]).select_dtypes(exclude="number")
    assert book.shape == (20_000, 22)
    assert categories.shape[1] == 15
    assert book["province"].nunique() == 63
    assert (book["over_90_days_late"] == "Yes").mean() == pytest.approx(0.13, abs=0.01)


def test_the_stated_true_effect_is_what_the_trial_shows():
    staff, effect = retention_with_truth(rows=60_000, seed=5)
    stayed, coached = staff["outcome"] == "Stayed", staff["coaching"] == "Yes"
    assert np.mean(effect < 0) > 0.1
    for group in (effect < 0, effect >= 0):
        seen = stayed[group & coached].mean() - stayed[group & ~coached].mean()
        assert seen == pytest.approx(effect[group].mean(), abs=0.02)
