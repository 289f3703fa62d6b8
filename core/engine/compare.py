"""Many methods on the same folds. What they have in common is done once per fold."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..base.errors import CancelledError, UserError, traceback_without_message
from ..base.reporter import collecting_notes, progress, publish
from ..data.table import Table
from ..evaluation.intervals import Bootstrap, Estimate
from .comparison import CHANNEL, AnyComparison, Cell, Comparison
from .experiment import Draws
from .folds import FoldRunner, distinct_notes, numbered
from .grid import Grid
from .pool import Pool, local_pool
from .recipe import Recipe, with_roles
from .run import experiment_on


def compare(recipe: Recipe, table: Table, pool: Pool | None = None) -> AnyComparison:
    """Publishes the comparison so far as each cell finishes. A failed cell stops no other."""
    recipe, grid = with_roles(recipe, table), recipe.grid or Grid()
    candidates = recipe.task.candidates(grid)
    if pool is None:
        with local_pool(len(candidates) * grid.repeats * recipe.split.folds) as pool:
            return compare(recipe, table, pool)

    progress(0.01, "Preparing the rows")
    with collecting_notes() as notes:
        experiment = experiment_on(recipe, table)
        # The first repeat has the folds and seeds of an ordinary run.
        seeds = range(recipe.seed, recipe.seed + grid.repeats)
        trials = [trial for seed in seeds for trial in numbered(experiment.folds(seed), seed)]
        runner = FoldRunner(pool, experiment.dataset)
        experiment.begin_comparison(runner, trials)
        chains = [experiment.steps(task, comparing=True) for task in candidates]
        pending = runner.submit_each(chains, trials)
        ranked_by, caveat = experiment.ranking()
    rows = np.concatenate([trial.fold.test for trial in trials])
    bootstrap = Bootstrap(experiment.dataset.groups[rows], recipe.seed)
    found: AnyComparison = Comparison(
        cells=[],
        planned=len(candidates),
        metrics={name: recipe.task.metrics[name] for name in ranked_by},
        columns=list(experiment.dataset.features.columns),
        held_out_rows=len(rows) // grid.repeats,
        repeats=grid.repeats,
        split=experiment.describe_split(),
        notes=notes,
        caveat=caveat,
    )

    draws: list[Draws] = []
    for done, task in enumerate(candidates):
        text = f"{done} of {len(candidates)} done; now {task.describe()}"
        progress(done / len(candidates), text)
        drawn: Draws = {}
        try:
            fits = [future.result() for future in pending.pop(0)]
        except CancelledError:
            raise
        except Exception as error:
            cell = experiment.cell_type(task=task, **_failure(error))
        else:
            cell, drawn = experiment.cell(task, [fit.value for fit in fits], bootstrap)
            cell = cell.but(seconds=float(np.mean([fit.seconds for fit in fits])))
        draws.append(drawn)
        cells = _against_the_leader(found, [*found.cells, cell], draws)
        cell_notes = distinct_notes(text for one in cells for text in one.notes)
        found = replace(found, cells=cells, notes=notes + cell_notes)
        publish(CHANNEL, found)
    return found


def _failure(error: Exception) -> dict[str, Any]:
    if isinstance(error, UserError):
        return {"error": str(error)}
    if isinstance(error, MemoryError):
        return {"error": "It ran out of memory; try fewer rows or columns."}
    reason = f"The method failed on this table ({type(error).__name__}); try another."
    return {"error": reason, "fault": traceback_without_message(error)}


def _against_the_leader(found: AnyComparison, cells: list[Cell], draws: list[Draws]) -> list[Cell]:
    """All cells share one bootstrap, so their differences are paired draw by draw."""
    signs = {name: -1 if metric.lower_is_better else 1 for name, metric in found.metrics.items()}
    merits = [{name: sign * one[name] for name, sign in signs.items() if one} for one in draws]
    if not (scored := [one for one in merits if one]):
        return cells
    leaders = {name: max((one[name] for one in scored), key=lambda d: d[0]) for name in signs}
    return [
        cell.but(behind={name: Estimate.from_draws(leaders[name] - d) for name, d in one.items()})
        for cell, one in zip(cells, merits, strict=True)
    ]
