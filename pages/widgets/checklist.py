"""The “Known when you decide?” checklist."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from risklift.core.data.leakage.checklist import ChecklistNeededError, Suspect, checklist
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.core.project.runs import Runs
from risklift.core.tasks.risk.result import RiskResult

from .buttons import button
from .inputs import redraw, toggle
from .work import submit, watch

TITLE = "Known when you decide?"


def offered_checklist(project: Project) -> None:
    st.write(
        "A column that was filled in after the outcome makes a model look better than it can be. "
        "Risklift can look for such columns, and for those that the lender sets."
    )
    errand, roles = project.checklist, project.roles()
    request = (project.risk_models.question, roles)
    suspects, work = errand.answer(request), errand.work(request)
    if suspects is None:
        if button("Check the columns", disabled=bool(work and not work.finished)):
            table, target = replace(project.table, source=b""), project.risk.chosen_target()
            errand.begin(request, lambda: submit(checklist, table, target, roles))
            redraw()
        watch(work)
    elif not suspects:
        st.success("No feature looks as if it was recorded afterwards or set by the lender.")
    elif _answered(project, suspects, "Apply"):
        errand.forget()
        redraw()


def asked_for(runs: Runs[RiskResult]) -> Sequence[Suspect]:
    """The suspects for which training stopped, if it did so with the settings as they stand."""
    attempt = runs.attempt
    if attempt and isinstance(attempt.work.error, ChecklistNeededError):
        return () if runs.is_stale(attempt) else attempt.work.error.suspects
    return ()


def required_checklist(project: Project, suspects: Sequence[Suspect]) -> bool:
    """True once the user has answered."""
    st.subheader(TITLE)
    st.warning(
        "There is no result yet. Even without the columns that give the answer away, the model "
        "was too good to be true, so more of them must be hiding."
    )
    return _answered(project, suspects, "Apply and train")


def _answered(project: Project, suspects: Sequence[Suspect], action: str) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        sent = button(action, type="primary")
        st.write("**Tick what you would not yet know when you decide.** It will be set aside.")
    ticked = []
    for reason in dict.fromkeys(suspect.reason for suspect in suspects):
        with st.container(border=True):
            st.write(for_markdown(reason))
            with st.container(horizontal=True, gap="medium"):
                alike = [suspect for suspect in suspects if suspect.reason == reason]
                ticked += [suspect.column for suspect in alike if _is_ticked(project, suspect)]
    if sent:
        project.answer_checklist(suspects, ticked)
    return sent


def _is_ticked(project: Project, suspect: Suspect) -> bool:
    ticks, label = project.view.ticks, for_markdown(suspect.column)
    key = f"set aside {suspect.column}"
    ticks[suspect] = toggle(label, key, ticks.get(suspect, suspect.ticked))
    return ticks[suspect]
