"""An uplift model, judged on rows that it did not train on and then fitted on all of them."""

from concurrent.futures import Future

import numpy as np

from ...base.arrays import Floats
from ...base.reporter import collecting_notes, progress
from ...data.cases import Cases
from ...data.splits import THREE_FOLDS_ABOVE, Fold, k_folds, outer_folds
from ...data.table import Table
from ...engine.pool import gather, local_pool
from ...engine.recipe import Recipe, UpliftTask
from ...engine.result import UpliftEvidence, UpliftResult
from ...engine.setup import uplift_cases
from ...evaluation.qini import Ranking
from ...methods.uplift.classes import arm_and_outcome
from ...methods.uplift.nuisance import Nuisance
from ...methods.uplift.nuisance_models import fit_nuisance
from ..risk.held_out import distinct_notes, fold_seed
from .fit import fit_final, score_uplift_fold
from .summary import uplift_summary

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
            fitting = pool.submit(fit_final, cases, task, seed)
            folds = dict.fromkeys([*judged, *(fold for repeat in repeats for fold in repeat)])
            scoring = [
                pool.submit(score_uplift_fold, cases, fold, task, fold_seed(recipe.seed, number))
                for number, fold in enumerate(folds, 1)
            ]
            results = gather([*adjusting, fitting, *scoring], "Fitting models")
    progress(0.95, "Measuring on held-out rows")
    nuisance = _nuisance(cases, crossed, adjusting)
    final, *scored = results[len(crossed) :]
    scores = dict(zip(folds, scored, strict=True))
    evidence = UpliftEvidence(
        cases.rows,
        cases.groups,
        nuisance.as_randomised() if task.randomised else nuisance,
        np.array(
            [_in_order(repeat, [scores[fold].uplift for fold in repeat]) for repeat in repeats]
        ),
        np.concatenate([fold.test for fold in judged]),
        Ranking.of(*(scores[fold].uplift for fold in judged)),
        final.explanation,
    )
    notes += distinct_notes(text for one in (final.fitted, *scores.values()) for text in one.notes)
    judged_scores = {fold: scores[fold] for fold in judged}
    summary = uplift_summary(task, table, cases, final, evidence, judged_scores, judged_by, notes)
    return UpliftResult(recipe, final.fitted.model, summary, evidence)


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


def _nuisance(cases: Cases, folds: list[Fold], fits: "list[Future[Floats]]") -> Nuisance:
    estimates = _in_order(folds, [fit.result() for fit in fits])
    return Nuisance(*arm_and_outcome(cases.labels), *estimates.T)


def _in_order(folds: list[Fold], parts: list[Floats]) -> Floats:
    """The parts, one per fold, put back in the cases' order."""
    return np.concatenate(parts)[np.argsort(np.concatenate([f.test for f in folds]))]
