"""A risk model, judged on held-out rows and then fitted on all of them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..balance.changes import BalanceCounts, BalancePicture
from ..base.arrays import Integers
from ..base.reporter import collecting_notes, progress
from ..data.cases import Cases
from ..data.splits import Fold, outer_folds, sample_rows
from ..data.table import Table
from ..data.target import BUCKET, label_rows
from ..evaluation.curves import class_curves
from ..evaluation.drift import Spread, spreads
from ..evaluation.intervals import finite
from ..evaluation.metrics import Predictions, baseline_figures
from ..evaluation.profit import risk_bands
from ..models.catalogue import MODELS
from ..models.surrogate import fit_surrogate
from .decisions import with_decisions
from .held_out import FoldScores, distinct_notes, fold_seed, pooled
from .model import RiskModel
from .plausibility import plausibility_notice
from .pool import gather, local_pool
from .recipe import Recipe, RiskTask
from .result import Explanation, RiskEvidence, RiskResult, RiskSummary
from .setup import cases_for, risk_labels
from .stage import Fitted, balance_of, fit, fit_stage, resample, score_fold, select
from .two_stage import bucket_summary, fit_first

# Exact SHAP values cost milliseconds a row, so a sample is explained: as many rows as take about
# two seconds, within these bounds.
EXPLAINING_STEPS = 10**9
EXPLAINED_ROWS = (100, 1_000)


@dataclass(frozen=True, eq=False)
class _Final:
    """What the fit on all rows gives."""

    model: RiskModel
    explanation: Explanation
    notes: list[str]
    fitted: Fitted


def run_risk(recipe: Recipe, task: RiskTask, table: Table) -> RiskResult:
    progress(0.02, "Preparing the rows")
    with collecting_notes() as notes:
        cases = cases_for(recipe, table, risk_labels(task, table), len(task.target.names))
        folds = outer_folds(cases, recipe.split, recipe.seed)
        truth = label_rows(table, task.first.target, BUCKET)[cases.rows] if task.first else None
    with local_pool(len(folds) + 1) as pool:
        fits = [pool.submit(_fit_all, cases, truth, task, fold_seed(recipe.seed, 0))]
        for number, fold in enumerate(folds, 1):
            seed = fold_seed(recipe.seed, number)
            fits.append(pool.submit(_fit_fold, cases, truth, fold, task, seed, number == 1))
        final, *outcomes = gather(fits, "Fitting models")
    progress(0.95, "Measuring on held-out rows")
    model, explanation = final.model, final.explanation
    scores, without, predicted, balances = map(list, zip(*outcomes, strict=True))
    counts, picture = balances[0] or (None, None)
    notes += distinct_notes([*final.notes, *(text for fold in scores for text in fold.notes)])
    summary = _summary(recipe, task, table, cases, scores, model, explanation, notes)
    summary = summary.but(
        learning=final.fitted.learning, clusters=final.fitted.clusters, balance=counts
    )
    if model.buckets:
        summary = summary.but(
            buckets=bucket_summary(cases, model.buckets, predicted, scores, without, recipe.seed)
        )
    checks = (final.fitted.checked_rows, final.fitted.checked)
    evidence = RiskEvidence(
        cases.rows, cases.labels, cases.groups, scores, *checks, explanation, picture
    )
    result = with_decisions(RiskResult(recipe, model, summary, evidence), table, task)
    notice = plausibility_notice(
        recipe, task, table, result.summary.metrics["auc"], summary.importances
    )
    return replace(result, summary=result.summary.but(notice=notice))


def _fit_fold(
    cases: Cases, truth: Integers | None, fold: Fold, task: RiskTask, seed: int, shown: bool
) -> tuple[
    FoldScores, FoldScores | None, Predictions | None, tuple[BalanceCounts, BalancePicture] | None
]:
    """The fold's scores and, with two stages, those without the bucket, and the buckets.

    Last comes what the sampler did, if one ran and this is the fold that is shown.
    """
    stage, first, without, balance = task.stage, None, None, None
    if task.first and truth is not None:
        first = fit_first(cases, truth, fold, task.first.without(stage.forced_out), seed)
        plain = fit_stage(cases.take(fold.train), stage, seed)
        without, cases = score_fold(cases, fold, plain), first.cases
    training = cases.take(fold.train)
    resampled = resample(training, select(training, stage, seed), stage, seed)
    if shown and stage.sampler.name != "none" and not MODELS[stage.model.name].skips_sampler:
        balance = balance_of(training, resampled, cases.labels[fold.test], seed)
    scores = score_fold(cases, fold, fit(resampled, stage, seed))
    return scores, without, first.held_out if first else None, balance


def _fit_all(cases: Cases, truth: Integers | None, task: RiskTask, seed: int) -> _Final:
    first = None
    if task.first and truth is not None:
        whole = Fold(np.arange(len(cases)), np.arange(0))
        first = fit_first(cases, truth, whole, task.first.without(task.stage.forced_out), seed)
    fitted = fit_stage(first.cases if first else cases, task.stage, seed)
    classifier, notes = fitted.classifier, [*fitted.notes, *(first.notes if first else [])]
    if not classifier.scorer.has_exact_shap:
        surrogate = fit_surrogate(
            classifier.scorer, classifier.preparation, first.cases if first else cases, seed
        )
        classifier, notes = replace(classifier, surrogate=surrogate), [*notes, surrogate.describe()]
    steps = max(classifier.explainer.explaining_steps(), 1)
    most = int(np.clip(EXPLAINING_STEPS // steps, *EXPLAINED_ROWS))
    model = RiskModel(classifier, None, first.buckets if first else None)
    sample = model.inputs(cases.frame.take(sample_rows(len(cases), most, seed)))
    explanation = Explanation(sample, classifier.contributions(sample))
    return _Final(model, explanation, notes, fitted)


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
    predictions = pooled(cases.labels, folds)
    two_classes = cases.class_count == 2
    baseline = baseline_figures(predictions.labels, cases.class_count)
    return RiskSummary(
        data_name=table.name,
        data_digest=table.digest,
        rows=len(cases),
        held_out_rows=len(predictions.labels),
        split=recipe.split.settled(len(cases)).describe(),
        method=task.stage.describe() + (" in two stages" if task.first else ""),
        features=[plan.name for plan in model.plans],
        notes=notes,
        classes=list(task.target.names),
        class_counts=cases.counts().tolist(),
        baseline={name: finite(value) for name, value in baseline.items()},
        spreads=spreads(cases.frame, model.plans),
        percentages=table.percentages,
        score_spread=Spread.of(pd.Series(predictions.probabilities[:, int(two_classes)])),
        bands=risk_bands(predictions.probabilities[:, 1], predictions.labels)
        if two_classes
        else [],
        curves=class_curves(predictions),
        importances=explanation.importances(),
        explained_rows=len(explanation.frame),
    )
