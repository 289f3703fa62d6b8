"""The run that a page shows: its name, and whatever must be known about it."""

from typing import Any

import streamlit as st

from risklift.core.data.leakage.checklist import ChecklistNeededError
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.core.project.runs import MOST_RUNS, Run, Runs
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.tasks.uplift.result import UpliftResult

from . import display
from .opening import offer_saved_models
from .runs import other_questions
from .work import watch_runs


def introduce[T](runs: Runs[T], run: Run[T], noun: str = "Model in use") -> None:
    said = f"{noun}: **{for_markdown(run.name)}**"
    if run.origin == "saved":
        result: Any = run.result
        name, digest = result.summary.data_name, result.summary.data_digest
        namesake = "another file named " * (name == run.table.name and digest != run.table.digest)
        said += for_markdown(f", a saved model that was trained on {namesake}“{name}”.")
    differs = run.origin != "saved" and runs.is_stale(run)
    # An earlier run is shown because it was chosen, and nothing about it needs refreshing.
    is_latest = run.number == max(one.number for one in runs.listed)
    if differs and not is_latest:
        said += " · An earlier run, with settings of its own."
    if dropped := runs.history.dropped:
        said += f" · Only {MOST_RUNS} runs are kept, so “{for_markdown(dropped)}” was removed."
    with st.container():  # always one element, so that what follows keeps its place
        st.caption(said)
        if differs and is_latest:
            st.warning(
                "Stale: the settings have changed since this result. Run it again to refresh it."
            )


def risk_model(project: Project) -> Run[RiskResult]:
    """The model in use, for a page that cannot do without it."""
    return _needed(project, project.risk_models, "risk", "Train a risk model first.", "Models")


def uplift_model(project: Project) -> Run[UpliftResult]:
    runs = project.uplift_models
    return _needed(project, runs, "uplift", "Train an uplift model first.", "Uplift")


def _needed[T](project: Project, runs: Runs[T], kind: str, advice: str, page: str) -> Run[T]:
    attempt, run = runs.attempt, runs.in_use
    if run is None and attempt and isinstance(attempt.work.error, ChecklistNeededError):
        display.needs("The model is waiting for your answers to a checklist.", page.lower(), page)
    watch_runs(runs)
    if run is None:
        if attempt and not attempt.landed:
            st.stop()
        offer_saved_models(project, kind)
        other_questions(project, runs)
        display.needs(advice, page.lower(), page)
    introduce(runs, run)
    return run
