"""The figures of an uplift run, and of a cell of a comparison."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...data.dataset import Labelled
from ...data.splits import Fold, sample_rows
from ...data.table import Table
from ...engine.experiment import Draws
from ...engine.folds import distinct_notes
from ...engine.result import common_fields
from ...evaluation.drift import Spread
from ...evaluation.intervals import Bootstrap, Estimate, share_of
from ...evaluation.qini import Ranking, deciles, mean_of, qini, qini_curve
from ...methods.uplift.nuisance import Nuisance
from .cell import UpliftCell
from .evidence import UpliftEvidence
from .fit import FinalFit, UpliftScores
from .overlap import overlap
from .summary import UpliftSummary
from .task import UpliftTask
from .verdict import judge

ROWS_FOR_SPREAD = 20_000


def uplift_summary(
    task: UpliftTask,
    table: Table,
    dataset: Labelled,
    final: FinalFit,
    evidence: UpliftEvidence,
    judged: dict[Fold, UpliftScores],
    judged_by: str,
    notes: list[str],
) -> UpliftSummary:
    """The task counts as randomised only if the data have not contradicted that."""
    model, nuisance, ranking = final.fitted.model, evidence.nuisance, evidence.ranking
    held_out, groups, by_risk = evidence.held_out, evidence.judged_groups, evidence.by_risk
    effects, raw_effects = held_out.doubly_robust_scores(), held_out.raw_scores()
    probabilities = np.vstack(
        [_joint(scores, nuisance.take(fold.test)) for fold, scores in judged.items()]
    )
    sample = dataset.features.take(sample_rows(len(dataset), ROWS_FOR_SPREAD))
    verdict = judge(held_out, ranking, groups, task.randomised)
    summary = UpliftSummary(
        **common_fields(table, dataset, model.plans),
        importances=final.explanation.importances(),
        explained_rows=len(final.explanation.frame),
        class_counts=dataset.strata.sizes().tolist(),
        held_out_rows=len(evidence.judged),
        split=judged_by,
        method=task.describe(),
        metrics={
            "effect": mean_of(nuisance.doubly_robust_scores(), dataset.groups),
            "raw_effect": nuisance.raw_difference(dataset.groups),
            "qini": qini(effects, ranking, groups),
            "unadjusted_qini": qini(raw_effects, ranking, groups),
            "qini_over_risk": qini(effects, ranking, groups, rival=by_risk),
        },
        notes=notes,
        score_spread=Spread.of(pd.Series(model.uplift(sample))),
        fidelity=final.fidelity,
        randomised=task.randomised,
        counts_after=final.fitted.counts_after,
        selection=final.fitted.selection,
        verdict=verdict,
        overlap=overlap(dataset.features, nuisance),
        curve=qini_curve(effects, ranking, groups),
        risk_curve=qini_curve(effects, by_risk, groups),
        unadjusted_curve=qini_curve(raw_effects, ranking, groups),
        deciles=deciles(effects, ranking, groups, held_out.treated),
        top_decile=ranking.top_tenth(probabilities),
        everyone=probabilities.mean(axis=0).tolist(),
    )
    if verdict.comparable:
        return summary
    # With a tiny arm or thin overlap, adjusted figures come with narrow intervals and are wrong.
    blank = dict.fromkeys(("effect", "qini", "qini_over_risk"), Estimate())
    return summary.but(metrics=summary.metrics | blank, curve=None, risk_curve=None, deciles=[])


def uplift_cell(
    task: UpliftTask,
    dataset: Labelled,
    judged: dict[Fold, UpliftScores],
    nuisance: Nuisance,
    comparable: bool,
    bootstrap: Bootstrap,
) -> tuple[UpliftCell, Draws]:
    """`nuisance` is of the folds' held-out rows, in order."""
    rows, fits = np.concatenate([fold.test for fold in judged]), list(judged.values())
    ranking, groups = Ranking.of(*(fit.uplift for fit in fits)), dataset.groups[rows]
    places = np.split(np.arange(len(rows)), np.cumsum([len(fit.uplift) for fit in fits])[:-1])
    joint = np.vstack(
        [_joint(fit, nuisance.take(at)) for fit, at in zip(fits, places, strict=True)]
    )
    effects = {"unadjusted_qini": nuisance.raw_scores()}
    if comparable:
        effects["qini"] = nuisance.doubly_robust_scores()
    metrics = {"qini": Estimate()} | {
        name: qini(one, ranking, groups) for name, one in effects.items()
    }
    if all(fit.joint is not None for fit in fits):
        right = joint.argmax(axis=1) == dataset.strata.labels[rows]
        metrics["accuracy"] = share_of(right.sum(), len(rows))
    curves = {name: qini_curve(one, ranking, groups) for name, one in effects.items()}
    cell = UpliftCell(
        task=task,
        metrics=metrics,
        curve=curves.get("qini"),
        unadjusted_curve=curves["unadjusted_qini"],
        top_decile=ranking.top_tenth(joint),
        selection=fits[0].selection,
        counts=dataset.strata.take(next(iter(judged)).train).sizes().tolist(),
        counts_after=fits[0].counts_after,
        notes=distinct_notes(text for fit in fits for text in fit.notes),
    )
    terms = {name: (one - one.mean()) * ranking.lead for name, one in effects.items()}
    return cell, {name: bootstrap.mean(one) for name, one in terms.items()}


def _joint(scores: UpliftScores, nuisance: Nuisance) -> Floats:
    if scores.joint is not None:
        return scores.joint
    treated, base = nuisance.propensity, nuisance.if_untreated
    helped = np.clip(base + scores.uplift, 0, 1)
    control = 1 - treated
    return np.column_stack(
        [control * (1 - base), control * base, treated * (1 - helped), treated * helped]
    )
