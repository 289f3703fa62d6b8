"""How are the classes spread, and what goes with what?"""

import numpy as np
import streamlit as st

from risklift.core.data import profiles
from risklift.core.present.figures import explore as figures
from risklift.core.present.findings import balance_finding
from risklift.core.project.view import Tabs
from risklift.pages.explore_views.heatmap import column_heatmap
from risklift.pages.explore_views.history import by_time_served, curves
from risklift.pages.widgets import display
from risklift.pages.widgets.curves import history_of
from risklift.pages.widgets.inputs import lazy_tabs, one_or_usual

st.title("Explore")
project = display.open_project()
table, view, target, labels = (
    project.table,
    project.view,
    display.need_target(project),
    project.labels(),
)
classes, history = project.class_names(), history_of(project)
readable = profiles.groupable(table)
columns = [name for name in readable if name != target.column]
if history:
    display.answer(history.finding(project.risk.time.horizon))
    titles = ["Curves", "By time served", "Blanks", "What goes with what"]
    by_class, served, blanks, together = lazy_tabs(Tabs.HISTORY, titles)
    if served.open:
        with served:
            by_time_served(project, history)
else:
    counts = np.bincount(labels[labels >= 0], minlength=len(classes))
    display.answer(balance_finding(target, counts.tolist()))
    display.chart(figures.class_counts(classes, counts.tolist()))
    by_class, blanks, together = lazy_tabs(
        Tabs.EXPLORE, ["Each column by class", "Blanks", "What goes with what"]
    )

if by_class.open and history:
    with by_class:
        curves(project, history, columns)
elif by_class.open and columns:
    with by_class:
        with st.columns(3)[0]:
            column, view.explored_column = one_or_usual(
                "Column", "explored", view.explored_column, columns[0], columns
            )
        found = profiles.breakdown(table, column, labels, len(classes))
        caption = "Numbers with many values are cut into ranges of about equal size."
        left, right = st.columns(2)
        with left:
            display.chart(figures.counts_by_band(found, classes), "Rows", caption)
        with right:
            title = (
                "Share of each class"
                if target.classes
                else f"Rate of {target.column} = {classes[1]}"
            )
            display.chart(figures.rates_by_band(found, classes), title)

if blanks.open:
    with blanks:
        shares = project.remembered(
            ("blanks", target, history), lambda: profiles.blank_profile(table, labels, len(classes))
        )
        if shares.empty:
            st.write("No column is partly blank.")
        else:
            caption = (
                "Where the bars of one column differ, being blank says something about the outcome."
            )
            title = "Share of each class that is blank, largest gap first"
            display.chart(figures.blanks(shares.head(150), classes), title, caption)

if together.open:
    with together:
        column_heatmap(project, readable)
