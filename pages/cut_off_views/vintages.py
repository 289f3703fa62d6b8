"""Event rates by start date, and the offer to train on matured loans only."""

import streamlit as st

from risklift.core.data.target import class_of_rows
from risklift.core.data.vintages import Matured, first_immature, vintages
from risklift.core.jobs.calls import run_recipe
from risklift.core.present.figures import desk
from risklift.core.project.draft import Draft
from risklift.pages.widgets import display
from risklift.pages.widgets.inputs import kept, one_of
from risklift.pages.widgets.work import start


def show_vintages(draft: Draft) -> None:
    table, target = draft.table, draft.chosen_target()
    if not (dates := table.named("date")):
        st.write("This needs a column with each row's start date, and the file has no dates.")
        return
    first, second, third = st.columns(3, vertical_alignment="bottom")
    with first:
        column = kept(draft, one_of, "Start date", "vintage column", dates[0], dates)
    found = draft.remembered(
        ("vintages", column, target), lambda: vintages(table, column, class_of_rows(table, target))
    )
    caption = (
        "Where many rows have no outcome yet, the rest are those that ended early, and their event "
        "rate misleads."
    )
    display.chart(desk.vintage_rates(found), "Event rate and unresolved share by vintage", caption)
    if draft.matured:
        second.write(f"Only rows that started before {draft.matured.before} are used.")
        if third.button("Use all rows again"):
            _train(draft, None)
    elif len(found) > 1:
        starts = {one.start: one.name for one in found[1:]}
        with second:
            suggested = first_immature(found) or found[-1].start
            before = kept(
                draft, one_of, "Matured if started before", f"matured {column}", suggested, starts
            )
        if third.button("Train on matured rows only"):
            _train(draft, Matured(column=column, before=before))


def _train(draft: Draft, matured: Matured | None) -> None:
    draft.matured = matured
    start("risk", run_recipe, draft.risk_recipe(), draft.table)
    st.rerun()
