"""The work that pages send to the background. Naming it here loads no modelling library."""

from collections.abc import Sequence

from ..base.reporter import progress
from ..classroom.contrasts import Contrast
from ..classroom.lessons import LESSONS
from ..data.leakage.checklist import Suspect, checklist
from ..data.table import Table
from ..engine.comparison import AnyComparison
from ..engine.recipe import Recipe
from ..engine.result import Result
from ..tasks.risk.model import RiskModel
from ..tasks.risk.task import RiskTask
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


def run_comparison(recipe: Recipe, table: Table) -> AnyComparison:
    from ..engine.compare import compare

    return compare(recipe, table)


def run_lesson(name: str) -> list[Result | AnyComparison]:
    lesson = LESSONS[name]
    draft = lesson.on_its_sample()
    recipes = lesson.recipes(draft)
    return [(run_comparison if one.grid else run_recipe)(one, draft.table) for one in recipes]


def run_demonstration(name: str, seed: int) -> list[Contrast]:
    progress(0.05, "Running both ways")
    from ..classroom.demonstrations import RUNS

    return RUNS[name](seed)
