import numpy as np
import pytest

from risklift.core.data.roles import suggest_roles
from risklift.core.data.samples import FOLDER, SAMPLES
from risklift.core.data.target import OUTCOME, label_rows
from risklift.core.data.target_choice import suggest_target, suggest_treatment, suggest_values
from risklift.core.project.project import Project
from risklift.sample_data.bank import CONSTANTS, bank_extract
from risklift.sample_data.buckets import credit_buckets
from risklift.sample_data.firms import small_firms
from risklift.sample_data.generate import GENERATORS, as_csv
from risklift.sample_data.loans import loan_book
from risklift.sample_data.retention import retention_with_truth

UNDATED = [sample for sample in SAMPLES if not sample.timing]
DATED = [sample for sample in SAMPLES if sample.timing]


@pytest.mark.parametrize("sample", UNDATED, ids=lambda sample: sample.name)
def test_a_sample_is_ready_to_use_and_would_be_understood_if_uploaded(sample):
    table = sample.read()
    assert label_rows(table, sample.target).min() == 0
    assert sample.description.startswith(f"{len(table):,} ")
    assert suggest_values(table, sample.target.column) == sample.target
    assert suggest_treatment(table, sample.target.column) == sample.treatment
    if sample.treatment:
        outcome = sample.target.but(
            events=sample.target.non_events, non_events=sample.target.events
        )
        assert suggest_values(table, outcome.column, OUTCOME) == outcome
    roles = suggest_roles(table, sample.target, sample.treatment)
    ignored = [name for name, role in roles.items() if role.role == "ignored"]
    assert ignored == (list(CONSTANTS) if sample.name == "bank-extract" else [])


@pytest.mark.parametrize("sample", UNDATED, ids=lambda sample: sample.name)
def test_a_samples_target_would_be_found_if_uploaded(sample):
    assert suggest_target(sample.read()) == sample.target
    assert Project.suggested(sample.read()).risk.time.shape is None


@pytest.mark.parametrize("sample", DATED, ids=lambda sample: sample.name)
def test_a_dated_samples_columns_would_be_found_if_uploaded(sample):
    found = Project.suggested(sample.read())
    assert sample.description.startswith(f"{len(found.table):,} ")
    assert found.risk.target.column == sample.target.column
    assert set(sample.target.events) <= set(found.risk.target.events)
    assert found.risk.time.timing() == sample.timing.but(as_of=None)


def test_samples_are_listed_credited_and_small():
    files = list(FOLDER.glob("*.csv"))
    readme = (FOLDER / "README.md").read_text(encoding="utf-8")
    assert {file.name for file in files} == {sample.file for sample in SAMPLES}
    assert all(file.name in readme for file in files)
    assert {sample.file for sample in SAMPLES if "(synthetic)" in sample.title} == set(GENERATORS)
    assert sum(file.stat().st_size for file in files) < 500_000 * len(files)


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


def test_the_buckets_are_in_order_and_at_the_studys_shares():
    clients = credit_buckets(rows=24_533, seed=5)
    (sample,) = (sample for sample in SAMPLES if sample.bucket)
    by_bucket, order = clients.groupby(sample.bucket.column), list(sample.bucket.classes)
    assert clients.drop(columns=["client_id", "credit_limit", "repayment"]).shape == (24_533, 17)
    assert list(by_bucket.size()[order] / len(clients)) == pytest.approx(
        [0.014, 0.060, 0.289, 0.312, 0.164, 0.070, 0.045, 0.046], abs=0.001
    )
    assert by_bucket["monthly_income"].median()[order].is_monotonic_increasing
    assert set(label_rows(sample.read(), sample.bucket)) == set(range(8))


def test_the_bank_extract_has_40_constant_and_11_correlated_columns():
    extract = bank_extract(rows=20_000, seed=5)
    constant = extract.nunique() == 1
    correlations = extract.loc[:, ~constant].select_dtypes("number").corr().abs()
    assert extract.shape == (20_000, 66)
    assert constant.sum() == 40
    assert (np.triu(correlations, 1) > 0.9).any(axis=0).sum() == 11
    assert set(extract["quality_grade"]) == {1, 2, 3, 4, 5}


def test_the_firms_twelve_ratios_come_from_one_set_of_accounts():
    firms = small_firms(rows=20_000, seed=5)
    short_term = firms["short_term_liabilities_to_assets"]
    current = firms["working_capital_to_assets"] + short_term
    assert firms.select_dtypes("number").shape == (20_000, 12)
    assert (short_term <= firms["liabilities_to_assets"]).all()
    assert current.between(0, 1).all()
    np.testing.assert_allclose(firms["current_ratio"] * short_term, current, atol=0.02)
    assert 0.05 < (firms["bankrupt"] == "Yes").mean() < 0.12


def test_the_stated_true_effect_is_what_the_trial_shows():
    staff, effect = retention_with_truth(rows=60_000, seed=5)
    stayed, coached = staff["outcome"] == "Stayed", staff["coaching"] == "Yes"
    assert np.mean(effect < 0) > 0.1
    for group in (effect < 0, effect >= 0):
        seen = stayed[group & coached].mean() - stayed[group & ~coached].mean()
        assert seen == pytest.approx(effect[group].mean(), abs=0.02)
