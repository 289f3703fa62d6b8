"""An uplift model, judged on rows that it did not train on and then fitted on all of them."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..base.errors import UserError
from ..base.reporter import collecting_notes, note, progress
from ..data.cases import Cases
from ..data.splits import Fold, k_folds, outer_folds
from ..data.table import Table
from ..data.target import MIN_CLASS_ROWS, OUTCOME, TREATMENT, label_rows
from ..uplift.classes import CLASSES, MEANINGS, arm_and_outcome, four_classes
from ..uplift.effects import FourClass
from ..uplift.nuisance import Nuisance
from ..uplift.nuisance_models import fit_nuisance
from ..uplift.qini import Ranking, deciles, mean_of, qini, qini_curve
from ..uplift.verdict import judge
from .held_out import distinct_notes, fold_seed
from .model import UpliftModel
from .pool import gather, local_pool
from .recipe import Recipe, UpliftTask
from .result import UpliftEvidence, UpliftResult, UpliftSummary
from .setup import cases_for
from .stage import fit_stage


@dataclass(frozen=True, eq=False)
class _Scored:
    uplift: Floats
    probabilities: Floats
    notes: list[str]


def run_uplift(recipe: Recipe, task: UpliftTask, table: Table) -> UpliftResult:
    progress(0.02, "Preparing the rows")
    with collecting_notes() as notes:
        cases = uplift_cases(recipe, task, table)
        crossed = k_folds(cases, recipe.split.folds, recipe.seed)
        judged = _judged_folds(cases, recipe, crossed)
        with local_pool(len(crossed)) as pool:
            seeds = [fold_seed(recipe.seed, number) for number in range(len(crossed) + 1)]
            fits = [pool.submit(_fit, cases, task, seeds[0])]
            for step, folds in ((_score, crossed), (_score, judged)):
                fits += [
                    pool.submit(step, cases, f, task, s)
                    for f, s in zip(folds, seeds[1:], strict=False)
                ]
            fits += [
                pool.submit(fit_nuisance, cases, f, s)
                for f, s in zip(crossed, seeds[1:], strict=True)
            ]
            (model, model_notes), *rest = gather(fits, "Fitting models")
        scored, tested, fitted = (
            rest[: len(crossed)],
            rest[len(crossed) : -len(crossed)],
            rest[-len(crossed) :],
        )
    order = np.argsort(np.concatenate([fold.test for fold in crossed]))
    nuisance = Nuisance(*arm_and_outcome(cases.labels), *np.vstack(fitted)[order].T)
    if task.randomised:
        nuisance = nuisance.as_randomised()
    rows = np.concatenate([fold.test for fold in judged])
    held_out, groups = nuisance.take(rows), cases.groups[rows]
    ranking = Ranking.of(*(fold.uplift for fold in tested))
    effects, probabilities = held_out.effects(), np.vstack([f.probabilities for f in tested])
    summary = UpliftSummary(
        data_name=table.name,
        data_digest=table.digest,
        rows=len(cases),
        held_out_rows=len(rows),
        split="folds ranked by models trained on earlier folds only",
        method=f"LGWUM on {task.stage.describe()}",
        features=model.preparation.names,
        metrics={
            "qini": qini(effects, ranking, groups),
            "effect": mean_of(nuisance.effects(), cases.groups),
            "unadjusted_qini": qini(held_out.raw_effects(), ranking, groups),
        },
        notes=notes + distinct_notes(model_notes),
        class_counts=cases.counts().tolist(),
        verdict=judge(held_out, ranking, groups, task.randomised),
        curve=qini_curve(effects, ranking, groups),
        unadjusted_curve=qini_curve(held_out.raw_effects(), ranking, groups),
        deciles=deciles(effects, ranking, groups, held_out.treated),
        top_decile=np.average(probabilities, axis=0, weights=ranking.within(0.1)).tolist(),
        everyone=probabilities.mean(axis=0).tolist(),
    )
    uplift = np.concatenate([fold.uplift for fold in scored])[order]
    return UpliftResult(
        recipe,
        model,
        summary,
        UpliftEvidence(cases.rows, cases.groups, nuisance, uplift[None], rows, ranking),
    )


def uplift_cases(recipe: Recipe, task: UpliftTask, table: Table) -> Cases:
    good = label_rows(table, task.outcome, OUTCOME)
    treated = label_rows(table, task.treatment, TREATMENT)
    cases = cases_for(recipe, table, four_classes(treated, good), len(CLASSES))
    rarest = int(cases.counts().argmin())
    if (count := cases.counts()[rarest]) < MIN_CLASS_ROWS:
        raise UserError(
            f"Only {count} rows are “{MEANINGS[rarest]}”, and uplift needs at least "
            f"{MIN_CLASS_ROWS} of each kind; add rows, or define the treatment differently."
        )
    return cases


def _judged_folds(cases: Cases, recipe: Recipe, crossed: list[Fold]) -> list[Fold]:
    """Folds whose errors do not depend on each other, so that the interval holds its level.

    In ordinary cross-validation each fold trains the model that ranks the others, and a fluke
    in the table is then confirmed twice.
    """
    if recipe.split.kind in ("hold-out", "date"):
        return outer_folds(cases, recipe.split, recipe.seed)
    tests = [fold.test for fold in crossed]
    return [Fold(np.sort(np.concatenate(tests[:k])), tests[k]) for k in range(1, len(tests))]


def _fit(training: Cases, task: UpliftTask, seed: int) -> tuple[UpliftModel, list[str]]:
    fitted = fit_stage(training, task.stage, seed)
    classifier = fitted.classifier
    return UpliftModel(classifier.preparation, FourClass(classifier.scorer)), fitted.notes


def _score(cases: Cases, fold: Fold, task: UpliftTask, seed: int) -> _Scored:
    training, test = cases.take(fold.train), cases.frame.take(fold.test)
    if training.counts().min() < 3:
        note("A fold had too few training rows of one class, so its rows were left unranked.")
        shares = training.counts() / len(training)
        return _Scored(np.zeros(len(test)), np.tile(shares, (len(test), 1)), [])
    model, notes = _fit(training, task, seed)
    probabilities = model.effect.scorer.probabilities(model.preparation.encode(test))
    return _Scored(model.uplift(test), probabilities, notes)
