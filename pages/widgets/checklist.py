"""The “Known when you decide?” checklist."""

from collections.abc import Sequence

import streamlit as st

from risklift.core.data.leakage.checklist import ChecklistNeededError, Suspect, apply_checklist
from risklift.core.jobs.calls import find_suspects
from risklift.core.present.escaping import for_markdown
from risklift.core.project.draft import Draft
from risklift.pages.server.visitors import current_workspace

from .inputs import kept, toggle
from .work import start, watch

TITLE = "Known when you decide?"


def offered_checklist(draft: Draft) -> None:
    workspace, recipe = current_workspace(), draft.risk_recipe()
    st.write(
        "A column that was filled in after the outcome makes a model look better than it can be. "
        "Risklift can look for such columns, and for those that the lender sets."
    )
    work = workspace.done("checklist")
    if work is None or not work.matches(draft.table, recipe):
        if st.button("Check the columns", disabled=workspace.running("checklist")):
            start("checklist", find_suspects, recipe, draft.table)
        watch("checklist")
    elif not work.result:
        st.success("No feature looks as if it was recorded afterwards or set by the lender.")
    elif _answered(draft, work.result, "Apply"):
        workspace.forget("checklist")
        st.rerun()


def required_checklist(draft: Draft) -> bool:
    """Ask the checklist if training stopped for it. True once the user has answered."""
    work = current_workspace().latest.get("risk")
    if work is None or not isinstance(error := work.job.error, ChecklistNeededError):
        return False
    if not work.matches(draft.table, draft.risk_recipe()):
        return False
    st.subheader(TITLE)
    st.warning(
        "There is no result yet. Even without the columns that give the answer away, the model "
        "was too good to be true, so more of them must be hiding."
    )
    return _answered(draft, error.suspects, "Apply and train")


def _answered(draft: Draft, suspects: Sequence[Suspect], action: str) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        sent = st.button(action, type="primary")
        st.write("**Tick what you would not yet know when you decide.** It will be set aside.")
    ticked = []
    for reason in dict.fromkeys(suspect.reason for suspect in suspects):
        with st.container(border=True):
            st.write(for_markdown(reason))
            with st.container(horizontal=True, gap="medium"):
                alike = [suspect for suspect in suspects if suspect.reason == reason]
                ticked += [suspect.column for suspect in alike if _is_ticked(draft, suspect)]
    if sent:
        answered = apply_checklist(draft.roles(), suspects, ticked)
        draft.edits |= {suspect.column: answered[suspect.column] for suspect in suspects}
    return sent


def _is_ticked(draft: Draft, suspect: Suspect) -> bool:
    key = f"set aside {suspect.column} {suspect.ticked}"
    return kept(draft, toggle, for_markdown(suspect.column), key, suspect.ticked)
