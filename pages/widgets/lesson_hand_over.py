"""Carrying a lesson's methods over to the visitor's own file."""

import streamlit as st

from risklift.core.classroom.lessons import Lesson
from risklift.pages.server.visitors import current_workspace

from .inputs import open_tab

NOTICE_KEY = "notice"
_WAITING = "lesson waiting for a file"


def try_lesson(lesson: Lesson) -> None:
    workspace = current_workspace()
    if workspace.draft is None or workspace.draft.target is None:
        workspace.choices[_WAITING] = lesson
        st.switch_page("pages/data.py")
    workspace.choices.pop(_WAITING, None)
    lesson.set_up(workspace.draft)
    if lesson.compares == "models":
        open_tab("models", "Compare many")
    workspace.choices[NOTICE_KEY] = (
        "Check the outcome and the treatment, then press “Run the study's grid”."
        if lesson.compares == "uplift"
        else "The lesson's methods are filled in. Press “Compare” to run them on your file."
    )
    st.switch_page(f"pages/{lesson.page}.py")


def resume_lesson() -> None:
    """On the Data page, for a visitor who came from a lesson with no file open."""
    workspace = current_workspace()
    if (lesson := workspace.choices.get(_WAITING)) is None:
        return
    if workspace.draft is None:
        st.info("Open a file, and then you can try the lesson on it.")
        return
    text, button = st.columns([4, 1], vertical_alignment="center")
    text.info("Check the target below, then go on with the lesson.")
    if button.button("Try the lesson", type="primary", width="stretch"):
        try_lesson(lesson)
