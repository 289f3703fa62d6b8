"""A project's runs side by side, to be renamed, put in use or removed."""

from typing import Any

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.present.escaping import for_markdown
from risklift.core.project.leaderboard import run_rows, runs_finding
from risklift.core.project.opening import go_back_to, open_recipe_into
from risklift.core.project.project import Project
from risklift.core.project.runs import LONGEST_NAME, MOST_RUNS, Run, Runs

from . import display
from .buttons import button
from .downloads import model_downloads
from .inputs import one_of, redraw, text


def show_runs(project: Project, runs: Runs[Any], with_answer: bool = True) -> None:
    if (in_use := runs.in_use) is None:
        st.info("Every model that you train or open is listed here.")
        other_questions(project, runs)
        return
    top, listed = st.container(), {run.number: run for run in runs.listed}
    first, second, third = st.columns([3, 3, 4], vertical_alignment="bottom")
    with first:
        # By their places, since the browser would lose an option whose text had changed.
        places = {number: f"Run {place}" for place, number in enumerate(listed, 1)}
        now = project.view.run if project.view.run in listed else in_use.number
        run = listed[one_of("Run", "run", now, places)]
        project.view.run = None if run is in_use else run.number
    with second:
        name = text("Name", f"run name {run.number}", run.name, max_chars=LONGEST_NAME)
        if name != run.name:
            run = runs.history.rename(run, name)
    with third, st.container(horizontal=True):
        if button("Use it", type="primary", disabled=run.number == in_use.number):
            runs.history.choose(run)
            redraw()
        about = "Put this run's methods, roles, split and seed in place of the present ones."
        # A saved model's target may be missing from this file, and then it cannot be trained here.
        restore = button("Restore its settings", help=about, disabled=None in run.question.answers)
        if button("Remove", f"remove {run.number}"):
            runs.history.remove(run)
            redraw()
    if restore:
        with display.refusals():
            open_recipe_into(project, run.recipe)
            redraw()
    model_downloads(run, "runs")
    with top:
        if with_answer:
            display.answer(runs_finding(runs))
        display.grid(run_rows(runs), column_config={"State": {"width": 150}})
        st.caption(
            "Held-out figures with 95% intervals; a saved model's are from its own training. "
            f"The {MOST_RUNS} runs that were used last are kept."
        )
    other_questions(project, runs)


def pick_run[T](runs: Runs[T], label: str) -> Run[T] | None:
    """The run in use, with a choice if there are several."""
    run, listed = runs.in_use, {one.number: one for one in runs.listed}
    if run is None or len(listed) < 2:
        return run
    with st.columns(3)[0]:
        names = {number: one.name for number, one in listed.items()}
        chosen = listed[one_of(label, label, run.number, names)]
    if chosen.number != run.number:
        runs.history.choose(chosen)
    return chosen


def other_questions[T](project: Project, runs: Runs[T]) -> None:
    """Runs that cannot be shown here are named, and their question can be asked again."""
    if not (others := runs.elsewhere):
        return
    with st.expander(f"{counted(len(others), 'run')} for another question or reading of the file"):
        for run in others:
            differently = ", with the file read differently" * (
                run.question.reading != project.reading
            )
            about = run.question.describe() or "a saved model whose target the file lacks"
            with st.container(horizontal=True, vertical_alignment="center"):
                if button("Go back to it", f"go back to run {run.number}"):
                    go_back_to(project, runs, run)
                    redraw()
                st.write(for_markdown(f"“{run.name}”: {about}{differently}."))
