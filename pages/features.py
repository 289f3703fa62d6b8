"""Which columns are worth keeping?"""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.data.roles import features
from risklift.core.engine.comparison import CHANNEL
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.present.escaping import for_markdown
from risklift.core.project.view import Tabs
from risklift.core.tasks.risk import comparison_figures as figures
from risklift.core.tasks.risk import selector_tables as tables
from risklift.pages.widgets import display, settings
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.comparisons import shown_comparison
from risklift.pages.widgets.inputs import (
    lazy_tabs,
    method,
    methods,
    methods_options,
    one_or_usual,
    open_tab,
    some_of,
)
from risklift.pages.widgets.q_learning import show_live_rewards, show_q_learning
from risklift.pages.widgets.work import start, warn_of_wait, watch_runs


def show_live(news: Mapping[str, Any]) -> None:
    if CHANNEL in news:
        display.grid(tables.selector_rows(news[CHANNEL]))
    show_live_rewards(news)


st.title("Features")
project = display.open_project()
display.need_target(project)
runs, risk, view = project.selector_grids, project.risk, project.view
if runs.in_use is None:
    display.answer("Run several selectors on the same folds, to see how few columns will do.")

grid, names = risk.selectors.grid, features(project.roles())
chosen, beside = st.columns([5, 1], vertical_alignment="bottom")
with chosen:
    selectors = methods("Selectors", "compared selectors", grid.selectors, SELECTORS, "risk")
with st.expander("Options"):
    first, *places = st.columns(4)
    with first:
        model = method("Judged with", "features model", grid.models[0], MODELS, "risk")
    compared = settings.grid_options("features", risk.selectors, places)
    first, second = st.columns(2)
    with first:
        about = "Every selector keeps these, here and on the Models page."
        forced_in = some_of("Force in", "forced in", risk.pipeline.forced_in, names, help=about)
    with second:
        about = "No model sees these, here or on the Models page."
        free = [name for name in names if name not in forced_in]
        forced_out = some_of("Force out", "forced out", risk.pipeline.forced_out, free, help=about)
    settings.split_options(project)
    selectors = methods_options("compared selectors", selectors, SELECTORS)
project.risk = risk = risk.but(
    pipeline=risk.pipeline.but(forced_in=forced_in, forced_out=forced_out),
    selectors=compared.but(grid=compared.grid.but(selectors=selectors, models=(model,))),
)
with beside:
    pressed = button("Compare", type="primary", width="stretch", disabled=not selectors)
if pressed:
    start(runs)
warn_of_wait(runs)
watch_runs(runs, show_live)

if (run := shown_comparison(runs)) is None:
    st.stop()
comparison = run.result
display.answer(tables.selection_finding(comparison))
display.grid(tables.selector_rows(comparison))
st.caption(
    for_markdown(
        f"Judged with {comparison.cells[0].pipeline.steps()[-1]}. Mistakes are for one repeat, at "
        "a cut-off chosen on training rows. "
        f"Each selector is refitted inside every training fold of {comparison.split}, dealt "
        f"{counted(comparison.repeats, 'time')}. Stability is the mean Jaccard similarity of the "
        "columns kept in different folds; 1 means always the same. Seconds are for one fold's "
        "selection."
    )
)
cells = {tables.selector_name(cell): cell for cell in comparison.ranked("auc")}
picker, beside, _ = st.columns([2, 2, 2], vertical_alignment="bottom")
with picker:
    suggested = tables.selector_name(tables.leanest_of_the_best(comparison))
    name, view.selector = one_or_usual("Selector", "shown", view.selector, suggested, list(cells))
    cell = cells[name]
with beside:
    pressed = button("Use it on the Models page", type="primary")
if pressed:
    pipeline = risk.pipeline.but(
        selector=cell.pipeline.selector, max_features=cell.pipeline.max_features
    )
    project.risk = risk.but(pipeline=pipeline)
    open_tab(Tabs.MODELS, "One model")
    st.switch_page("pages/models.py")

titles = ["Columns by selector", "Score against size", "Why columns were dropped"]
titles += ["How Q-learning searched"] * (cell.pipeline.selector.name == "q-learning")
by_selector, by_size, reasons, *search = lazy_tabs(Tabs.FEATURES, titles)
selecting = [one for one in cells.values() if one.traces[0].sizes]
if by_selector.open and selecting:
    with by_selector:
        caption = (
            f"The share of folds that kept each column, for the top {figures.MOST_COLUMNS} at most."
        )
        display.chart(figures.column_grid(comparison), caption=caption)
if by_size.open:
    with by_size:
        for score in dict.fromkeys(one.traces[0].score_name for one in selecting):
            alike = [one for one in selecting if one.traces[0].score_name == score]
            caption = (
                f"{score}: what the selectors saw while choosing, so it is a little optimistic. "
                "Stars mark the sizes kept."
            )
            display.chart(figures.score_by_size(alike), caption=caption)
if reasons.open:
    with reasons:
        display.grid(tables.reason_rows(comparison, cell))
if search and search[0].open:
    with search[0]:
        st.caption("The search in the first fold.")
        show_q_learning(cell.traces[0])
display.notes(comparison.notes)
