"""Any selectors, samplers and models, compared on the same folds."""

from functools import partial
from typing import Any

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.engine.stage import Stage
from risklift.core.evaluation.metrics import METRICS, RANKED_BY
from risklift.core.jobs.calls import run_comparison, run_recipe
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.present import comparison_tables as tables
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import performance
from risklift.core.present.figures.comparison import cell_heatmap
from risklift.core.project.draft import Draft
from risklift.core.store.recipe_file import recipe_text
from risklift.core.tasks.risk.cell import RiskComparison
from risklift.core.tasks.risk.comparison_figures import cell_series
from risklift.pages.server.visitors import current_workspace
from risklift.pages.widgets import display, settings
from risklift.pages.widgets.comparisons import latest_comparison
from risklift.pages.widgets.downloads import download
from risklift.pages.widgets.inputs import kept, methods, methods_options, one_of, open_tab
from risklift.pages.widgets.work import start, warn_of_wait, watch


def model_grid(draft: Draft) -> None:
    grid = draft.model_grid
    first, second, third = st.columns([3, 3, 2])
    with first:
        models = methods("Models", "grid models", grid.models, MODELS, "risk")
    with second:
        samplers = methods("Balancing", "grid samplers", grid.samplers, SAMPLERS, "risk")
    with third:
        selectors = methods("Selectors", "grid selectors", grid.selectors, SELECTORS, "risk")
    with st.expander("Options"):
        settings.split_options(draft)
        if not draft.chosen_target().classes:
            settings.threshold_options(draft)
        draft.model_grid = grid.but(
            models=methods_options("grid", models, MODELS),
            samplers=methods_options("grid", samplers, SAMPLERS),
            selectors=methods_options("grid", selectors, SELECTORS),
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Compare", type="primary", disabled=not (models and samplers and selectors)):
            start("grid", run_comparison, draft.grid_recipe(), draft.table)
        st.caption(
            f"{counted(len(draft.model_grid.stages(Stage())), 'cell')}, each with its cut-off "
            "chosen the same way."
        )
    warn_of_wait(draft, Draft.grid_recipe)
    watch("grid", _show_live)
    if comparison := latest_comparison("grid", Draft.grid_recipe):
        _show(draft, comparison)


def _show_live(news: dict[str, Any]) -> None:
    if "comparison" in news:
        display.grid(tables.leaderboard_rows(news["comparison"], "auc"))


def _show(draft: Draft, comparison: RiskComparison) -> None:
    top = st.container()
    first, second, third = st.columns([1, 3, 2], vertical_alignment="bottom")
    with first:
        metric = kept(
            draft,
            one_of,
            "Rank by",
            "grid metric",
            "auc",
            {name: METRICS[name].label for name in RANKED_BY},
        )
    stages = {cell.stage.describe(): cell.stage for cell in comparison.ranked(metric)}
    with second:
        leader = tables.simplest_of_the_best(comparison, metric).stage.describe()
        chosen = kept(draft, one_of, "Cell", f"grid cell {leader}", leader, list(stages))
    if third.button("Make it the model in use"):
        _use(draft, stages[chosen])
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
        series = cell_series(comparison, metric, stages[chosen])
        left, right = st.columns(2)
        with left:
            display.chart(
                performance.roc(series), "ROC curves", "The chosen cell and the best of the rest."
            )
        with right:
            display.chart(performance.precision_recall(series), "Precision and recall curves")
    display.notes(comparison.notes)
    download(
        "Recipe", "comparison.toml", partial(recipe_text, current_workspace().done("grid").recipe)
    )


def _use(draft: Draft, stage: Stage) -> None:
    draft.stage = stage
    start("risk", run_recipe, draft.risk_recipe(), draft.table)
    open_tab("models", "One model")
    st.rerun()
