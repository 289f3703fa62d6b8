"""A rough idea of how long a recipe will take, so that a long wait is never a surprise."""

from ..base.errors import duration
from ..base.threads import cores
from ..data.roles import features
from ..data.table import Table
from .recipe import Recipe

LONG_SECONDS = 60


def long_wait(recipe: Recipe, table: Table, subject: str = "This") -> str | None:
    """A sentence to show before starting, if the run will be long."""
    seconds = expected_seconds(recipe, table)
    return f"{subject} may take {duration(seconds)}." if seconds > LONG_SECONDS else None


def expected_seconds(recipe: Recipe, table: Table) -> float:
    task, grid = recipe.task, recipe.grid
    million_cells = len(table) * len(features(recipe.roles)) / 1e6
    fits = task.fit_count(recipe.split, len(table), bool(grid)) * (grid.repeats if grid else 1)
    tasks = task.candidates(grid) if grid else [task]
    return fits * sum(one.fit_seconds(million_cells) for one in tasks) / min(cores(), fits * 2)
