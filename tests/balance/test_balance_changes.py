import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from risklift.core.engine.run import run
from risklift.core.methods.balance.batches import Batch
from risklift.core.methods.balance.changes import FATES, MOST_POINTS, BalancePicture
from risklift.core.present.balance_table import balance_rows
from risklift.core.present.figures.balance import balance_picture
from risklift.core.tasks.risk.summary import RiskSummary
from tests.examples import loans, risk_recipe, table_of


def test_fates_count_copies_and_tell_classes_apart():
    X, y = np.array([[0.0], [0], [0], [4]]), np.array([0, 0, 1, 1])
    after = Batch(np.array([[4.0], [0], [0], [4], [2]]), np.array([1, 0, 1, 1, 1]))
    picture = BalancePicture.of(X, y, after, 0)
    assert [FATES[k] for k in picture.fates] == ["kept", "dropped", "kept", "kept", "made", "made"]
    assert picture.points.tolist() == [[-1, 0]] * 3 + [[3, 0], [3, 0], [1, 0]]
    names = [trace.name for trace in balance_picture(picture, ["<b>", "bad"]).data]
    assert names == ["&lt;b&gt;: dropped", "&lt;b&gt;: kept", "bad: made", "bad: kept"]


def test_many_rows_are_sampled_in_proportion():
    X, y = np.random.default_rng(0).normal(size=(9000, 4)), np.arange(9000) % 2
    picture = BalancePicture.of(X, y, Batch(X[:3000], y[:3000]), 0)
    assert (len(picture.points), picture.rows) == (MOST_POINTS, 9000)
    assert picture.fates.mean() == pytest.approx(2 / 3, abs=0.04)


@pytest.mark.parametrize("sampler", ["smote", "undersample", "weights"])
def test_counts_and_picture_describe_the_first_fold(sampler):
    result = run(risk_recipe(sampler=sampler), table_of(loans(300)))
    counts, evidence = result.summary.balance, result.evidence
    assert counts.test == np.bincount(evidence.labels[evidence.folds[0].test]).tolist()
    assert np.add(counts.before, counts.test).tolist() == result.summary.class_counts
    many, few = counts.before
    after, fates = {
        "smote": ([many, many], [many + few, 0, many - few]),
        "undersample": ([few, few], [2 * few, many - few, 0]),
        "weights": ([many, few], [many + few, 0, 0]),
    }[sampler]
    assert counts.after == after
    assert np.bincount(evidence.balance.fates, minlength=3).tolist() == fates
    assert ("Weight" in balance_rows(counts, ["a", "b"])[0]) == (sampler == "weights")
    assert RiskSummary.model_validate_json(result.summary.model_dump_json()).balance == counts


def test_the_page_shows_balancing_only_if_a_sampler_ran():
    def page(result):
        from risklift.pages.widgets.balance import show_balance

        show_balance(result)

    for sampler, shown in [("smote", 1), ("none", 0)]:
        result = run(risk_recipe(sampler=sampler), table_of(loans(200)))
        app = AppTest.from_function(page, args=(result,), default_timeout=60).run()
        assert not app.exception
        assert len(app.dataframe) == len(app.get("plotly_chart")) == shown
