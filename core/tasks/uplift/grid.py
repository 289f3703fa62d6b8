"""The turnover study's grid: five classifiers, each plain, filtered, and filtered and resampled."""

from concurrent.futures import Future
from typing import Any

from ...base.arrays import Integers
from ...base.errors import UserError
from ...base.reporter import collecting_notes, note, progress, publish
from ...data.cases import Cases
from ...data.splits import Split, outer_folds
from ...data.table import Table
from ...engine.pool import local_pool
from ...engine.recipe import Choice, Recipe, Stage, UpliftTask
from ...engine.setup import uplift_cases, with_roles
from ...engine.stage import Resampled, Selected, resample
from ...evaluation.intervals import share_of
from ...evaluation.qini import Ranking, qini, qini_curve
from ...methods.models.catalogue import MODELS
from ...methods.uplift.classes import arm_and_outcome
from ...methods.uplift.column_tests import Selection
from ...methods.uplift.nuisance import Nuisance
from ...methods.uplift.nuisance_models import fit_nuisance
from ...methods.uplift.per_arm import PerArm
from ..risk.held_out import distinct_notes, fold_seed
from .fit import UpliftScores, fit_lgwum, scores_of, select_for_uplift
from .grid_result import UpliftCell, UpliftGrid, study_stage
from .verdict import judge

CLASSIFIERS = ("logistic", "xgboost", "forest", "svm", "balanced-forest")
Selecting = tuple[Selected, Selection | None]


def run_uplift_grid(recipe: Recipe, table: Table) -> UpliftGrid:
    """On one 70:30 split, with one sweep. The recipe's filter and sampler options are kept."""
    recipe = with_roles(recipe, table)
    task, seed = recipe.task, fold_seed(recipe.seed, 1)
    assert isinstance(task, UpliftTask)
    progress(0.02, "Ranking and sweeping the columns")
    with collecting_notes() as notes, local_pool(len(CLASSIFIERS)) as pool:
        cases = uplift_cases(recipe, task, table)
        (fold,) = outer_folds(cases, Split(kind="hold-out"), recipe.seed)
        training, test = cases.take(fold.train), cases.take(fold.test)
        variants = _variants(task.stage)
        filtered = pool.submit(select_for_uplift, training, variants[1], seed)
        adjusting = pool.submit(fit_nuisance, cases, fold, seed)
        plain = pool.submit(select_for_uplift, training, variants[0], seed)
        fits: dict[tuple[int, str], Future[Any]] = {}
        stages = {}
        for place, (variant, selecting) in enumerate(
            zip(variants, (plain, filtered, filtered), strict=True)
        ):
            shared = pool.submit(_resample, training, selecting, variant, seed)
            for name in CLASSIFIERS:
                stages[place, name] = stage = variant.but(model=Choice(name=name))
                if stage.sampler.name != "none" and MODELS[name].skips_sampler:
                    note(
                        f"{MODELS[name].label} balances itself, so its last two cells are the same."
                    )
                    fits[place, name] = fits[place - 1, name]
                else:
                    fits[place, name] = pool.submit(_fit_and_score, shared, test, stage, seed)
        nuisance = Nuisance(*arm_and_outcome(test.labels), *adjusting.result().T)
        randomised = task.randomised and nuisance.looks_randomised(test.groups)
        nuisance = nuisance.as_randomised() if randomised else nuisance
        adjustable = _can_adjust(nuisance, test.groups, randomised)
        grid = UpliftGrid(
            cells=[], held_out_rows=len(test), training_counts=training.counts().tolist()
        )
        cell_notes = []
        for key, future in fits.items():
            try:
                scores, counts_after = future.result()
                cell_notes += scores.notes
                cell = _cell(stages[key], scores, test, nuisance, adjustable).but(
                    counts_after=counts_after
                )
            except UserError as error:
                cell = UpliftCell(stage=stages[key], error=str(error))
            grid = grid.but(cells=[*grid.cells, cell])
            publish("grid", grid)
            progress(len(grid.cells) / len(fits), f"{len(grid.cells)} of {len(fits)} cells done")
        return grid.but(selection=filtered.result()[1], notes=notes + distinct_notes(cell_notes))


def _variants(stage: Stage) -> list[Stage]:
    full, nothing = study_stage(stage), Choice(name="none")
    return [
        full.but(selector=nothing, max_features=None, sampler=nothing),
        full.but(sampler=nothing),
        full,
    ]


def _resample(training: Cases, selecting: Selecting, stage: Stage, seed: int) -> Resampled:
    return resample(training, selecting[0], stage, seed, PerArm)


def _fit_and_score(
    resampled: Resampled, test: Cases, stage: Stage, seed: int
) -> tuple[UpliftScores, list[int] | None]:
    fitted = fit_lgwum(resampled, stage, seed, None)
    return scores_of(fitted, test), fitted.counts_after


def _can_adjust(nuisance: Nuisance, groups: Integers, randomised: bool) -> bool:
    tied = Ranking.of(0 * nuisance.propensity)
    verdict = judge(nuisance, tied, groups, randomised)
    if not verdict.comparable:
        note(f"Adjusted figures are not estimable: {verdict.reason}.")
    return verdict.comparable


def _cell(
    stage: Stage, scores: UpliftScores, test: Cases, nuisance: Nuisance, adjustable: bool
) -> UpliftCell:
    assert scores.probabilities is not None
    ranking, raw, adjusted = Ranking.of(scores.uplift), nuisance.raw_effects(), nuisance.effects()
    cell = UpliftCell(
        stage=stage,
        unadjusted_qini=qini(raw, ranking, test.groups),
        unadjusted_curve=qini_curve(raw, ranking, test.groups),
        accuracy=share_of((scores.probabilities.argmax(axis=1) == test.labels).sum(), len(test)),
        top_decile=ranking.top_tenth(scores.probabilities),
    )
    if not adjustable:
        return cell
    return cell.but(
        qini=qini(adjusted, ranking, test.groups), curve=qini_curve(adjusted, ranking, test.groups)
    )
