"""Many stages on the same folds. What they have in common is done once per fold."""

import time
from collections.abc import Hashable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..base.arrays import Floats, Integers
from ..base.errors import CancelledError, UserError, traceback_without_message
from ..base.reporter import collecting_notes, note, progress, publish
from ..data.cases import Cases
from ..data.splits import Fold, outer_folds
from ..data.table import Table
from ..evaluation.curves import class_curves
from ..evaluation.intervals import Bootstrap, Estimate
from ..evaluation.metrics import RANKED_BY, estimates, measure
from ..evaluation.thresholds import amounts_of
from ..methods.models.catalogue import MODELS
from ..methods.selection.trace import Trace
from ..tasks.risk.held_out import (
    FoldScores,
    distinct_notes,
    fold_seed,
    pooled,
    training_figures,
    with_thresholds,
)
from ..tasks.risk.plausibility import plausibility_notice
from .comparison_result import Cell, Comparison
from .pool import Pool, local_pool
from .recipe import Grid, Recipe, RiskTask, Stage
from .setup import cases_for, risk_labels, with_roles
from .stage import Resampled, Selected, fit, resample, score_fold, select


@dataclass(frozen=True, eq=False)
class _Outcome:
    scores: FoldScores
    trace: Trace
    selecting_seconds: float
    seconds: float


def compare(recipe: Recipe, table: Table, pool: Pool | None = None) -> Comparison:
    """Publishes the comparison so far as each cell finishes. A failed cell stops no other."""
    recipe = with_roles(recipe, table)
    task, grid = recipe.task, recipe.grid or Grid()
    if not isinstance(task, RiskTask):
        raise UserError("Only risk recipes can be compared; use “run” for an uplift recipe.")
    stages = grid.stages(task.stage)
    if pool is None:
        with local_pool(len(stages) * grid.repeats * recipe.split.folds) as pool:
            return compare(recipe, table, pool)
    progress(0.01, "Preparing the rows")
    with collecting_notes() as notes:
        cases = cases_for(recipe, table, risk_labels(task, table), len(task.target.names))
        if task.first:
            note(f"Cells use neither “{task.first.target.column}” nor a prediction of it.")
    # The first repeat has the folds and seeds of an ordinary run, and so its figures too.
    folds = [
        (fold, fold_seed(seed, number))
        for seed in range(recipe.seed, recipe.seed + grid.repeats)
        for number, fold in enumerate(outer_folds(cases, recipe.split, seed), 1)
    ]
    rows = np.concatenate([fold.test for fold, _ in folds])
    amounts = amounts_of(task.threshold, table, cases.rows)
    bootstrap = Bootstrap(cases.groups[rows], recipe.seed)
    found = Comparison(
        cells=[],
        planned=len(stages),
        columns=list(cases.frame.columns),
        classes=list(task.target.names),
        held_out_rows=len(rows) // grid.repeats,
        repeats=grid.repeats,
        split=recipe.split.settled(len(cases)).describe(),
        notes=notes,
    )
    draws: list[dict[str, Floats]] = []
    cell_notes: list[str] = []
    pending = list(_submit(pool, cases, folds, stages))
    for stage in stages:
        done = len(found.cells)
        progress(done / len(stages), f"{done} of {len(stages)} done; now {stage.describe()}")
        drawn: dict[str, Floats] = {}
        try:
            outcomes: list[_Outcome] = [future.result() for future in pending.pop(0)]
        except CancelledError:
            raise
        except Exception as error:
            cell = _failed(stage, error)
        else:
            scores = with_thresholds(
                [one.scores for one in outcomes], task.threshold, cases.labels, amounts
            )
            cell, drawn = _cell(stage, outcomes, scores, cases.labels, bootstrap)
            cell_notes += [text for one in outcomes for text in one.scores.notes]
            if notice := plausibility_notice(recipe, task, table, cell.metrics["auc"], {}):
                cell_notes.insert(0, notice)
        draws.append(drawn)
        cells = _against_the_leader([*found.cells, cell], draws)
        found = found.but(cells=cells, notes=notes + distinct_notes(cell_notes))
        publish("comparison", found)
    return found


def _submit(
    pool: Pool, cases: Cases, folds: list[tuple[Fold, int]], stages: list[Stage]
) -> "Iterator[list[Future[Any]]]":
    """Each stage's fits. Nothing else holds a shared step, so it is freed with its last user."""
    shared: dict[Hashable, list[Future[Any]]] = {}
    held = pool.share(cases)
    for stage in stages:
        selecting = stage.selector.model_dump_json()
        balancing = (
            selecting,
            stage.sampler.model_dump_json(),
            MODELS[stage.model.name].skips_sampler,
        )
        if selecting not in shared:
            shared[selecting] = [
                pool.submit(_select, held, fold, stage, seed) for fold, seed in folds
            ]
        if balancing not in shared:
            shared[balancing] = [
                pool.submit(_resample, held, fold, selected, stage, seed)
                for (fold, seed), selected in zip(folds, shared[selecting], strict=True)
            ]
        steps = zip(folds, shared[selecting], shared[balancing], strict=True)
        yield [
            pool.submit(_fit, held, fold, selected, resampled, stage, seed)
            for (fold, seed), selected, resampled in steps
        ]


def _select(cases: Cases, fold: Fold, stage: Stage, seed: int) -> Selected:
    return select(cases.take(fold.train), stage, seed)


def _resample(
    cases: Cases, fold: Fold, selected: Selected, stage: Stage, seed: int
) -> tuple[Resampled, float]:
    started = time.perf_counter()
    return resample(cases.take(fold.train), selected, stage, seed), time.perf_counter() - started


def _fit(
    cases: Cases,
    fold: Fold,
    selected: Selected,
    resampled: tuple[Resampled, float],
    stage: Stage,
    seed: int,
) -> _Outcome:
    assert selected.trace is not None
    started = time.perf_counter()
    scores = score_fold(cases, fold, fit(resampled[0], stage, seed))
    seconds = selected.seconds + resampled[1] + time.perf_counter() - started
    return _Outcome(scores, selected.trace, selected.seconds, seconds)


def _failed(stage: Stage, error: Exception) -> Cell:
    if isinstance(error, UserError):
        return Cell(stage=stage, error=str(error))
    if isinstance(error, MemoryError):
        return Cell(stage=stage, error="It ran out of memory; try fewer rows or columns.")
    reason = f"The method failed on this table ({type(error).__name__}); try another."
    return Cell(stage=stage, error=reason, fault=traceback_without_message(error))


def _cell(
    stage: Stage,
    outcomes: list[_Outcome],
    folds: list[FoldScores],
    labels: Integers,
    bootstrap: Bootstrap,
) -> tuple[Cell, dict[str, Floats]]:
    predictions = pooled(labels, folds)
    draws = measure(predictions, bootstrap).overall
    cell = Cell(
        stage=stage,
        metrics=estimates(draws),
        training=training_figures(labels, folds),
        confusion=predictions.confusion().tolist(),
        curves=class_curves(predictions),
        traces=[one.trace for one in outcomes],
        seconds=float(np.mean([one.seconds for one in outcomes])),
        selecting_seconds=float(np.mean([one.selecting_seconds for one in outcomes])),
    )
    return cell, draws


def _against_the_leader(cells: list[Cell], draws: list[dict[str, Floats]]) -> list[Cell]:
    """All cells share one bootstrap, so their differences are paired draw by draw."""
    merits = [
        {name: -d if name == "brier" else d for name, d in one.items() if name in RANKED_BY}
        for one in draws
    ]
    scored = [one for one in merits if one]
    if not scored:
        return cells
    leaders = {name: max((one[name] for one in scored), key=lambda d: d[0]) for name in RANKED_BY}
    return [
        cell.but(behind={name: Estimate.from_draws(leaders[name] - d) for name, d in one.items()})
        for cell, one in zip(cells, merits, strict=True)
    ]
