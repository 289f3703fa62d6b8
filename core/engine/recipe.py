"""Everything that decides a result, apart from the data."""

from pydantic import Field

from ..base.values import Value
from ..data.roles import ColumnRole
from ..data.settings import ReadSettings
from ..data.splits import Split
from ..data.table import Table
from .grid import Grid
from .task import Task


class Recipe(Value):
    seed: int = Field(default=0, ge=0, lt=2**31)
    task: Task
    split: Split = Split()
    read: ReadSettings = ReadSettings()
    grid: Grid | None = None  # for comparisons
    roles: dict[str, ColumnRole] = {}  # none at all means the suggested ones


def with_roles(recipe: Recipe, table: Table) -> Recipe:
    """The recipe with the suggested roles frozen into it, if it names none."""
    return recipe if recipe.roles else recipe.but(roles=recipe.task.suggested_roles(table))
