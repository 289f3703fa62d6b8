import numpy as np
import pytest

import risklift
from risklift.core.base.errors import UserError
from risklift.core.base.reporter import Reporter, reporting
from risklift.core.data.buckets import parse_cuts, suggest_buckets
from risklift.core.data.dataset import Classes, gather_dataset
from risklift.core.data.splits import Fold, Split
from risklift.core.data.target import Target
from risklift.core.engine.compare import compare
from risklift.core.engine.grid import Grid
from risklift.core.engine.pipeline import Choice
from risklift.core.engine.recipe import Recipe
from risklift.core.engine.run import run
from risklift.core.methods.selection.trace import Trace
from risklift.core.store.model_file import model_bytes, open_model
from risklift.core.store.recipe_file import open_recipe, recipe_document, recipe_text
from risklift.core.tasks.risk import fit as steps
from risklift.core.tasks.risk.cell import RiskCell
from risklift.core.tasks.risk.task import FirstStage, RiskTask
from risklift.core.tasks.risk.two_stage import fit_first
from risklift.core.use.scoring.scores import scores
from tests.examples import BAD, loans, pipeline, risk_recipe, table_of


def choices(*names):
    return tuple(Choice(name=name) if isinstance(name, str) else name for name in names)


def test_a_cell_has_the_figures_of_its_own_run_and_shares_its_steps(monkeypatch):
    calls = []
    for name in ("select", "resample"):
        step = getattr(steps, name)
        monkeypatch.setattr(
            steps, name, lambda *a, name=name, step=step: calls.append(name) or step(*a)
        )
    grid = Grid(
        selectors=choices("forward"),
        samplers=choices("none", "kmeans-smote"),
        models=choices("logistic", "tree"),
    )
    found = compare(risk_recipe(grid=grid), table_of(loans()))
    assert (calls.count("select"), calls.count("resample")) == (5, 10)
    alone = run(risk_recipe("tree", selector="forward", sampler="kmeans-smote"), table_of(loans()))
    assert found.cells[-1].metrics == alone.summary.metrics


def test_ties_are_ties_and_a_failed_cell_stops_no_other():
    models = choices(
        "logistic",
        Choice(name="logistic", options={"penalty": 3.0}),
        Choice(name="tree", options={"depth": 1}),
    )
    broken = Choice(name="kmeans-smote", options={"sizes": "1, 2, 3"})
    news = []
    with reporting(Reporter(on_publish=lambda _, value: news.append(len(value.cells)))):
        found = compare(
            risk_recipe(grid=Grid(samplers=choices(broken, "none"), models=models)),
            table_of(loans(1500)),
        )
    assert news == [1, 2, 3, 4, 5, 6]
    assert [bool(cell.error) for cell in found.cells] == [True] * 3 + [False] * 3
    assert [cell.ties_for_the_lead("auc") for cell in found.ranked("auc")] == [True, True, False]
    assert found.ranked("brier")[-1].pipeline.model.name == "tree"


def test_a_fault_in_a_cell_is_logged_by_place_without_its_message(monkeypatch, caplog):
    def faulty_fit(*_):
        raise KeyError("a " + "private value")

    monkeypatch.setattr(steps, "fit", faulty_fit)
    risklift.compare(recipe_document(risk_recipe()), loans(200))
    assert "faulty_fit" in caplog.text
    assert "KeyError" in caplog.text
    assert "a private value" not in caplog.text


def test_stability_by_hand():
    cell = RiskCell(
        task=risk_recipe().task,
        traces=[Trace(kept=list(kept), dropped={}) for kept in ("ab", "ab", "bc")],
    )
    assert cell.stability == pytest.approx((1 + 1 / 3 + 1 / 3) / 3)
    assert cell.share_choosing("a") == pytest.approx(2 / 3)


def test_forced_columns():
    task = RiskTask(
        target=BAD,
        pipeline=pipeline(selector="forward", forced_in=("noise",), forced_out=("debt",)),
    )
    features = run(Recipe(task=task), table_of(loans())).summary.features
    assert "noise" in features
    assert "debt" not in features


def applicants(rows=1500, seed=0):
    """Only the middle limits are risky, which a linear model cannot see in the debt itself."""
    frame, random = loans(rows, seed), np.random.default_rng(seed)
    frame["limit"] = (
        frame["debt"] * 100 + np.random.default_rng(seed + 9).normal(0, 150, rows)
    ).round()
    frame["bad"] = (
        random.random(rows) < np.where(frame["limit"].between(3500, 4500), 0.6, 0.1)
    ).astype(int)
    return frame


def test_two_stages_help_where_the_bucket_holds_the_signal_and_score_without_it():
    first = FirstStage(target=parse_cuts("limit", "3500; 4500"))
    recipe = Recipe(
        task=RiskTask(target=BAD, pipeline=pipeline(), first=first), split=Split(kind="hold-out")
    )
    result = open_model(
        model_bytes(run(open_recipe(recipe_text(recipe).encode()), table_of(applicants())))
    )
    buckets = result.summary.buckets
    counts = np.array(buckets.confusion)
    assert buckets.accuracy.value == pytest.approx(np.trace(counts) / counts.sum())
    assert buckets.within_one.value == pytest.approx(
        1 - (counts[0, 2] + counts[2, 0]) / counts.sum()
    )
    assert buckets.auc_gain.low > 0.1
    assert "limit" not in result.summary.features
    new = applicants(300, seed=1)
    scored = scores(result, table_of(new.drop(columns=["limit", "bad"])))
    real = np.array(buckets.names)[np.digitize(new["limit"], [3500, 4500])]
    assert (scored["bucket"] == real).mean() > 0.8
    assert scored.groupby("bucket")["risk"].mean().idxmax() == "3500 to under 4500"


def test_a_forced_out_column_reaches_neither_stage():
    first = FirstStage(target=parse_cuts("limit", "3500; 4500"))
    task = RiskTask(target=BAD, pipeline=pipeline(forced_out=("debt",)), first=first)
    summary = run(Recipe(task=task, split=Split(kind="hold-out")), table_of(applicants())).summary
    assert sorted(summary.features) == ["income", "job", "noise"]
    # Debt alone sets the bucket, so the folds' models cannot beat a guess without it.
    assert summary.buckets.accuracy.low < summary.buckets.baseline_accuracy


def test_training_rows_get_their_bucket_out_of_fold():
    # A forest can learn random buckets by heart, so any leak would show as agreement.
    frame, truth = loans(), np.random.default_rng(5).integers(3, size=600)
    cases = gather_dataset(
        table_of(frame), ["debt", "noise"], Classes(frame["bad"].to_numpy(), 2), None
    )
    forest = Choice(name="forest", options={"split_rows": 2, "trees": 30})
    first = FirstStage(
        target=Target(column="b", classes=("0", "1", "2")), pipeline=pipeline(forest)
    )
    fitted = fit_first(cases, truth, Fold(np.arange(600), np.arange(0)), first, 0)
    in_sample = fitted.buckets.classifier.predictor.parts[0].raw(
        fitted.buckets.classifier.preparation.encode(cases.features)
    )
    assert (in_sample.argmax(axis=1) == truth).mean() > 0.9
    assert (fitted.dataset.features["predicted b"].cat.codes == truth).mean() < 0.4


def test_bucket_labels_are_ordered_by_their_amounts():
    order = ("under 5K", "5-10K", "10-20K", "70-100K", "over 100K", "1.5M")
    table = table_of(loans(60).assign(limit=sorted(order) * 10))
    assert suggest_buckets(table, "limit").classes == order
    with pytest.raises(UserError, match="plain numbers"):
        parse_cuts("limit", "5,000,10,000")
