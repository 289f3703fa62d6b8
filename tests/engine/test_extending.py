"""A new task and a new uplift learner need only be registered."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest

from risklift.core.base.catalogue import Method, Option
from risklift.core.base.errors import UserError
from risklift.core.data.dataset import Amounts
from risklift.core.data.preparation import Preparation
from risklift.core.data.roles import ColumnRole, suggest_roles
from risklift.core.data.target import Target
from risklift.core.engine import registry
from risklift.core.engine.compare import compare
from risklift.core.engine.comparison import Cell
from risklift.core.engine.experiment import Experiment
from risklift.core.engine.fitting import fit_pipeline
from risklift.core.engine.folds import Step
from risklift.core.engine.grid import Grid
from risklift.core.engine.pipeline import Choice, Pipeline
from risklift.core.engine.recipe import Recipe, with_roles
from risklift.core.engine.result import Result, Summary, common_fields
from risklift.core.engine.run import experiment_on, run
from risklift.core.engine.task import Task
from risklift.core.evaluation.drift import Spread
from risklift.core.evaluation.intervals import Bootstrap, Estimate
from risklift.core.evaluation.metrics import Metric
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.models.forms import Linear
from risklift.core.methods.uplift.base import Effect
from risklift.core.methods.uplift.catalogue import UPLIFT_METHODS
from risklift.core.present.report import report
from risklift.core.store.model_file import model_bytes, open_model
from risklift.core.store.model_schema import FORMS, PREPARATION, SUMMARY
from risklift.core.store.recipe_file import open_recipe, recipe_text
from risklift.core.store.recipe_schema import PIPELINE
from risklift.core.store.schema import ARRAY, Record, TaskSchema
from risklift.core.tasks.uplift.schema import EFFECTS
from risklift.core.use.scoring.scores import scores
from tests.examples import loans, pipeline, risk_recipe, staff, table_of, uplift_recipe


class AmountTask(Task):
    kind: ClassVar = "amount"
    metrics: ClassVar = {"error": Metric("Mean error", "In the column's units.", True)}
    ranked_by: ClassVar = ("error",)
    column: str

    @property
    def answers(self):
        return (Target(column=self.column),)

    def suggested_roles(self, table):
        return suggest_roles(table, None) | {self.column: ColumnRole(role="target")}

    def definition(self):
        return f"It predicts “{self.column}”."


@dataclass(frozen=True)
class AmountModel:
    preparation: Preparation
    line: Linear
    holds_rows = False

    @property
    def plans(self):
        return self.preparation.plans

    def amounts(self, frame):
        return self.line.raw(self.preparation.encode(frame))[:, 0]


class AmountResult(Result):
    def predictions(self, frame, reasons="none"):
        return pd.DataFrame({"amount": self.model.amounts(frame)})


def ridge(penalty, random_state):
    def fitted(X, y):
        means = X.mean(axis=0)
        gram = (X - means).T @ (X - means) + penalty * np.eye(X.shape[1])
        slopes = np.linalg.solve(gram, (X - means).T @ y)[:, None]
        return Linear(slopes, y.mean() - means @ slopes, means)

    return fitted


def fitting(dataset, trial, _, model):
    training = dataset.take(trial.fold.train)
    preparation = Preparation.learn(training.features)
    learn = MODELS.build(model.name, model.options, trial.seed)
    return AmountModel(
        preparation, learn(preparation.encode(training.features), training.outcome.values)
    )


def errors(dataset, trial, model):
    test = dataset.take(trial.fold.test)
    return np.abs(model.amounts(test.features) - test.outcome.values)


class AmountExperiment(Experiment):
    def gather(self):
        return self.dataset_of(Amounts(self.table.frame[self.task.column].to_numpy()))

    def steps(self, task, comparing):
        return [Step(fitting, (task.pipeline.model,)), Step(errors)]

    def final_steps(self):
        return self.steps(self.task, False)[:1]

    def cell(self, task, fits, bootstrap):
        draws = bootstrap.mean(np.concatenate(fits))
        return Cell(task=task, metrics={"error": Estimate.from_draws(draws)}), {"error": draws}

    def result(self, final, fits, notes):
        rows = np.concatenate([fold.test for fold in fits])
        cell, _ = self.cell(self.task, list(fits.values()), Bootstrap(self.dataset.groups[rows]))
        summary = Summary(
            **common_fields(self.table, self.dataset, final.plans),
            held_out_rows=len(rows),
            split=self.describe_split(),
            method=self.task.describe(),
            metrics=cell.metrics,
            score_spread=Spread.of(pd.Series(final.amounts(self.dataset.features))),
            notes=notes,
        )
        return AmountResult(self.recipe, final, summary)


@dataclass(frozen=True, eq=False)
class TwoLines(Effect):
    gap: np.ndarray

    def uplift(self, X):
        return X @ self.gap[1:] + self.gap[0]


@dataclass
class TwoLinesLearner:
    random_state: int

    def learn(self, rows):
        assert [plan.kind for plan in rows.preparation.plans] == ["number", "number", "category"]
        assert rows.preparation.blocks[-1] == slice(2, 5)
        X, good = np.column_stack([np.ones(len(rows.X)), rows.X]), rows.dataset.outcome.labels
        arms = [rows.dataset.treated == arm for arm in (0, 1)]
        control, treated = (np.linalg.lstsq(X[arm], good[arm], 1e-6)[0] for arm in arms)
        return TwoLines(treated - control)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """The patches only undo the registering afterwards."""
    monkeypatch.setattr(registry, "_TASKS", dict(registry._TASKS))
    monkeypatch.setattr(EFFECTS, "records", dict(EFFECTS.records))
    for catalogue in (MODELS, UPLIFT_METHODS):
        monkeypatch.setattr(catalogue, "methods", catalogue.methods)

    penalty = Option("penalty", "Penalty", "", 1.0)
    MODELS.register(Method("ridge", "Ridge", "A line.", ridge, (penalty,), tasks=("amount",)))
    model = Record(AmountModel, preparation=PREPARATION, line=FORMS)
    schema = TaskSchema(
        Record(AmountTask, "column", pipeline=PIPELINE), model, SUMMARY, AmountResult
    )
    registry.register_task("amount", registry.Entry(AmountExperiment, schema))

    UPLIFT_METHODS.register(Method("two-lines", "Two lines", "One for each arm.", TwoLinesLearner))
    EFFECTS.register("two-lines", Record(TwoLines, gap=ARRAY))


def test_a_new_task_runs_compares_saves_and_reports():
    frame = loans()
    frame["loss"] = 3 * frame["debt"] + np.random.default_rng(1).normal(0, 5, len(frame))
    frame.loc[:9, "loss"] = np.nan
    table, task = table_of(frame), AmountTask(column="loss", pipeline=pipeline("ridge"))
    models = [Choice(name="ridge", options={"penalty": 1e6}), Choice(name="ridge")]
    recipe = open_recipe(recipe_text(Recipe(task=task, grid=Grid(models=models))).encode())

    result = run(recipe, table)
    error = result.metrics["error"]
    assert result.summary.rows == 590
    assert error.value == pytest.approx(5 * np.sqrt(2 / np.pi), rel=0.15)

    best, worst = compare(recipe, table).ranked()
    assert (best.task, best.metrics["error"]) == (task, error)
    assert not worst.ties_for_the_lead("error")

    opened = open_model(model_bytes(result))
    assert scores(opened, table).equals(scores(result, table))
    assert f"Mean error is {error.text()}" in report(opened)


def test_a_new_uplift_learner_runs_compares_saves_and_reports():
    frame, truth = staff(3000, effect=lambda skill: 0.2 * np.tanh(skill))
    table, recipe = table_of(frame), uplift_recipe("two-lines", "xgboost")
    result = run(recipe, table)
    assert result.summary.verdict.word == "supported"
    assert np.corrcoef(result.model.uplift(table.frame), truth)[0, 1] > 0.9

    grid = Grid(
        methods=[Choice(name="two-lines"), Choice(name="lgwum")], models=[Choice(name="tree")]
    )
    cells = compare(recipe.but(grid=grid), table).cells
    assert [cell.label for cell in cells] == ["Two lines", "LGWUM on Decision tree"]
    assert cells[0].metrics["unadjusted_qini"] == result.metrics["unadjusted_qini"]
    assert cells[0].metrics["qini"].value == pytest.approx(result.metrics["qini"].value, abs=0.002)

    opened = open_model(model_bytes(result))
    assert scores(opened, table).equals(scores(result, table))
    assert "Two lines. One for each arm." in report(opened)


def weighted_loans():
    """Every non-event counts three times."""
    table = table_of(loans(2000))
    dataset = experiment_on(with_roles(risk_recipe(), table), table).dataset
    return replace(dataset, weights=3.0 - 2 * dataset.outcome.labels)


@pytest.mark.parametrize("model", [one.name for one in MODELS if one.takes_weights])
def test_row_weights_reach_the_learner_and_its_calibration(model):
    dataset = weighted_loans()
    risks = fit_pipeline(dataset, pipeline(model), 0).classifier.probabilities(dataset.features)[
        :, 1
    ]
    rate = np.average(dataset.outcome.labels, weights=dataset.weights)
    assert np.average(risks, weights=dataset.weights) == pytest.approx(rate, abs=0.025)
    assert rate < dataset.outcome.labels.mean() - 0.15


@pytest.mark.parametrize(
    "chosen", [pipeline("scorecard"), pipeline(sampler="smote"), pipeline(selector="lasso")]
)
def test_a_method_that_cannot_take_weights_says_so(chosen: Pipeline):
    with pytest.raises(UserError, match="cannot take row weights"):
        fit_pipeline(weighted_loans(), chosen, 0)
