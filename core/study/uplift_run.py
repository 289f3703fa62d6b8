"""An uplift model, judged on rows that it did not train on and then fitted on all of them."""

from concurrent.futures import Future
from dataclasses import replace

import numpy as np
import pandas as pd

from ..base.arrays import Floats
from ..base.errors import UserError
from ..base.reporter import collecting_notes, progress
from ..data.cases import Cases
from ..data.splits import THREE_FOLDS_ABOVE, Fold, inner_folds, k_folds, outer_folds, sample_rows
from ..data.table import Table
from ..data.target import MIN_CLASS_ROWS, OUTCOME, TREATMENT, label_rows
from ..evaluation.drift import Spread, spreads
from ..uplift.classes import CLASSES, MEANINGS, arm_and_outcome, four_classes
from ..uplift.drivers import explain_uplift
from ..uplift.nuisance import Nuisance
from ..uplift.nuisance_models import cross_fit, fit_nuisance
from ..uplift.overlap import overlap
from ..uplift.qini import Ranking, deciles, mean_of, qini, qini_curve
from ..uplift.verdict import judge
from .held_out import distinct_notes, fold_seed
from .pool import gather, local_pool
from .recipe import Recipe, UpliftTask
from .result import Explanation, UpliftEvidence, UpliftResult, UpliftSummary
from .setup import cases_for
from .uplift_fit import UpliftFit, UpliftScores, fit_uplift, score_uplift_fold

# Small tables are cross-fitted several times, since one shuffle's list is partly luck.
ROWS_TO_REPEAT = 12_000
MOST_REPEATS = 5


def run_uplift(recipe: Recipe, task: UpliftTask, table: Table) -> UpliftResult:
    progress(0.02, "Preparing the rows")
    with collecting_notes() as notes:
        cases = uplift_cases(recipe, task, table)
        repeats = _cross_fits(cases, recipe, task)
        crossed, (judged, judged_by) = repeats[0], judged_folds(cases, recipe, repeats[0])
        with local_pool(len(crossed)) as pool:
            seed = fold_seed(recipe.seed, 0)
            adjusting = [pool.submit(fit_nuisance, cases, fold, seed) for fold in crossed]
            if task.randomised:  # the fits rely on it, so they wait until it is checked
                believed = _nuisance(cases, crossed, adjusting).looks_randomised(cases.groups)
                task = task.but(randomised=believed)
            final = pool.submit(_fit_all, cases, task, seed)
            folds = dict.fromkeys([*judged, *(fold for repeat in repeats for fold in repeat)])
            scoring = [
                pool.submit(score_uplift_fold, cases, fold, task, fold_seed(recipe.seed, number))
                for number, fold in enumerate(folds, 1)
            ]
            results = gather([*adjusting, final, *scoring], "Fitting models")
        progress(0.95, "Measuring on held-out rows")
        nuisance, randomised = _nuisance(cases, crossed, adjusting), task.randomised
    fitted, explanation, fidelity = results[len(crossed)]
    scores = dict(zip(folds, results[len(crossed) + 1 :], strict=True))
    evidence = UpliftEvidence(
        cases.rows,
        cases.groups,
        nuisance.as_randomised() if randomised else nuisance,
        np.array(
            [_in_order(repeat, [scores[fold].uplift for fold in repeat]) for repeat in repeats]
        ),
        np.concatenate([fold.test for fold in judged]),
        Ranking.of(*(scores[fold].uplift for fold in judged)),
        explanation,
    )
    held_out, groups = evidence.nuisance.take(evidence.judged), cases.groups[evidence.judged]
    effects, ranking, by_risk = (
        held_out.effects(),
        evidence.ranking,
        Ranking.of(-held_out.if_untreated),
    )
    probabilities = np.vstack(
        [_four_class(scores[f], evidence.nuisance.take(f.test)) for f in judged]
    )
    summary = UpliftSummary(
        data_name=table.name,
        data_digest=table.digest,
        rows=len(cases),
        held_out_rows=len(evidence.judged),
        split=judged_by,
        method=task.describe(),
        features=fitted.model.preparation.names,
        metrics={
            "effect": mean_of(evidence.nuisance.effects(), cases.groups),
            "raw_effect": nuisance.raw_difference(cases.groups),
            "qini": qini(effects, ranking, groups),
            "unadjusted_qini": qini(held_out.raw_effects(), ranking, groups),
            "qini_over_risk": qini(effects, ranking, groups, rival=by_risk),
        },
        notes=notes
        + distinct_notes(text for one in (fitted, *scores.values()) for text in one.notes),
        importances=explanation.importances(),
        explained_rows=len(explanation.frame),
        spreads=spreads(cases.frame, fitted.model.plans),
        percentages=table.percentages,
        score_spread=Spread.of(
            pd.Series(fitted.model.uplift(cases.frame.take(sample_rows(len(cases), 20_000))))
        ),
        fidelity=fidelity,
        randomised=randomised,
        class_counts=cases.counts().tolist(),
        counts_after=fitted.counts_after,
        selection=fitted.selection,
        verdict=judge(held_out, ranking, groups, randomised),
        overlap=overlap(cases.frame, evidence.nuisance),
        curve=qini_curve(effects, ranking, groups),
        risk_curve=qini_curve(effects, by_risk, groups),
        unadjusted_curve=qini_curve(held_out.raw_effects(), ranking, groups),
        deciles=deciles(effects, ranking, groups, held_out.treated),
        top_decile=ranking.top_tenth(probabilities),
        everyone=probabilities.mean(axis=0).tolist(),
    )
    return UpliftResult(recipe, fitted.model, summary, evidence)


def uplift_cases(recipe: Recipe, task: UpliftTask, table: Table) -> Cases:
    good = label_rows(table, task.outcome, OUTCOME)
    treated = label_rows(table, task.treatment, TREATMENT)
    cases = cases_for(recipe, table, four_classes(treated, good), len(CLASSES))
    distinct = [
        len(np.unique(cases.groups[cases.labels == label])) for label in range(len(CLASSES))
    ]
    count, meaning = min(zip(distinct, MEANINGS, strict=True))
    if count < MIN_CLASS_ROWS:
        raise UserError(
            f"Uplift needs at least {MIN_CLASS_ROWS} distinct rows that are “{meaning}”, and the "
            f"file has {count}; add rows, or define the treatment differently."
        )
    return cases


def judged_folds(cases: Cases, recipe: Recipe, crossed: list[Fold]) -> tuple[list[Fold], str]:
    """Folds whose errors do not depend on each other, so that the interval holds its level.

    In ordinary cross-validation each fold trains the model that ranks the others, and a fluke
    in the table is then confirmed twice.
    """
    if recipe.split.kind in ("hold-out", "date"):
        return outer_folds(cases, recipe.split, recipe.seed), recipe.split.describe()
    tests = [fold.test for fold in crossed]
    earlier = [Fold(np.sort(np.concatenate(tests[:k])), tests[k]) for k in range(1, len(tests) - 1)]
    how = (
        f"the rows were dealt into {len(tests)} piles, and each was ranked by a model of "
        "those before it"
    )
    return [*earlier, crossed[-1]], how


def _cross_fits(cases: Cases, recipe: Recipe, task: UpliftTask) -> list[list[Fold]]:
    large = recipe.split.kind != "k-fold" and len(cases) > THREE_FOLDS_ABOVE
    count = 3 if large else recipe.split.folds
    repeats = min(ROWS_TO_REPEAT // len(cases), MOST_REPEATS if task.is_quick else 2)
    return [k_folds(cases, count, recipe.seed + repeat) for repeat in range(max(repeats, 1))]


def _fit_all(cases: Cases, task: UpliftTask, seed: int) -> tuple[UpliftFit, Explanation, float]:
    fitted = fit_uplift(cases, task, seed)
    controls = replace(cases, class_count=2).take(np.flatnonzero(cases.labels < 2))
    X = fitted.model.preparation.encode(controls.frame)
    untreated = cross_fit(X, controls.labels, inner_folds(controls, seed), seed).scorer
    model = replace(fitted.model, untreated=untreated)
    sample, contributions, fidelity = explain_uplift(
        model.preparation, model.effect, cases.frame, seed
    )
    return replace(fitted, model=model), Explanation(sample, contributions), fidelity


def _nuisance(cases: Cases, folds: list[Fold], fits: "list[Future[Floats]]") -> Nuisance:
    estimates = _in_order(folds, [fit.result() for fit in fits])
    return Nuisance(*arm_and_outcome(cases.labels), *estimates.T)


def _in_order(folds: list[Fold], parts: list[Floats]) -> Floats:
    """The parts, one per fold, put back in the cases' order."""
    return np.concatenate(parts)[np.argsort(np.concatenate([f.test for f in folds]))]


def _four_class(scores: UpliftScores, nuisance: Nuisance) -> Floats:
    if scores.probabilities is not None:
        return scores.probabilities
    treated, base = nuisance.propensity, nuisance.if_untreated
    helped = np.clip(base + scores.uplift, 0, 1)
    control = 1 - treated
    return np.column_stack(
        [control * (1 - base), control * base, treated * (1 - helped), treated * helped]
    )
