"""Every selector, and every sampler with every model, on the Taiwan cards and the Polish firms."""

import sys

from risklift.core.data.splits import Split
from risklift.core.engine.compare import compare
from risklift.core.engine.grid import Grid
from risklift.core.engine.pipeline import Choice, Pipeline
from risklift.core.engine.run import run
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.present.tables import variant_name
from risklift.core.project.project import Project
from risklift.core.tasks.risk.selector_tables import columns_kept, selector_name
from risklift.sample_data.loans import loan_book

from .common import heading, public_recipe, row, table_of, timed

TABLES = ("Taiwan cards", "Polish firms")


def choices(*names):
    return tuple(Choice(name=name) for name in names)


def compared(name, split=None, **steps):
    table, recipe = public_recipe(name)
    return compare(recipe.but(grid=Grid(**steps), split=split or recipe.split), table)


def marked(cell, metric):
    return f"{cell.metrics[metric].value:.3f}{'★' * cell.ties_for_the_lead(metric)}"


def selectors():
    found = [
        compared(name, selectors=choices(*SELECTORS.names("risk")), models=choices("logistic"))
        for name in TABLES
    ]
    heading(
        "Selector",
        *(f"{name}: {what}" for name in TABLES for what in ("AUC", "columns", "seconds")),
    )
    for cells in zip(*(one.cells for one in found), strict=True):
        figures = [
            (marked(c, "auc"), f"{columns_kept(c):.0f}", f"{c.selecting_seconds:.1f}")
            for c in cells
        ]
        row(selector_name(cells[0]), *(text for three in figures for text in three))


def samplers():
    models = choices("logistic", "forest", "lightgbm", "balanced-forest", "dqn", "ga-ann")
    for name in TABLES:
        cells = compared(
            name, Split(kind="hold-out"), samplers=choices(*SAMPLERS.names("risk")), models=models
        ).cells
        labels = list(dict.fromkeys(cell.pipeline.steps()[-1] for cell in cells))
        heading(name, *labels)
        texts = {
            (variant_name(c.pipeline), c.pipeline.steps()[-1]): c.error
            or f"{marked(c, 'auc')} / {marked(c, 'f1')}"
            for c in cells
        }
        for variant in dict.fromkeys(variant for variant, _ in texts):
            row(variant, *(texts.get((variant, label), "") for label in labels))


def networks():
    heading("Five folds", "Logistic regression", "`dqn`", "`ga-ann`")
    for name in TABLES:
        cells = compared(
            name, Split(kind="k-fold"), models=choices("logistic", "dqn", "ga-ann")
        ).cells
        row(
            name,
            *(f"{cell.metrics['auc'].value:.3f} in {cell.seconds:.1f} s a fold" for cell in cells),
        )
    project = Project.suggested(table_of(loan_book(83_732)))
    project.risk = project.risk.but(pipeline=Pipeline(model=Choice(name="dqn")))
    print(
        "\nA whole `dqn` run on 83,732 × 22 takes "
        f"{timed(run, project.risk_recipe(), project.table)[1]:.1f} s."
    )


if __name__ == "__main__":
    for part in (selectors, samplers, networks):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
