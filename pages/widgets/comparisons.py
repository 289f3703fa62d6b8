"""Fetching a comparison, finished or cut short."""

import streamlit as st

from risklift.core.engine.comparison import Cell, Comparison
from risklift.core.present.comparison_tables import failures
from risklift.core.present.escaping import for_markdown
from risklift.core.project.runs import Run, Runs

from .in_use import introduce
from .runs import pick_run


def shown_comparison[C: Cell](runs: Runs[Comparison[C]]) -> Run[Comparison[C]] | None:
    """None while another is running, or if it has nothing to rank."""
    if runs.is_running or not (run := pick_run(runs, "Comparison")):
        return None
    latest = runs.attempt and runs.attempt.kept
    for one in runs.listed:
        if one.origin == "cut short" and one.number in (run.number, latest):
            done = f"{len(one.result.cells)} of {one.result.planned}"
            st.caption(for_markdown(f"{done} had finished, and are kept as “{one.name}”."))
    introduce(runs, run, "Shown")
    for text in failures(run.result):
        st.warning(for_markdown(text))
    return run if run.result.ranked() else None
