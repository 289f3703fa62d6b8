"""The work that pages send to the background. Naming it here loads no modelling library."""

from ..base.reporter import progress
from ..classroom.contrasts import Contrast
from ..classroom.lessons import LESSONS
from ..data.table import Table
from ..engine.comparison import AnyComparison
from ..engine.recipe import Recipe
from ..engine.result import Result


def run_recipe(recipe: Recipe, table: Table) -> Result | AnyComparison:
    """A recipe with a grid is a comparison."""
    from ..engine.compare import compare
    from ..engine.run import run

    return compare(recipe, table) if recipe.grid else run(recipe, table)


def run_lesson(name: str) -> list[Result | AnyComparison]:
    lesson = LESSONS[name]
    project = lesson.on_its_sample()
    return [run_recipe(recipe, project.table) for recipe in lesson.recipes(project)]


def run_demonstration(name: str, seed: int) -> list[Contrast]:
    progress(0.05, "Running both ways")
    from ..classroom.demonstrations import RUNS

    return RUNS[name](seed)
