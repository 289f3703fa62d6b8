"""The work that pages send to the background. Naming it here loads no modelling library."""

from collections.abc import Sequence

from ..base.reporter import progress
from ..classroom.contrasts import Contrast
from ..classroom.lessons import LESSONS
from ..data.leakage.checklist import Suspect, checklist
from ..data.table import Table
from ..engine.comparison_result import Comparison
from ..engine.model import RiskModel
from ..engine.recipe import Recipe, RiskTask
from ..engine.result import Result
from ..tasks.uplift.grid_result import UpliftGrid
from ..use.scenarios import Exposure, Response, Scenario, responses


def run_recipe(recipe: Recipe, table: Table) -> Result:
    from ..engine.run import run

    return run(recipe, table)


def find_suspects(recipe: Recipe, table: Table) -> list[Suspect]:
    assert isinstance(recipe.task, RiskTask)
    return checklist(table, recipe.task.target, recipe.roles)


def run_scenarios(
    recipe: Recipe,
    table: Table,
    model: RiskModel,
    scenarios: Sequence[Scenario],
    exposure: Exposure | None,
) -> list[Response]:
    return responses(model, table.frame, scenarios, exposure)


def run_study_grid(recipe: Recipe, table: Table) -> UpliftGrid:
    from ..tasks.uplift.grid import run_uplift_grid

    return run_uplift_grid(recipe, table)


def run_comparison(recipe: Recipe, table: Table) -> Comparison:
    from ..engine.comparison import compare

    return compare(recipe, table)


def run_lesson(name: str) -> list[Result | Comparison | UpliftGrid]:
    lesson = LESSONS[name]
    draft = lesson.on_its_sample()
    found: list[Result | Comparison | UpliftGrid] = []
    for recipe in lesson.recipes(draft):
        if isinstance(recipe.task, RiskTask):
            found.append((run_comparison if recipe.grid else run_recipe)(recipe, draft.table))
        else:
            found.append(run_study_grid(recipe, draft.table))
    return found


def run_demonstration(name: str, seed: int) -> list[Contrast]:
    progress(0.05, "Running both ways")
    from ..classroom.demonstrations import RUNS

    return RUNS[name](seed)
