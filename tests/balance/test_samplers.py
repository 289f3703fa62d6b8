import numpy as np
import pytest
from imblearn.over_sampling import SMOTE

from risklift.core.base.errors import UserError
from risklift.core.base.reporter import collecting_notes
from risklift.core.data.preparation import Binning, Preparation
from risklift.core.data.reading.read import read_path
from risklift.core.data.splits import Fold
from risklift.core.engine.fitting import resample, select
from risklift.core.engine.recipe import with_roles
from risklift.core.engine.run import experiment_on
from risklift.core.methods.balance.batches import make_batches
from risklift.core.methods.balance.catalogue import SAMPLERS
from tests.examples import loans, pipeline, risk_recipe, table_of

SMOTES = ["smote", "kmeans-smote"]


def resampled(X, y, name="kmeans-smote", seed=0, preparation=None, **options):
    with collecting_notes() as notes:
        X, y = SAMPLERS.build(name, options, seed, preparation=preparation).fit_resample(X, y)
    return X, y, " ".join(notes)


def scattered(*counts, seed=0):
    y = np.repeat(np.arange(len(counts)), counts)
    return np.random.default_rng(seed).normal(size=(len(y), 4)).astype(np.float32), y


def loan_cases(rows):
    table = table_of(loans(rows))
    recipe = with_roles(risk_recipe(), table)
    return experiment_on(recipe, table).dataset


@pytest.mark.parametrize("name", [*SMOTES, "oversample"])
@pytest.mark.parametrize("seed", range(8))
def test_any_classes_reach_exactly_full_balance_and_keep_their_real_rows(name, seed):
    counts = np.random.default_rng(seed).integers(2, 150, 2 + seed % 3)
    X, y = scattered(*counts, seed=seed)
    rows, new_y, _ = resampled(X, y + 2, name, seed)
    assert np.bincount(new_y - 2).tolist() == [counts.max()] * len(counts)
    assert (rows[: len(X)] == X).all()
    assert (resampled(X, y + 2, name, seed)[0] == rows).all()


@pytest.mark.parametrize(
    ("options", "counts"),
    [({"ratio": 0.5}, [200, 100]), ({"ratio": 0.05}, [200, 30]), ({"sizes": "150, 77"}, [150, 77])],
)
def test_ratio_and_sizes(options, counts):
    assert np.bincount(resampled(*scattered(200, 30), **options)[1]).tolist() == counts


@pytest.mark.parametrize("sizes", ["5", "1,000, 20", "a, b", "0, 9", "-1, 9", "9, 99999999999"])
def test_wrong_sizes_are_refused(sizes):
    with pytest.raises(UserError, match="class sizes"):
        resampled(*scattered(20, 9), sizes=sizes)


def test_scattered_events_relax_the_rule_and_clustered_ones_do_not():
    X, y = scattered(184, 16)
    assert "relaxed" in resampled(X, y)[2]
    X[y == 1] = X[y == 1] / 10 + 20
    X[-1] = 0  # a stray event among the others, which must breed no new rows
    rows, _, notes = resampled(X, y)
    assert not notes
    assert rows[200:].min() > 19


@pytest.mark.parametrize("name", SMOTES)
def test_identical_events_give_exactly_the_rows_asked_for(name):
    X, y = scattered(97, 4)
    X[y == 1] = 3
    rows, new_y, _ = resampled(X, y, name)
    assert rows[new_y == 1].tolist() == [[3] * 4] * 97


@pytest.mark.parametrize("name", SMOTES)
def test_few_events_use_fewer_neighbours_and_one_is_refused(name):
    assert "4 neighbours instead of 5" in resampled(*scattered(100, 5), name)[2]
    with pytest.raises(UserError, match="only one row"):
        resampled(*scattered(100, 1), name)


@pytest.mark.parametrize("name", SMOTES)
@pytest.mark.parametrize("bins", ["none", "quantile"])
def test_categories_bins_and_blanks_stay_real(name, bins):
    frame = loans(120).assign(owner=["yes", "no", "no"] * 40)
    columns = frame[["income", "job", "owner", "noise"]]
    preparation = Preparation.learn(columns, Binning(kind=bins))
    X = preparation.encode(columns)
    made = resampled(X, frame["bad"].to_numpy(), name, preparation=preparation, neighbours=20)[0]
    for block in preparation.blocks[1:3] if bins == "none" else preparation.blocks:
        assert set(map(tuple, made[:, block])) == set(map(tuple, X[:, block]))
    if bins == "none":
        assert set(made[:, 1]) == {0, 1}
        assert not made[made[:, 1] == 1, 0].any()


def test_smote_makes_the_rows_that_the_library_makes():
    X, y = scattered(90, 20)
    assert (resampled(X, y, "smote", 3)[0] == SMOTE(random_state=3).fit_resample(X, y)[0]).all()


def test_oversampling_only_copies_rows_of_the_same_class():
    X, y = scattered(60, 9, 20)
    rows, new_y, _ = resampled(X, y, "oversample")
    assert set(map(tuple, np.c_[rows, new_y])) == set(map(tuple, np.c_[X, y]))


@pytest.mark.parametrize(
    ("options", "counts"),
    [({}, [30, 30, 30]), ({"ratio": 0.5}, [60, 30, 50]), ({"sizes": "70, 20, 50"}, [70, 20, 50])],
)
@pytest.mark.parametrize(("name", "rule"), [("undersample", {}), ("nearmiss", {"rule": "closest"})])
def test_undersampling_keeps_distinct_real_rows(name, rule, options, counts):
    X, y = scattered(200, 30, 50)
    rows, new_y, _ = resampled(X, y, name, **rule, **options)
    kept = set(map(tuple, np.c_[rows, new_y]))
    assert np.bincount(new_y).tolist() == counts
    assert len(kept) == sum(counts)
    assert kept <= set(map(tuple, np.c_[X, y]))


def test_nearmiss_keeps_the_closest_rows_and_adapts_to_a_tiny_class():
    X, y = np.array([[9.0], [2], [-7], [-3], [0], [1]]), np.array([0, 0, 0, 0, 1, 1])
    rows, _, notes = resampled(X, y, "nearmiss", rule="closest")
    assert rows[:, 0].tolist() == [2, -3, 0, 1]
    assert "2 of 3 neighbours" in notes


def test_a_nearmiss_shortfall_shows_both_counts():
    X, y = scattered(100, 20)
    X[y == 1] = 9  # all the events share the same three neighbours
    assert "asked for 20 / 20 rows per class and achieved 3 / 20" in resampled(X, y, "nearmiss")[2]


@pytest.mark.parametrize(("ratio", "totals"), [(1.0, [40, 40, 40]), (0.25, [80, 20, 20])])
def test_weights_even_out_the_classes_and_average_one(ratio, totals):
    X, y = scattered(96, 6, 18)
    weights = SAMPLERS.build("weights", {"ratio": ratio}, 0).fit_resample(X, y)[2]
    assert np.bincount(y, weights) == pytest.approx(totals)


def test_validation_rows_are_never_resampled():
    X, y = scattered(160, 40)
    fold = Fold(np.arange(0, 200, 2), np.arange(1, 200, 2))
    batches = make_batches(X, y, [fold], SAMPLERS.build("kmeans-smote", {}, 0))
    assert (batches.counts_before, batches.counts_after) == ([160, 40], [160, 160])
    assert np.bincount(batches.inner[0].y).tolist() == [80, 80]
    assert (batches.inner[0].validation[0] == X[1::2]).all()


def test_a_wrapper_runs_in_the_samplers_place_and_may_give_weights():
    class Weigher:
        def __init__(self, sampler):
            self.ratio = sampler.ratio

        def fit_resample(self, X, y):
            return X, y, self.ratio + y

    cases, chosen = loan_cases(200), pipeline(sampler="kmeans-smote")
    whole = resample(
        cases, select(cases, chosen, 0), chosen.sampler_in_use, 0, Weigher
    ).batches.whole
    assert (whole.weights == 1 + cases.outcome.labels).all()


@pytest.mark.parametrize(
    ("file", "outcome"),
    [
        ("HR_comma_sep.csv", "left"),
        ("WA_Fn-UseC_-HR-Employee-Attrition.csv", "Attrition"),
        ("turnover.csv", "event"),
    ],
)
def test_the_staff_files_are_always_balanced(public_file, file, outcome):
    frame = read_path(public_file(file)).frame
    y = frame[outcome].factorize()[0]
    preparation = Preparation.learn(frame.drop(columns=outcome))
    X = preparation.encode(frame)
    for seed in range(7):
        rows = np.random.default_rng(seed).random(len(y)) < 0.7
        counts = np.bincount(resampled(X[rows], y[rows], seed=seed, preparation=preparation)[1])
        assert counts.tolist() == [np.bincount(y[rows]).max()] * 2
