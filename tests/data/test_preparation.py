import numpy as np
import pandas as pd
import pytest
from scipy.stats.contingency import association

from risklift.core.base.errors import UserError
from risklift.core.base.reporter import collecting_notes
from risklift.core.data import associations, profiles
from risklift.core.data.dataset import Classes, gather_dataset
from risklift.core.data.groups import duplicate_groups, joined_by_id, joined_by_likeness
from risklift.core.data.preparation import Binning, Preparation
from risklift.core.data.splits import Split, inner_folds, outer_folds
from tests.examples import loans, table_of


def test_blanks_are_filled_and_marked():
    preparation = Preparation.learn(pd.DataFrame({"pay": [1, 2, 3, np.nan]}))
    assert preparation.encode(pd.DataFrame({"pay": [2, np.nan]})).tolist() == [[0, 0], [0, 1]]


def test_an_outlier_neither_flattens_the_rest_nor_dominates():
    frame = pd.DataFrame({"ratio": [*np.linspace(0, 1, 200), 1e9]})
    scaled = Preparation.learn(frame).encode(frame)[:, 0]
    assert scaled[:-1].std() > 0.5
    assert scaled[-1] < 50


def test_rare_and_unseen_levels_are_pooled_and_spelling_is_forgiven():
    preparation = Preparation.learn(pd.DataFrame({"job": ["a"] * 9 + ["b"] * 6 + ["c", None]}))
    encoded = preparation.encode(pd.DataFrame({"job": ["A ", "b", "c", "new", None]}))
    assert encoded.argmax(axis=1).tolist() == [0, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("kind", "sizes"), [("quantile", [25] * 4), ("equal-width", [50, 21, 15, 14])]
)
def test_bins(kind, sizes):
    frame = pd.DataFrame({"x": np.arange(100.0) ** 2})
    encoded = Preparation.learn(frame, Binning(kind=kind, count=4)).encode(frame)
    assert encoded.sum(axis=0).tolist() == sizes


def cases_of(frame, date=None):
    names = ["debt", "income", "job", "noise"]
    return gather_dataset(table_of(frame), names, Classes(frame["bad"].to_numpy(), 2), date)


@pytest.mark.parametrize("kind", ["k-fold", "hold-out"])
@pytest.mark.parametrize("seed", range(3))
def test_splits_are_stratified_and_keep_duplicates_together(kind, seed):
    frame = loans(400, seed)
    cases = cases_of(pd.concat([frame, frame.sample(300, replace=True, random_state=seed)]))
    assert len(set(cases.groups)) == 400
    for fold in outer_folds(cases, Split(kind=kind), seed):
        assert sorted([*fold.train, *fold.test]) == list(range(700))
        assert not set(cases.groups[fold.train]) & set(cases.groups[fold.test])
        assert cases.outcome.labels[fold.test].mean() == pytest.approx(
            cases.outcome.labels.mean(), abs=0.03
        )
        training = cases.take(fold.train)
        for inner in inner_folds(training, seed):
            assert not set(training.groups[inner.train]) & set(training.groups[inner.test])


def test_repeats_among_few_distinct_rows_are_natural():
    frame = pd.DataFrame(np.random.default_rng(0).integers(4, size=(900, 3)))
    with collecting_notes() as notes:
        assert len(set(duplicate_groups(frame))) == 900
    assert "natural" in notes[0]


def test_ids_and_duplicates_link_rows_but_blanks_and_fillers_do_not():
    ids = pd.Series(["a", "a", "b", "b", None, None, *["none"] * 20, *"cdefghijkl"], name="who")
    twins = np.array([0, 1, 1, *range(2, 35)])
    assert joined_by_id(twins, ids).tolist() == [0, 0, 0, 0, *range(1, 33)]


@pytest.mark.parametrize("seed", range(5))
def test_people_entered_twice_are_found_and_strangers_are_not(seed):
    random = np.random.default_rng(seed)
    people = pd.DataFrame(random.integers(6, size=(900, 9))).add_prefix("answer ")
    people["tenure"] = random.integers(1500, size=900) / 10  # strangers share these too
    assert len(set(joined_by_likeness(np.arange(900), people))) == 900
    again = people.head(100).assign(**{"answer 0": 9, "answer 1": 9})
    groups = joined_by_likeness(np.arange(1000), pd.concat([people, again], ignore_index=True))
    assert groups[:100].tolist() == groups[900:].tolist()
    assert len(set(groups)) > 885


def test_a_date_split_tests_on_later_rows_inside_and_out():
    days = pd.Timestamp("2020-01-13") + pd.to_timedelta(np.arange(600) % 50 * 7, unit="D")
    cases = cases_of(loans().assign(start=days), "start")
    (fold,) = outer_folds(cases, Split(kind="date", date_column="start"), 0)
    assert cases.dates[fold.train].max() < cases.dates[fold.test].min()
    training = cases.take(fold.train)
    (inner,) = inner_folds(training, 0)
    assert training.dates[inner.train].max() < training.dates[inner.test].min()


def test_a_class_of_one_repeated_row_is_refused():
    frame = loans(100).assign(bad=0)
    cases = cases_of(pd.concat([frame, *[loans(1, 5).assign(bad=1)] * 8]))
    with pytest.raises(UserError, match="too few distinct rows"):
        outer_folds(cases, Split(), 0)


def test_associations_agree_with_pandas_and_scipy():
    random = np.random.default_rng(0)
    x = random.normal(size=4000)
    frame = pd.DataFrame(
        {
            "x": x,
            "noise": random.normal(size=4000),
            "band": pd.cut(x + random.normal(size=4000), [-9, -1, 1, 9]).astype(str),
            "falling": np.exp(-x + random.normal(size=4000)),
            "sign": np.where(x > 0, "up", "down"),
        }
    ).astype({"band": "category", "sign": "category"})
    matrix = associations.associations(frame)
    assert matrix.at["x", "falling"] == pytest.approx(frame["x"].corr(frame["falling"], "spearman"))
    cramer = association(pd.crosstab(frame["band"], frame["sign"]))
    assert matrix.at["band", "sign"] == pytest.approx(cramer, abs=0.002)
    # The two halves of a uniform rank explain three quarters of its variance.
    assert matrix.at["x", "sign"] == pytest.approx(0.75**0.5, abs=0.002)
    assert associations.clustered_order(matrix).index("noise") in (0, 4)


def test_a_breakdown_counts_every_labelled_row_once():
    frame = loans()
    labels = np.where(np.arange(600) < 50, -1, frame["bad"])
    found = profiles.breakdown(table_of(frame), "income", labels, 2)
    used = frame[50:]
    assert found.counts.sum() == 550
    assert found.bands[-1] == "(blank)"
    assert found.counts[-1, 1] == used["bad"][used["income"].isna()].sum()
