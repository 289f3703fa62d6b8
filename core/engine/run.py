"""The one idea that carries the program: a recipe and a table give a result."""

from ..data.table import Table
from ..tasks.risk.run import run_risk
from ..tasks.uplift.run import run_uplift
from .recipe import Recipe, UpliftTask
from .result import Result
from .setup import with_roles


def run(recipe: Recipe, table: Table) -> Result:
    recipe = with_roles(recipe, table)
    if isinstance(recipe.task, UpliftTask):
        return run_uplift(recipe, recipe.task, table)
    return run_risk(recipe, recipe.task, table)
