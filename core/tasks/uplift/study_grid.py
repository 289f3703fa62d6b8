"""The turnover study's grid: five classifiers, each plain, filtered, and filtered and resampled."""

from ...data.splits import Split
from ...engine.grid import Grid, Variant
from ...engine.pipeline import Choice
from ...engine.recipe import Recipe

CLASSIFIERS = ("logistic", "xgboost", "forest", "svm", "balanced-forest")
FILTER, SAMPLER = Choice(name="f-filter"), Choice(name="kmeans-smote")


def study_grid(recipe: Recipe) -> Recipe:
    """The study's comparison on its 70:30 split, keeping the recipe's filter and SMOTE options."""
    pipeline = recipe.task.pipeline
    selector = pipeline.selector if pipeline.selects else FILTER
    sampler = pipeline.sampler if pipeline.sampler.name == SAMPLER.name else SAMPLER
    grid = Grid(
        methods=(Choice(name="lgwum"),),
        variants=(
            Variant(),
            Variant(selector=selector),
            Variant(selector=selector, sampler=sampler),
        ),
        models=tuple(Choice(name=name) for name in CLASSIFIERS),
    )
    return recipe.but(grid=grid, split=Split(kind="hold-out"))
