"""Any selectors, samplers and models, compared on the same folds."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.engine.comparison import CHANNEL
from risklift.core.engine.pipeline import Pipeline
from risklift.core.evaluation.metrics import METRICS, RANKED_BY
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.present import comparison_tables as tables
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import performance
from risklift.core.present.figures.comparison import cell_heatmap
from risklift.core.project.project import Project
from risklift.core.project.runs import Run
from risklift.core.project.view import Tabs
from risklift.core.store.recipe_file import recipe_text
from risklift.core.tasks.risk.cell import RiskComparison
from risklift.core.tasks.risk.comparison_figures import cell_series
from risklift.pages.widgets import display, settings
from risklift.pages.widgets.buttons import button, download
from risklift.pages.widgets.comparisons import shown_comparison
from risklift.pages.widgets.inputs import methods, methods_options, one_or_usual, open_tab, redraw
from risklift.pages.widgets.work import start, warn_of_wait, watch_runs


def model_grid(project: Project) -> None:
    display.need_target(project)
    runs, grid = project.model_grids, project.risk.models.grid
    first, second, third = st.columns([3, 3, 2])
    with first:
        models = methods("Models", "grid models", grid.models, MODELS, "risk")
    with second:
        samplers = methods("Balancing", "grid samplers", grid.samplers, SAMPLERS, "risk")
    with third:
        selectors = methods("Selectors", "grid selectors", grid.selectors, SELECTORS, "risk")
    with st.expander("Options"):
        settings.split_options(project)
        settings.threshold_options(project)
        compared = settings.grid_options("grid", project.risk.models, st.columns(4))
        grid = compared.grid.but(
            models=methods_options("grid", models, MODELS),
            samplers=methods_options("grid", samplers, SAMPLERS),
            selectors=methods_options("grid", selectors, SELECTORS),
        )
    project.risk = project.risk.but(models=compared.but(grid=grid))
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = button(
            "Compare", type="primary", disabled=not (models and samplers and selectors)
        )
        st.caption(
            f"{counted(len(grid.pipelines(Pipeline())), 'cell')}, each with its cut-off "
            "chosen the same way."
        )
    if pressed:
        start(runs)
    warn_of_wait(runs)
    watch_runs(runs, _show_live)
    if run := shown_comparison(runs):
        _show(project, run)


def _show_live(news: Mapping[str, Any]) -> None:
    if CHANNEL in news:
        display.grid(tables.leaderboard_rows(news[CHANNEL], "auc"))


def _show(project: Project, run: Run[RiskComparison]) -> None:
    comparison, view, top = run.result, project.view, st.container()
    first, second, third = st.columns([1, 3, 2], vertical_alignment="bottom")
    with first:
        labels = {name: METRICS[name].label for name in RANKED_BY}
        metric, view.ranked_by = one_or_usual("Rank by", "metric", view.ranked_by, "auc", labels)
    cells = {cell.label: cell for cell in comparison.ranked(metric)}
    with second:
        leader = tables.simplest_of_the_best(comparison, metric).label
        chosen, view.cell = one_or_usual("Cell", "grid cell", view.cell, leader, list(cells))
    with third:
        pressed = button("Make it the model in use")
    if pressed:
        project.use_cell(run, cells[chosen])
        start(project.risk_models)
        open_tab(Tabs.MODELS, "One model")
        redraw()
    with top:
        display.answer(tables.comparison_finding(comparison, metric))
    display.grid(tables.leaderboard_rows(comparison, metric))
    st.caption(
        for_markdown(
            f"Tested on {comparison.held_out_rows:,} rows: {comparison.split}. Gaps are "
            "measured on "
            "the same rows, with 95% intervals. The best of many cells is flattered a "
            "little by luck."
        )
    )
    display.chart(
        cell_heatmap(comparison, metric), METRICS[metric].label, "★ marks the leader and its ties."
    )
    if not comparison.cells[0].task.target.classes:
        series = cell_series(comparison, metric, cells[chosen].pipeline)
        left, right = st.columns(2)
        with left:
            display.chart(
                performance.roc(series), "ROC curves", "The chosen cell and the best of the rest."
            )
        with right:
            display.chart(performance.precision_recall(series), "Precision and recall curves")
    display.notes(comparison.notes)
    download("Recipe", "comparison.toml", lambda: recipe_text(run.recipe))
