"""The page list, and what every page has around it."""

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.core.project.workspace import Workspace
from risklift.pages.server.sessions import ERASED_KEY
from risklift.pages.server.visitors import (
    clear_workspace,
    current_project,
    current_tab,
    current_workspace,
    idle_minutes,
)

from .buttons import prepare_buttons
from .display import refusals
from .inputs import begin_page

PAGES = {
    "Data": {"data": "Data", "explore": "Explore"},
    "Risk": {
        "features": "Features",
        "models": "Models",
        "explain": "Explain",
        "what_if": "What-if",
        "cut_off": "Cut-off",
        "forecast": "Forecast",
    },
    "Uplift": {"uplift": "Uplift", "targeting": "Targeting"},
    "Share": {"score": "Score and report"},
    "Learn": {"classroom": "Classroom"},
}
# The uploader's own hint is hidden because it rounds the limit up to 1GB.
_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 2.6rem 2.5rem 4rem; max-width: 1400px; }
[data-testid="stMainBlockContainer"] h1 { font-size: 1.9rem; padding-bottom: 0.7rem; }
[data-testid="stMainBlockContainer"] h3 { font-size: 1.25rem; }
[data-testid="stSidebarHeader"] { height: 2.2rem; margin-bottom: 0; }
[data-testid="stFileUploaderDropzoneInstructions"] { visibility: hidden; }
[data-testid="stSidebarNavLink"] { margin-block: 0; line-height: 1.7; }
[data-testid="stNavSectionHeader"] { margin-top: 0.1rem; }
[data-testid="stSidebarUserContent"] { padding-block: 0.3rem 0; }
[data-tag], [data-tag] span { height: auto; white-space: normal; }
[data-testid="stElementContainer"]:has(.unseen) { display: none; }
.st-key-answer p { font-size: 1.15rem; }
</style>"""


def main() -> None:
    st.set_page_config(page_title="Risklift", layout="wide", initial_sidebar_state=220)
    groups = {
        group: [st.Page(f"pages/{name}.py", title=title) for name, title in pages.items()]
        for group, pages in PAGES.items()
    }
    page = st.navigation(groups, expanded=True)
    st.html(_STYLE)
    if st.session_state.pop(ERASED_KEY, False):
        st.info(
            "Your files and results have been erased, either in another tab or after "
            f"{idle_minutes():g} idle minutes."
        )
    workspace, project = current_workspace(), current_project()
    workspace.land()
    while workspace.notices:
        st.toast(for_markdown(workspace.notices.pop(0)), duration="long")
    _sidebar(workspace, project)
    begin_page(page.title, project)
    prepare_buttons()
    with (tab := current_tab()).drawing(page.title, project), refusals():
        if tab.is_outdated:
            st.toast(
                "Another tab changed this file's settings or model, so no button was acted on. "
                "This page is now up to date; check it, and click again.",
                duration="long",
            )
        page.run()


def _sidebar(workspace: Workspace, project: Project | None) -> None:
    with st.sidebar:
        if st.user.get("is_logged_in"):
            st.button("Sign out", type="tertiary", on_click=st.logout)
        if workspace.is_empty:
            return
        if project:
            st.caption(
                f"**{for_markdown(project.table.name)}** · {counted(len(project.table), 'row')}"
            )
        with st.popover("Clear my data", type="tertiary"):
            st.write(
                "This forgets your files, choices and results now. Otherwise they are forgotten "
                f"after {idle_minutes():g} idle minutes."
            )
            st.button("Clear everything", on_click=clear_workspace)
