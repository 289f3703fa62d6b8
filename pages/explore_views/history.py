"""What has happened so far, for a question about time."""

import streamlit as st

from risklift.core.data.time.timing import OTHER, span_text
from risklift.core.project.project import Project
from risklift.core.tasks.survival import figures
from risklift.core.tasks.survival.history import History
from risklift.pages.widgets import display
from risklift.pages.widgets.curves import show_incidence
from risklift.pages.widgets.inputs import one_of, toggle


def curves(project: Project, history: History, columns: list[str]) -> None:
    view = project.view
    first, second, _ = st.columns(3, vertical_alignment="bottom")
    with first:
        view.curves_by = one_of("By", "curves by", view.curves_by, columns, placeholder="Everyone")
    surviving = False
    if not (history.kind == OTHER).any():  # with other exits, one less the curve is not survival
        with second:
            surviving = view.surviving = toggle("Show survival", "surviving", view.surviving)
    column = project.table.frame[view.curves_by] if view.curves_by else None
    show_incidence(project, history, view.curves_by, lambda: history.groups(column), surviving)


def by_time_served(project: Project, history: History) -> None:
    horizon = project.risk.time.horizon
    names, events, others, rates = history.by_time_served(horizon)
    left, right = st.columns(2)
    with left:
        display.chart(figures.exits(names, events, others, history.unit), "Exits")
    with right:
        chart = figures.rates(names, rates, history.unit, span_text(horizon, history.unit))
        display.chart(chart, "The event's rate", "Among the cases that had served that long.")
