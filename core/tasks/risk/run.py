"""A risk model, judged on held-out rows and then fitted on all of them."""

from dataclasses import replace

import pandas as pd

from ...base.reporter import collecting_notes, progress
from ...data.cases import Cases
from ...data.splits import outer_folds
from ...data.table import Table
from ...data.target import BUCKET, label_rows
from ...engine.pool import gather, local_pool
from ...engine.recipe import Recipe, RiskTask
from ...engine.result import RiskEvidence, RiskResult, RiskSummary, common_fields
from ...engine.setup import cases_for, risk_labels
from ...evaluation.curves import class_curves
from ...evaluation.drift import Spread
from ...evaluation.intervals import finite
from ...evaluation.metrics import baseline_figures
from ...evaluation.profit import risk_bands
from .decisions import with_decisions
from .fit import FinalFit, FoldFit, fit_final, fit_fold
from .held_out import distinct_notes, fold_seed, pooled
from .plausibility import plausibility_notice
from .two_stage import bucket_summary


def run_risk(recipe: Recipe, task: RiskTask, table: Table) -> RiskResult:
    progress(0.02, "Preparing the rows")
    with collecting_notes() as notes:
        cases = cases_for(recipe, table, risk_labels(task, table), len(task.target.names))
        folds = outer_folds(cases, recipe.split, recipe.seed)
        truth = label_rows(table, task.first.target, BUCKET)[cases.rows] if task.first else None
    with local_pool(len(folds) + 1) as pool:
        fits = [pool.submit(fit_final, cases, truth, task, fold_seed(recipe.seed, 0))]
        for number, fold in enumerate(folds, 1):
            seed = fold_seed(recipe.seed, number)
            fits.append(pool.submit(fit_fold, cases, truth, fold, task, seed, number == 1))
        final, *fitted = gather(fits, "Fitting models")
    progress(0.95, "Measuring on held-out rows")
    summary = _summary(recipe, task, table, cases, final, fitted, notes)
    evidence = RiskEvidence(
        cases.rows,
        cases.labels,
        cases.groups,
        [fold.scores for fold in fitted],
        final.fitted.checked_rows,
        final.fitted.checked,
        final.explanation,
        fitted[0].picture,
    )
    result = with_decisions(RiskResult(recipe, final.model, summary, evidence), table, task)
    notice = plausibility_notice(
        recipe, task, table, result.summary.metrics["auc"], summary.importances
    )
    return replace(result, summary=result.summary.but(notice=notice))


def _summary(
    recipe: Recipe,
    task: RiskTask,
    table: Table,
    cases: Cases,
    final: FinalFit,
    folds: list[FoldFit],
    notes: list[str],
) -> RiskSummary:
    """All but what depends on the cut-off."""
    scores = [fold.scores for fold in folds]
    predictions, two_classes = pooled(cases.labels, scores), cases.class_count == 2
    risks = predictions.probabilities[:, int(two_classes)]
    baseline = baseline_figures(predictions.labels, cases.class_count)
    fitting_notes = [*final.notes, *(text for fold in scores for text in fold.notes)]
    buckets = None
    if final.model.buckets:
        predicted = [fold.buckets for fold in folds if fold.buckets]
        without = [fold.without_bucket for fold in folds if fold.without_bucket]
        buckets = bucket_summary(
            cases, final.model.buckets, predicted, scores, without, recipe.seed
        )
    return RiskSummary(
        **common_fields(table, cases, final.model.plans, final.explanation),
        held_out_rows=len(predictions.labels),
        split=recipe.split.settled(len(cases)).describe(),
        method=task.stage.describe() + (" in two stages" if task.first else ""),
        notes=notes + distinct_notes(fitting_notes),
        classes=list(task.target.names),
        baseline={name: finite(value) for name, value in baseline.items()},
        score_spread=Spread.of(pd.Series(risks)),
        bands=risk_bands(risks, predictions.labels) if two_classes else [],
        curves=class_curves(predictions),
        learning=final.fitted.learning,
        clusters=tuple(final.fitted.clusters),
        buckets=buckets,
        balance=folds[0].counts,
    )
