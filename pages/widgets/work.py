"""Starting background work, watching it, and fetching what it gave."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.data.leakage.checklist import ChecklistNeededError
from risklift.core.data.table import Table
from risklift.core.engine.recipe import Recipe
from risklift.core.engine.waiting import long_wait
from risklift.core.jobs.job import Job
from risklift.core.present.escaping import for_markdown
from risklift.core.project.draft import Draft
from risklift.pages.server.visitors import current_workspace, job_queue
from risklift.pages.server.workspace import Task, Work

from .display import needs

Live = Callable[[dict[str, Any]], None]


def start(name: str, call: Callable[..., Any], recipe: Recipe, table: Table, *more: Any) -> None:
    workspace = current_workspace()
    # The worker needs the values, not the bytes that they were read from.
    job = job_queue().submit(workspace.owner, call, recipe, replace(table, source=b""), *more)
    workspace.begin(name, Work(job, table, recipe))


def warn_of_wait(
    draft: Draft, recipe_now: Callable[[Draft], Recipe], subject: str = "This"
) -> None:
    """Say so, before the button is pressed, if the settings will take long to run."""
    with suppress(UserError):  # pressing the button says what is missing
        if sentence := long_wait(recipe_now(draft), draft.table, subject):
            st.caption(sentence)


def submit(name: str, call: Callable[..., Any], *arguments: Any) -> None:
    """Start work that has nothing to do with the open table."""
    workspace = current_workspace()
    workspace.begin(name, Task(job_queue().submit(workspace.owner, call, *arguments)))


def watch(name: str, live: Live | None = None) -> None:
    """Show the named work's progress while it runs, or why it did not finish."""
    workspace = current_workspace()
    work = workspace.latest.get(name)
    if work is None:
        return
    if not work.job.finished:
        _progress(name, work.job, live)
    elif (
        isinstance(work, Work)
        and workspace.draft
        and work.table.digest != workspace.draft.table.digest
    ):
        return
    elif work.job.state == "cancelled" and work.has_result:
        st.info("Cancelled.")
    elif work.job.state == "cancelled":
        st.info("Cancelled. The earlier result is kept." if workspace.done(name) else "Cancelled.")
    elif isinstance(work.job.error, ChecklistNeededError):
        if name != "risk":  # the Models page asks the checklist itself
            st.warning(
                "There is no result: it was too good to be true, so some columns must give the "
                "answer away."
            )
            st.page_link(
                "pages/data.py",
                label="Answer “Known when you decide?” on the Data page",
                icon=":material/arrow_forward:",
            )
    elif work.job.error:
        st.error(for_markdown(work.job.error))


def finished(name: str, recipe_now: Callable[[Draft], Recipe] | None) -> Work[Any] | None:
    """The named work's last result, marked on the page if the settings have moved on."""
    workspace = current_workspace()
    work: Work[Any] | None = workspace.done(name)
    draft = workspace.draft
    if work is None or draft is None or recipe_now is None or workspace.running(name):
        return work
    if work.table.digest != draft.table.digest:
        st.warning(
            f"Stale: this result is for “{for_markdown(work.table.name)}”, not the open file."
        )
    elif not _is_current(work, draft, recipe_now):
        st.warning(
            "Stale: the settings have changed since this result. Run it again to refresh it."
        )
    return work


def trained(name: str) -> Work[Any]:
    """The risk or uplift model in use, for a page that cannot do without it."""
    watch(name)
    work = finished(name, Draft.risk_recipe if name == "risk" else Draft.uplift_recipe)
    if work is None:
        if current_workspace().running(name):
            st.stop()
        latest = current_workspace().latest.get(name)
        if latest and isinstance(latest.job.error, ChecklistNeededError):
            needs("The model is waiting for your answers to a checklist.", "models", "Models")
        if name == "risk":
            needs("Train a risk model first.", "models", "Models")
        needs("Train an uplift model first.", "uplift", "Uplift")
    return work


def _is_current(work: Work[Any], draft: Draft, recipe_now: Callable[[Draft], Recipe]) -> bool:
    try:
        return work.matches(draft.table, recipe_now(draft))
    except UserError:
        return False


@st.fragment(run_every=0.4)
def _progress(name: str, job: Job[Any], live: Live | None) -> None:
    current_workspace()  # watching a long job is not idleness
    if job.finished:
        st.rerun()
    share, text = job.progress
    if job.state == "queued":
        text = f"Waiting for a worker: number {job.place} in the queue"
    bar, button = st.columns([6, 1], vertical_alignment="bottom")
    bar.progress(share, f"{for_markdown(text or 'Starting')} · {job.seconds:.0f} s")
    button.button("Cancel", key=f"cancel {name}", on_click=job.cancel, width="stretch")
    if announcement := job.published.get("announcement"):
        st.caption(for_markdown(announcement))
    if live:
        live(job.published)
