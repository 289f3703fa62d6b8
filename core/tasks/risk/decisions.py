"""Everything in a risk result that depends on where the line is drawn. No model is refitted."""

from dataclasses import replace

from ...data.names import is_geography
from ...data.profiles import banded, groupable
from ...data.table import Table
from ...engine.recipe import Recipe
from ...evaluation.fairness import Audit, audit
from ...evaluation.intervals import Bootstrap
from ...evaluation.metrics import estimates, measure
from ...evaluation.profit import Profit, profit
from ...evaluation.thresholds import ThresholdRule, amounts_of, choose_threshold
from .evidence import RiskEvidence
from .held_out import FoldScores, held_out_rows, pooled, training_figures, with_thresholds
from .result import RiskResult
from .task import RiskTask

NUMBER_GROUPS = 5


def with_decisions(result: RiskResult, table: Table, task: RiskTask) -> RiskResult:
    """The result as a run would have given it, had its task had this threshold and these audits."""
    evidence, recipe = result.evidence, result.recipe.but(task=task)
    assert evidence is not None
    folds = redrawn(evidence, table, task.threshold)
    predictions, bootstrap = pooled(evidence.labels, folds), _bootstrap(evidence, recipe.seed)
    draws = measure(predictions, bootstrap)
    evidence, two_classes = replace(evidence, folds=folds), predictions.class_count == 2
    summary = result.summary.but(
        metrics=estimates(draws.overall),
        by_class=[estimates(one) for one in draws.by_class],
        training=training_figures(evidence.labels, folds),
        confusion=predictions.confusion().tolist(),
        profit=profit_of(evidence, table, task.threshold, recipe.seed)
        if two_classes and task.threshold.kind == "money"
        else None,
        audits=[audit_of(evidence, table, name, folds) for name in audited(recipe, table)]
        if two_classes
        else [],
    )
    model = replace(result.model, threshold=final_threshold(evidence, table, task.threshold))
    return replace(result, recipe=recipe, model=model, summary=summary, evidence=evidence)


def redrawn(evidence: RiskEvidence, table: Table, rule: ThresholdRule) -> list[FoldScores]:
    return with_thresholds(
        evidence.folds, rule, evidence.labels, amounts_of(rule, table, evidence.rows)
    )


def final_threshold(evidence: RiskEvidence, table: Table, rule: ThresholdRule) -> float | None:
    rows = evidence.validation_rows
    amounts = amounts_of(rule, table, evidence.rows[rows])
    return choose_threshold(rule, evidence.validation_probabilities, evidence.labels[rows], amounts)


def profit_of(evidence: RiskEvidence, table: Table, rule: ThresholdRule, seed: int) -> Profit:
    predictions = pooled(evidence.labels, redrawn(evidence, table, rule))
    amounts = amounts_of(rule, table, evidence.rows[held_out_rows(evidence.folds)])
    return profit(predictions, rule.worth(predictions.labels, amounts), _bootstrap(evidence, seed))


def audit_of(evidence: RiskEvidence, table: Table, column: str, folds: list[FoldScores]) -> Audit:
    values = table.frame[column].take(evidence.rows[held_out_rows(folds)])
    return audit(column, *banded(values, NUMBER_GROUPS), pooled(evidence.labels, folds))


def audited(recipe: Recipe, table: Table) -> list[str]:
    """Audit-only columns, those the user added, and geography, which often stands in for them."""
    assert isinstance(recipe.task, RiskTask)
    asked = {
        *recipe.task.audited,
        *(name for name, role in recipe.roles.items() if role.role == "audit"),
    }
    columns = [name for name in groupable(table) if name != recipe.task.target.column]
    places = [name for name in columns if name not in asked and is_geography(name)]
    return [name for name in columns if name in asked] + sorted(
        places, key=lambda name: table.columns[name].distinct
    )


def _bootstrap(evidence: RiskEvidence, seed: int) -> Bootstrap:
    return Bootstrap(evidence.groups[held_out_rows(evidence.folds)], seed)
