"""A rough idea of how long a recipe will take, so that a long wait is never a surprise."""

from ..base.errors import duration
from ..base.threads import cores
from ..data.roles import features
from ..data.splits import THREE_FOLDS_ABOVE
from ..data.table import Table
from .recipe import Choice, Grid, Recipe, RiskTask, Stage

LONG_SECONDS = 60
# One core's seconds for one fit: a fixed part, and a part for each million cells. They are read
# off `python -m benchmarks.everything methods`, and are good to about a factor of two.
_USUAL = {"model": (0.1, 0.8), "selector": (0.1, 0.05), "sampler": (0.0, 0.1)}
_PACES = {
    ("selector", "none"): (0.0, 0.0),
    ("selector", "forest"): (0.3, 0.2),
    ("selector", "q-learning"): (0.2, 0.5),
    ("sampler", "none"): (0.0, 0.0),
    ("sampler", "smote"): (0.0, 0.3),
    ("sampler", "nearmiss"): (0.0, 2.3),
    ("model", "logistic"): (0.1, 0.2),
    ("model", "auto"): (0.7, 1.5),
    ("model", "forest"): (0.9, 2.0),
    ("model", "balanced-forest"): (1.2, 1.3),
    ("model", "dqn"): (0.7, 0.8),
    ("model", "ga-ann"): (1.6, 0.6),
}
_QUICK_UPLIFT = (0.3, 0.8)
# These about double the rows that the model then learns from.
_ADDING_ROWS = ("oversample", "smote", "kmeans-smote")
# Options that set the amount of work, with the value at which the paces were measured.
_EFFORTS = {"trees": 100, "rounds": 200, "generations": 20, "population": 12}
_OWN_EFFORTS = {"q-learning": {"episodes": 60}, "dqn": {"steps": 800_000}}
_SLOW_CHOICES = {("preset", "study"): 960.0, ("reward_model", "forest"): 60.0}


def long_wait(recipe: Recipe, table: Table, subject: str = "This") -> str | None:
    """A sentence to show before starting, if the run will be long."""
    seconds = expected_seconds(recipe, table)
    return f"{subject} may take {duration(seconds)}." if seconds > LONG_SECONDS else None


def expected_seconds(recipe: Recipe, table: Table) -> float:
    task, split = recipe.task, recipe.split.settled(len(table))
    cells = len(table) * len(features(recipe.roles)) / 1e6
    folds = split.folds if split.kind == "k-fold" else 1
    if not isinstance(task, RiskTask):
        fits = 8 if len(table) > THREE_FOLDS_ABOVE else 2 * split.folds
        quick = _QUICK_UPLIFT[0] + _QUICK_UPLIFT[1] * cells
        seconds = fits * (quick if task.is_quick else _seconds(task.stage, cells))
    else:
        grid = recipe.grid or Grid()
        fits = folds * grid.repeats if recipe.grid else folds + 1
        outputs = len(task.target.classes) or 1
        seconds = fits * outputs * sum(_seconds(stage, cells) for stage in grid.stages(task.stage))
        if task.first and not recipe.grid:
            seconds = 2 * seconds + 3 * fits * len(task.first.target.classes) * _seconds(
                task.first.stage, cells
            )
    return seconds / min(cores(), fits * 2)


def _seconds(stage: Stage, cells: float) -> float:
    learnt = cells * (2 if stage.sampler.name in _ADDING_ROWS else 1)
    return (
        _step_seconds("selector", stage.selector, cells)
        + _step_seconds("sampler", stage.sampler, cells)
        + _step_seconds("model", stage.model, learnt)
    )


def _step_seconds(step: str, choice: Choice, cells: float) -> float:
    fixed, each = _PACES.get((step, choice.name), _USUAL[step])
    seconds, efforts = fixed + each * cells, _EFFORTS | _OWN_EFFORTS.get(choice.name, {})
    for name, value in choice.options.items():
        if name in efforts and isinstance(value, int):
            seconds *= max(value / efforts[name], 1)
        seconds += _SLOW_CHOICES.get((name, str(value)), 0)
    return seconds
