"""The one idea that carries the program: a recipe and a table give a result."""

from typing import Any

import numpy as np

from ..base.reporter import collecting_notes, progress
from ..data.splits import Fold
from ..data.table import Table
from .experiment import Experiment
from .folds import FoldRunner, Trial, numbered
from .pool import gather, local_pool
from .recipe import Recipe, with_roles
from .registry import experiment_for
from .result import Result


def experiment_on(recipe: Recipe, table: Table) -> Experiment[Any, Any]:
    kind = experiment_for(recipe.task.kind)
    experiment: Experiment[Any, Any] = kind(recipe, recipe.task, table)
    return experiment


def run(recipe: Recipe, table: Table) -> Result:
    """A model, judged on held-out rows and then fitted on all of them. Any grid is left aside."""
    progress(0.02, "Preparing the rows")
    recipe = with_roles(recipe.but(grid=None), table)
    with collecting_notes() as notes:
        experiment = experiment_on(recipe, table)
        fit_count = recipe.task.fit_count(recipe.split, len(table), comparing=False)
        # Each fit that runs at once holds its own encoded rows.
        with local_pool(min(fit_count, recipe.split.folds + 1)) as pool:
            runner = FoldRunner(pool, experiment.dataset)
            folds = experiment.begin_run(runner)
            every = Fold(np.arange(len(experiment.dataset)), np.arange(0))
            futures = runner.submit(experiment.final_steps(), [Trial.of(every, recipe.seed, 0)])
            steps = experiment.steps(recipe.task, comparing=False)
            futures += runner.submit(steps, numbered(folds, recipe.seed))
            final, *fits = (timed.value for timed in gather(futures, "Fitting models"))
    progress(0.95, "Measuring on held-out rows")
    return experiment.result(final, dict(zip(folds, fits, strict=True)), notes)
