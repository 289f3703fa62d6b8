"""A rough idea of how long a recipe will take, so that a long wait is never a surprise."""

from ..base.errors import duration
from ..base.threads import cores
from ..data.roles import features
from ..data.table import Table
from .recipe import Choice, Grid, Recipe, RiskTask, Stage

LONG_SECONDS = 60
# One core's seconds for one fit: a fixed part, and a part for each million cells. They are rough
# estimates, enough to tell a short wait from a long one.
_USUAL = (0.3, 1.0)
_PACES = {
    "none": (0.0, 0.0),
    "logistic": (0.1, 0.3),
    "auto": (1.2, 2.0),
    "forest": (1.5, 2.5),
    "balanced-forest": (1.5, 2.0),
    "svm": (1.0, 2.0),
    "dqn": (2.0, 0.6),
    "ga-ann": (1.5, 0.4),
    "q-learning": (1.5, 1.0),
}
# Options that set the amount of work, with the value at which the paces were measured.
_EFFORTS = {"trees": 100, "rounds": 200, "episodes": 60, "generations": 20, "population": 12}
_SLOW_CHOICES = {("preset", "study"): 240.0, ("reward_model", "forest"): 60.0}


def long_wait(recipe: Recipe, table: Table) -> str | None:
    """A sentence to show before starting, if the run will be long."""
    task, split = recipe.task, recipe.split.settled(len(table))
    cells = len(table) * len(features(recipe.roles)) / 1e6
    folds = split.folds if split.kind == "k-fold" else 1
    if not isinstance(task, RiskTask):
        fits = 8 if len(table) > 80_000 else 2 * split.folds
        seconds = fits * (0.3 + 0.6 * cells if task.is_quick else 2 * _seconds(task.stage, cells))
    else:
        grid = recipe.grid or Grid()
        fits = folds * grid.repeats if recipe.grid else folds + 1
        outputs = len(task.target.classes) or 1
        seconds = fits * outputs * sum(_seconds(stage, cells) for stage in grid.stages(task.stage))
        if task.first and not recipe.grid:
            seconds = 2 * seconds + 3 * fits * len(task.first.target.classes) * _seconds(
                task.first.stage, cells
            )
    seconds /= min(cores(), fits * 2)
    return (
        f"This will take a while: very roughly {duration(seconds)[6:]}."
        if seconds > LONG_SECONDS
        else None
    )


def _seconds(stage: Stage, cells: float) -> float:
    return sum(_step_seconds(step, cells) for step in (stage.selector, stage.sampler, stage.model))


def _step_seconds(step: Choice, cells: float) -> float:
    fixed, each = _PACES.get(step.name, _USUAL)
    seconds = fixed + each * cells
    for name, value in step.options.items():
        if name in _EFFORTS and isinstance(value, int):
            seconds *= max(value / _EFFORTS[name], 1)
        seconds += _SLOW_CHOICES.get((name, str(value)), 0)
    return seconds
