import numpy as np
import pandas as pd
import pytest
from imblearn.metrics import geometric_mean_score
from sklearn.metrics import log_loss, roc_auc_score
from streamlit.testing.v1 import AppTest

from risklift.core.base.reporter import Reporter, collecting_notes, reporting
from risklift.core.data.preparation import Binning, Preparation
from risklift.core.data.splits import Split
from risklift.core.engine.run import run
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.models.clusters import Cluster, FoundCluster
from risklift.core.methods.models.forms import to_probabilities
from risklift.core.methods.models.genetic import GeneticNetworkClassifier, _Rows, split_for_fitness
from risklift.core.methods.models.population import Population
from tests.examples import loans, risk_recipe, table_of


def ring(rows, seed):
    """Events lie far from the middle, which no line can show."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 6)).astype(np.float32)
    return X, (np.hypot(X[:, 0], X[:, 1]) + random.normal(0, 0.2, rows) > 2.1).astype(int)


def fitness(model):
    (lines,) = model.learning_.charts.values()
    return lines


@pytest.mark.parametrize("steps", [0, 10])
def test_the_search_beats_its_first_generation(steps):
    X, y = ring(2000, 0)
    as_in_a_run = {"preparation": Preparation.learn(pd.DataFrame(X))}
    first, last = (
        GeneticNetworkClassifier(generations=count, steps=steps).fit(X, y, **as_in_a_run)
        for count in (1, 25)
    )
    best, mean = fitness(last).values()
    assert best[0] == fitness(first)["Best"][0]
    assert best[-1] > best[0] + 0.03
    assert mean[-1] > mean[0] + 0.03
    new, truth = ring(4000, 1)
    before, after = (roc_auc_score(truth, fit.predict_proba(new)[:, 1]) for fit in (first, last))
    assert after > (0.95 if steps else before)


def test_each_generation_is_published_and_a_seed_repeats():
    news, (X, y) = [], ring(400, 0)
    with reporting(Reporter(on_publish=lambda *item: news.append(item))):
        model = GeneticNetworkClassifier(generations=3).fit(X, y)
    assert [(name, len(one.steps)) for name, one in news] == [("learning", n) for n in (1, 2, 3)]
    assert (
        news[-1][1]
        == model.learning_
        == GeneticNetworkClassifier(generations=3).fit(X, y).learning_
    )


def test_the_catalogue_has_the_estimators_defaults():
    assert MODELS.build("ga-ann", {}, 0).get_params() == GeneticNetworkClassifier().get_params()


@pytest.mark.parametrize("outputs", [1, 3])
def test_the_whole_populations_fitness_and_gradients_are_each_members_own(outputs):
    random = np.random.default_rng(0)
    X, y = random.normal(size=(60, 4)), np.arange(60) % max(outputs, 2)
    units, biases = random.normal(size=(3, 5, 5 + outputs)), random.normal(size=(3, outputs))
    members, weights = Population(units, biases, np.ones((3, 1))), random.dirichlet([1] * 60, 3)

    def probabilities(member):
        return to_probabilities(members.network(np.array([member])).raw(X))

    expected = [geometric_mean_score(y, probabilities(k).argmax(axis=1)) for k in range(3)]
    assert members.g_means(X, y) == pytest.approx(expected)
    before = log_loss(y, probabilities(1), sample_weight=weights[1])
    for values, gradients in zip((units, biases), members.gradients(X, y, weights), strict=True):
        nudge = 1e-7 * random.normal(size=values[1].shape)
        values[1] += nudge
        after = log_loss(y, probabilities(1), sample_weight=weights[1])
        values[1] -= nudge
        assert after - before == pytest.approx((gradients[1] * nudge).sum(), rel=1e-3)


def test_rows_beyond_a_cut_off_teach_nothing():
    X = np.append(np.linspace(-1, 1, 200), np.full(20, 5.0))[:, None]
    rows = _Rows(X, np.repeat([0, 1], [200, 20]), np.ones(220), clusters=1, seed=0)
    drawn, labels, weights = rows.draw(np.array([[0.5], [1.0]]), np.random.default_rng(0))
    assert ((weights[0] > 0) == ((np.abs(drawn[:, 0]) < 0.5) | (labels == 1))).all()
    assert (weights[1] > 0).all()
    assert weights @ labels == pytest.approx([0.5, 0.5])
    (found,) = rows.clusters_within(np.array([0.5]))
    assert (found.rows, found.kept, found.cut_off) == (200, 100, pytest.approx(0.5, abs=0.01))


def test_validation_rows_keep_their_balance_and_their_twins():
    X, y = (np.repeat(part, 2, axis=0) for part in ring(1000, 0))
    train, check = split_for_fitness(X, y, seed=0)
    assert not set(train // 2) & set(check // 2)
    assert len(check) == pytest.approx(400, abs=4)
    assert y[check].mean() == pytest.approx(y.mean(), abs=0.005)


def test_a_class_of_one_row_is_learnt_with_a_note():
    with collecting_notes() as notes:
        model = GeneticNetworkClassifier(generations=2).fit(
            np.arange(6.0)[:, None], ["a"] * 5 + ["b"]
        )
    assert model.predict([[0], [5]]).tolist() == ["a", "b"]
    assert "judged fitness on its training rows" in notes[0]


def test_a_centre_is_given_in_the_columns_own_units():
    frame = pd.DataFrame(
        {
            "pay": [52_000.0] * 9 + [np.nan] * 3 + list(range(10_000, 28_000, 1_000)),
            "job": ["nurse"] * 9 + ["clerk"] * 21,
            "since": pd.to_datetime(["2021-03-04"] * 12 + ["2015-01-01"] * 18),
        }
    )

    def centre(rows, binning=None):
        preparation = Preparation.learn(frame, binning)
        middle = preparation.encode(frame[:12]).mean(axis=0)
        return Cluster.of(FoundCluster(0, 2, rows, 5, 1, middle), preparation).centre

    assert centre(12) == {"pay": "52,000", "job": "nurse (75%)", "since": "2021-03-04"}
    assert centre(12, Binning(kind="equal-width", count=2))["pay"] == "over 27,000 (75%)"
    assert centre(9) == {}


def test_a_run_shows_its_clusters():
    def page(summary):
        from risklift.pages.widgets.clusters import show_clusters

        show_clusters(summary)

    summary = run(risk_recipe("ga-ann", split=Split(kind="hold-out")), table_of(loans())).summary
    assert sum(one.rows for one in summary.clusters) == pytest.approx(
        0.8 * summary.class_counts[0], abs=2
    )
    shown = AppTest.from_function(page, args=(summary,)).run(timeout=60).dataframe[0].value
    assert shown.shape == (5 + len(summary.features), 7)
    assert shown["Cluster 1"].tolist()[2] == f"{summary.clusters[0].kept:,}"
