"""Starting background work and watching it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.data.leakage.checklist import ChecklistNeededError
from risklift.core.engine.waiting import long_wait
from risklift.core.jobs.calls import run_recipe
from risklift.core.present.escaping import for_markdown
from risklift.core.project.runs import Runs
from risklift.core.project.work import Work
from risklift.pages.server.visitors import current_workspace, job_queue

from .buttons import button

Live = Callable[[Mapping[str, Any]], None]


def submit[T](call: Callable[..., T], *arguments: Any) -> Work[T]:
    return job_queue().submit(current_workspace().owner, call, *arguments)


def start(runs: Runs[Any]) -> None:
    """Run the settings as they stand."""
    # The worker needs the values, not the bytes that they were read from.
    runs.start(lambda recipe, table: submit(run_recipe, recipe, replace(table, source=b"")))


def warn_of_wait(runs: Runs[Any], subject: str = "This") -> None:
    """Say so, before the button is pressed, if the settings will take long to run."""
    with suppress(UserError):  # pressing the button says what is missing
        if sentence := long_wait(runs.recipe(), runs.table, subject):
            st.caption(sentence)


def watch(work: Work[Any] | None, live: Live | None = None, kept: str = "") -> None:
    """Show the work's progress while it runs, or why it did not finish."""
    if work is None or work.result is not None:
        return
    if not work.finished:
        _progress(work, live)
    elif isinstance(work.error, ChecklistNeededError):
        st.warning(
            "There is no result: it was too good to be true, so some columns must give the "
            "answer away."
        )
        st.page_link(
            "pages/data.py",
            label="Answer “Known when you decide?” on the Data page",
            icon=":material/arrow_forward:",
        )
    elif work.error:
        st.error(for_markdown(work.error))
    else:
        st.info(for_markdown(f"Cancelled. {kept}"))


def watch_runs(runs: Runs[Any], live: Live | None = None) -> None:
    attempt = runs.attempt
    with st.container():  # always one element, so that what follows keeps its place
        if attempt and attempt.landed:
            earlier = any(run.number != attempt.kept for run in runs.listed)
            watch(attempt.work, kept="The earlier result is kept." * earlier)
        elif attempt:  # even if it has just ended, for then the page is drawn again
            _progress(attempt.work, live)


@st.fragment(run_every=0.4)
def _progress(work: Work[Any], live: Live | None) -> None:
    current_workspace()  # watching a long job is not idleness
    if work.finished:
        st.rerun()
    share, text = work.progress
    if place := work.place:
        text = f"Waiting for a worker: number {place} in the queue"
    bar, beside = st.columns([6, 1], vertical_alignment="bottom")
    bar.progress(share, f"{for_markdown(text or 'Starting')} · {work.seconds:.0f} s")
    with beside:
        if button("Cancel", f"cancel {id(work)}", width="stretch"):
            work.cancel()
            st.rerun()
    if announcement := work.published.get("announcement"):
        st.caption(for_markdown(announcement))
    if live:
        live(work.published)
