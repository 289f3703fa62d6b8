"""Event rates by start date, and the offer to train on matured loans only."""

import streamlit as st

from risklift.core.data.target import class_of_rows
from risklift.core.data.vintages import Matured, first_immature, vintages
from risklift.core.present.figures import desk
from risklift.core.project.project import Project
from risklift.core.tasks.survival.history import History
from risklift.pages.widgets import display
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.curves import history_of, show_incidence
from risklift.pages.widgets.inputs import one_or_usual, redraw
from risklift.pages.widgets.work import start


def show_vintages(project: Project) -> None:
    table, view, target = project.table, project.view, project.risk.chosen_target()
    if history := history_of(project):
        _curves(project, history)
        return
    if not (dates := table.named("date")):
        st.write("This needs a column with each row's start date, and the file has no dates.")
        return
    first, second, third = st.columns(3, vertical_alignment="bottom")
    with first:
        column, view.vintage_column = one_or_usual(
            "Start date", "vintage", view.vintage_column, dates[0], dates
        )
    found = project.remembered(
        ("vintages", column, target), lambda: vintages(table, column, class_of_rows(table, target))
    )
    caption = (
        "Where many rows have no outcome yet, the rest are those that ended early, and their event "
        "rate misleads."
    )
    display.chart(desk.vintage_rates(found), "Event rate and unresolved share by vintage", caption)
    if matured := project.risk.matured:
        second.write(f"Only rows that started before {matured.before} are used.")
        with third:
            if button("Use all rows again"):
                _train(project, None)
    elif len(found) > 1:
        starts = {one.start: one.name for one in found[1:]}
        with second:
            label, usual = "Matured if started before", first_immature(found) or found[-1].start
            before, view.matured_before = one_or_usual(
                label, "matured", view.matured_before, usual, starts
            )
        with third:
            if button("Train on matured rows only"):
                _train(project, Matured(column=column, before=before))


def _curves(project: Project, history: History) -> None:
    """A time model uses young rows as far as they go, so none need be left out."""
    if (column := project.risk.time.start) is None:
        st.write("This needs a column with each row's start date.")
        return
    st.markdown("**The share that has had the event, by vintage**")
    starts = project.table.frame[column]
    show_incidence(project, history, ("vintages", column), lambda: history.vintages(starts))


def _train(project: Project, matured: Matured | None) -> None:
    project.risk = project.risk.but(matured=matured)
    start(project.risk_models)
    redraw()
