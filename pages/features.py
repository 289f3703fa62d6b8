"""Which columns are worth keeping?"""

from typing import Any

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.data.roles import features
from risklift.core.jobs.calls import run_comparison
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.present.escaping import for_markdown
from risklift.core.project.draft import Draft
from risklift.core.tasks.risk import comparison_figures as figures
from risklift.core.tasks.risk import selector_tables as tables
from risklift.pages.server.visitors import current_workspace
from risklift.pages.widgets import display, settings
from risklift.pages.widgets.comparisons import latest_comparison
from risklift.pages.widgets.inputs import (
    kept,
    lazy_tabs,
    method,
    methods,
    methods_options,
    number,
    one_of,
    open_tab,
    some_of,
)
from risklift.pages.widgets.q_learning import show_live_rewards, show_q_learning
from risklift.pages.widgets.work import start, warn_of_wait, watch


def show_live(news: dict[str, Any]) -> None:
    if "comparison" in news:
        display.grid(tables.selector_rows(news["comparison"]))
    show_live_rewards(news)


st.title("Features")
draft = display.open_draft(with_target=True)
if current_workspace().done("features") is None:
    display.answer("Run several selectors on the same folds, to see how few columns will do.")

grid, names = draft.selector_grid, features(draft.roles())
chosen, button = st.columns([5, 1], vertical_alignment="bottom")
with chosen:
    selectors = methods("Selectors", "compared selectors", grid.selectors, SELECTORS, "risk")
with st.expander("Options"):
    first, second, third, _ = st.columns(4)
    with first:
        model = method("Judged with", "features model", grid.models[0], MODELS, "risk")
    with second:
        about = "Each repeat deals the folds anew, which shows how stable a choice is."
        repeats = number("Repeats", "features repeats", grid.repeats, 1, 10, help=about)
    with third:
        about = "0 lets each selector decide how many to keep."
        draft.most_columns = number(
            "Column limit", "features most", draft.most_columns, 0, help=about
        )
    first, second = st.columns(2)
    with first:
        about = "Every selector keeps these, here and on the Models page."
        forced_in = some_of("Force in", "forced in", draft.stage.forced_in, names, help=about)
    with second:
        about = "No model sees these, here or on the Models page."
        free = [name for name in names if name not in forced_in]
        forced_out = some_of("Force out", "forced out", draft.stage.forced_out, free, help=about)
    draft.stage = draft.stage.but(forced_in=forced_in, forced_out=forced_out)
    settings.split_options(draft)
    selectors = methods_options("compared selectors", selectors, SELECTORS)
draft.selector_grid = grid.but(selectors=selectors, models=(model,), repeats=repeats)
if button.button("Compare", type="primary", width="stretch", disabled=not selectors):
    start("features", run_comparison, draft.selection_recipe(), draft.table)
warn_of_wait(draft, Draft.selection_recipe)
watch("features", show_live)

comparison = latest_comparison("features", Draft.selection_recipe)
if comparison is None:
    st.stop()
display.answer(tables.selection_finding(comparison))
display.grid(tables.selector_rows(comparison))
st.caption(
    for_markdown(
        f"Judged with {comparison.cells[0].stage.steps()[-1]}. Mistakes are for one repeat, at "
        "a cut-off chosen on training rows. "
        f"Each selector is refitted inside every training fold of {comparison.split}, dealt "
        f"{counted(comparison.repeats, 'time')}. Stability is the mean Jaccard similarity of the "
        "columns kept in different folds; 1 means always the same. Seconds are for one fold's "
        "selection."
    )
)
cells = {tables.selector_name(cell): cell for cell in comparison.ranked("auc")}
picker, button, _ = st.columns([2, 2, 2], vertical_alignment="bottom")
with picker:
    suggested = tables.selector_name(tables.leanest_of_the_best(comparison))
    cell = cells[
        kept(draft, one_of, "Selector", f"shown selector {suggested}", suggested, list(cells))
    ]
if button.button("Use it on the Models page", type="primary"):
    draft.stage = draft.stage.but(
        selector=cell.stage.selector, max_features=cell.stage.max_features
    )
    open_tab("models", "One model")
    st.switch_page("pages/models.py")

titles = ["Columns by selector", "Score against size", "Why columns were dropped"]
titles += ["How Q-learning searched"] * bool(cell.traces[0].q_learning)
by_selector, by_size, reasons, *search = lazy_tabs("features", titles)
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
