"""Carrying a lesson's methods over to the visitor's own file."""

import streamlit as st

from risklift.core.classroom.lessons import LESSONS
from risklift.core.project.view import Tabs
from risklift.pages.server.visitors import current_project, current_workspace

from .buttons import button
from .inputs import open_tab


def try_lesson(name: str) -> None:
    workspace, project, lesson = current_workspace(), current_project(), LESSONS[name]
    if project is None or project.risk.target is None:
        workspace.classroom.waiting = name
        st.switch_page("pages/data.py")
    workspace.classroom.waiting = None
    lesson.set_up(project)
    if lesson.compares == "models":
        open_tab(Tabs.MODELS, "Compare many")
    workspace.notices.append(
        "Check the outcome and the treatment, then press “Run the study's grid”."
        if lesson.compares == "uplift"
        else "The lesson's methods are filled in. Press “Compare” to run them on your file."
    )
    st.switch_page(f"pages/{lesson.page}.py")


def resume_lesson() -> None:
    """On the Data page, for a visitor who came from a lesson with no file open."""
    if (name := current_workspace().classroom.waiting) is None:
        return
    if current_project() is None:
        st.info("Open a file, and then you can try the lesson on it.")
        return
    text, beside = st.columns([4, 1], vertical_alignment="center")
    text.info("Check the target below, then go on with the lesson.")
    with beside:
        if button("Try the lesson", type="primary", width="stretch"):
            try_lesson(name)
