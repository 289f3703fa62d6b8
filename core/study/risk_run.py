"""A risk model, judged on held-out rows and then fitted on all of them."""

from dataclasses import replace

import numpy as np

from ..base.errors import quoted
from ..base.reporter import collecting_notes, progress
from ..data.cases import Cases
from ..data.splits import Fold, outer_folds, sample_rows
from ..data.table import Table
from ..data.target import label_rows
from ..evaluation.curves import curves
from ..evaluation.intervals import Bootstrap, finite
from ..evaluation.metrics import METRICS, baseline_figures, estimates, measure
from ..evaluation.thresholds import choose_threshold
from ..models.surrogate import fit_surrogate
from .held_out import FoldScores, distinct_notes, fold_seed, held_out_rows, pooled
from .hindsight import IMPLAUSIBLE_AUC, ChecklistNeededError, checklist
from .hindsight_names import recorded_afterwards
from .model import RiskModel
from .pool import gather, local_pool
from .recipe import Recipe, RiskTask
from .result import Explanation, RiskEvidence, RiskResult, RiskSummary
from .setup import cases_for
from .stage import fit_stage, score_fold

# Exact SHAP values cost milliseconds a row, so a sample is explained: as many rows as take about
# two seconds, within these bounds.
EXPLAINING_STEPS = 10**9
EXPLAINED_ROWS = (100, 1_000)


def run_risk(recipe: Recipe, task: RiskTask, table: Table) -> RiskResult:
    progress(0.02, "Preparing the rows")
    with collecting_notes() as notes:
        cases = cases_for(recipe, table, label_rows(table, task.target), len(task.target.names))
        folds = outer_folds(cases, recipe.split, recipe.seed)
    with local_pool(len(folds) + 1) as pool:
        fits = [pool.submit(_fit_all, cases, task, fold_seed(recipe.seed, 0))]
        fits += [
            pool.submit(_fit_fold, cases, fold, task, fold_seed(recipe.seed, number))
            for number, fold in enumerate(folds, 1)
        ]
        (model, explanation, model_notes), *scores = gather(fits, "Fitting models")
    progress(0.95, "Measuring on held-out rows")
    notes += distinct_notes([*model_notes, *(text for fold in scores for text in fold.notes)])
    summary = _summary(recipe, task, table, cases, scores, model, explanation, notes)
    summary = summary.but(notice=_plausibility_notice(recipe, task, table, summary))
    return RiskResult(recipe, model, summary, RiskEvidence.of(cases, scores, explanation))


def _fit_fold(cases: Cases, fold: Fold, task: RiskTask, seed: int) -> FoldScores:
    fitted = fit_stage(cases.take(fold.train), task.stage, seed)
    return score_fold(cases, fold, fitted, task.threshold)


def _fit_all(cases: Cases, task: RiskTask, seed: int) -> tuple[RiskModel, Explanation, list[str]]:
    fitted = fit_stage(cases, task.stage, seed)
    threshold = choose_threshold(task.threshold, fitted.checked, cases.labels[fitted.checked_rows])
    classifier, notes = fitted.classifier, fitted.notes
    if not classifier.scorer.has_exact_shap:
        surrogate = fit_surrogate(classifier.scorer, classifier.preparation, cases, seed)
        classifier, notes = replace(classifier, surrogate=surrogate), [*notes, surrogate.describe()]
    steps = max(classifier.explainer.explaining_steps(), 1)
    most = int(np.clip(EXPLAINING_STEPS // steps, *EXPLAINED_ROWS))
    sample = cases.frame[classifier.preparation.names].take(sample_rows(len(cases), most, seed))
    explanation = Explanation(sample, classifier.contributions(sample))
    return RiskModel(classifier, threshold), explanation, notes


def _summary(
    recipe: Recipe,
    task: RiskTask,
    table: Table,
    cases: Cases,
    folds: list[FoldScores],
    model: RiskModel,
    explanation: Explanation,
    notes: list[str],
) -> RiskSummary:
    predictions = pooled(cases, folds)
    draws = measure(predictions, Bootstrap(cases.groups[held_out_rows(folds)], recipe.seed))
    baseline = baseline_figures(predictions.labels, cases.class_count)
    names = model.classifier.preparation.names
    return RiskSummary(
        data_name=table.name,
        data_digest=table.digest,
        rows=len(cases),
        held_out_rows=len(predictions.labels),
        split=recipe.split.settled(len(cases)).describe(),
        method=task.stage.describe(),
        features=names,
        metrics=estimates(draws.overall),
        notes=notes,
        classes=list(task.target.names),
        class_counts=cases.counts().tolist(),
        training={
            name: finite(float(np.mean([fold.training_figures[name] for fold in folds])))
            for name in METRICS
        },
        baseline={name: finite(value) for name, value in baseline.items()},
        by_class=[estimates(one) for one in draws.by_class],
        curves=[
            curves(predictions.probabilities[:, label], (predictions.labels == label).astype(int))
            for label in predictions.judged_classes
        ],
        confusion=predictions.confusion().tolist(),
        importances=explanation.importances(),
        explained_rows=len(explanation.frame),
    )


def _plausibility_notice(
    recipe: Recipe, task: RiskTask, table: Table, summary: RiskSummary
) -> str | None:
    """A notice for an AUC that is too good to be true, or no result if more leaks are hiding."""
    auc = summary.metrics["auc"].value or 0
    strongest = max(summary.importances.values())
    behind = [name for name, weight in summary.importances.items() if weight >= strongest / 2]
    if auc < IMPLAUSIBLE_AUC:
        if late := [name for name in behind if recorded_afterwards(name)]:
            return (
                f"The model leans heavily on {quoted(late)}, which by name may be recorded after "
                "the outcome: if so, real results will be far worse than these."
            )
        return None
    if any(role.giveaway for role in recipe.roles.values()):
        progress(0.97, "Looking for columns recorded after the outcome")
        suspects = checklist(table, task.target, recipe.roles)
        if any(suspect.ticked for suspect in suspects):
            raise ChecklistNeededError(suspects)
    return (
        f"A held-out AUC of {auc:.3f} is higher than real outcomes usually allow. It rests mostly "
        f"on {quoted(behind[:5])}: check that each is known when you decide."
    )
