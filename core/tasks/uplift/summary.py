"""The figures of an uplift run."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...data.cases import Cases
from ...data.splits import Fold, sample_rows
from ...data.table import Table
from ...engine.recipe import UpliftTask
from ...engine.result import UpliftEvidence, UpliftSummary, common_fields
from ...evaluation.drift import Spread
from ...evaluation.intervals import Estimate
from ...evaluation.qini import deciles, mean_of, qini, qini_curve
from ...methods.uplift.nuisance import Nuisance
from .fit import FinalFit, UpliftScores
from .overlap import overlap
from .verdict import judge

ROWS_FOR_SPREAD = 20_000


def uplift_summary(
    task: UpliftTask,
    table: Table,
    cases: Cases,
    final: FinalFit,
    evidence: UpliftEvidence,
    judged: dict[Fold, UpliftScores],
    judged_by: str,
    notes: list[str],
) -> UpliftSummary:
    """The task counts as randomised only if the data have not contradicted that."""
    model, nuisance, ranking = final.fitted.model, evidence.nuisance, evidence.ranking
    held_out, groups, by_risk = evidence.held_out, evidence.judged_groups, evidence.by_risk
    effects, raw_effects = held_out.effects(), held_out.raw_effects()
    probabilities = np.vstack(
        [_four_class(scores, nuisance.take(fold.test)) for fold, scores in judged.items()]
    )
    sample = cases.frame.take(sample_rows(len(cases), ROWS_FOR_SPREAD))
    verdict = judge(held_out, ranking, groups, task.randomised)
    summary = UpliftSummary(
        **common_fields(table, cases, model.plans, final.explanation),
        held_out_rows=len(evidence.judged),
        split=judged_by,
        method=task.describe(),
        metrics={
            "effect": mean_of(nuisance.effects(), cases.groups),
            "raw_effect": nuisance.raw_difference(cases.groups),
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
        overlap=overlap(cases.frame, nuisance),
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


def _four_class(scores: UpliftScores, nuisance: Nuisance) -> Floats:
    if scores.probabilities is not None:
        return scores.probabilities
    treated, base = nuisance.propensity, nuisance.if_untreated
    helped = np.clip(base + scores.uplift, 0, 1)
    control = 1 - treated
    return np.column_stack(
        [control * (1 - base), control * base, treated * (1 - helped), treated * helped]
    )
