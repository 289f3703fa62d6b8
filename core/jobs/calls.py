"""The work that pages send to the background. Naming it here loads no modelling library."""

from ..data.table import Table
from ..output.scored_file import ScoredFile
from ..study.comparison_result import Comparison
from ..study.hindsight import Suspect, checklist
from ..study.recipe import Recipe, RiskTask
from ..study.result import Result
from ..study.uplift_grid_result import UpliftGrid


def run_recipe(recipe: Recipe, table: Table) -> Result:
    from ..study.run import run

    return run(recipe, table)


def find_suspects(recipe: Recipe, table: Table) -> list[Suspect]:
    assert isinstance(recipe.task, RiskTask)
    return checklist(table, recipe.task.target, recipe.roles)


def score_file(result: Result, source: bytes, name: str) -> ScoredFile:
    return ScoredFile.of(result, source, name)


def run_study_grid(recipe: Recipe, table: Table) -> UpliftGrid:
    from ..study.uplift_grid import run_uplift_grid

    return run_uplift_grid(recipe, table)


def run_comparison(recipe: Recipe, table: Table) -> Comparison:
    from ..study.comparison import compare

    return compare(recipe, table)
