"""Each visitor's workspace, which outlives reloads, and the job queue that they all share."""

import ctypes
import gc
import math
import os
import secrets
import sys
import threading
from contextlib import suppress
from weakref import WeakSet

import streamlit as st
from streamlit.runtime.app_session import AppSession

from risklift.core.base.errors import UserError
from risklift.core.jobs.queue import JobQueue
from risklift.core.project.browser_tab import BrowserTab
from risklift.core.project.project import Project
from risklift.core.project.workspace import Workspace

from .idle_store import IdleStore
from .middleware import visitor_in
from .sessions import current_session, empty_session

IDLE_VARIABLE = "RISKLIFT_IDLE_MINUTES"
_SESSION_KEY = "_visitor_key"
_SESSION_OWNER = "_visitor_owner"
_SESSION_PROJECT = "_project"
_SESSION_TAB = "_browser_tab"


class Visitor:
    def __init__(self) -> None:
        # Not the cookie: an owner's name may be passed around, and must open nothing.
        self.owner = secrets.token_hex(8)
        self.workspace = Workspace(self.owner)
        self.sessions: WeakSet[AppSession] = WeakSet()

    def close(self) -> None:
        shows_data = not self.workspace.is_empty
        self.workspace.close()
        for session in tuple(self.sessions):
            empty_session(session, redraw=shows_data)


_visitors = IdleStore(Visitor)
_queue = JobQueue()


def job_queue() -> JobQueue:
    return _queue


def current_workspace() -> Workspace:
    """The workspace of the visitor whose page is being drawn. Asking for it counts as use."""
    visitor = _visitors.get(_visitor_key())
    if session := current_session():
        visitor.sessions.add(session)
    if st.session_state.get(_SESSION_OWNER, visitor.owner) != visitor.owner:
        # The earlier workspace expired, or was cleared in another tab.
        _forget_widgets()
    st.session_state[_SESSION_OWNER] = visitor.owner
    return visitor.workspace


def current_project() -> Project | None:
    """A tab stays with the project that it shows, whatever another tab opens meanwhile."""
    project = current_workspace().project(st.session_state.get(_SESSION_PROJECT))
    if project:
        show_project(project)
    return project


def current_tab() -> BrowserTab:
    tab: BrowserTab = st.session_state.setdefault(_SESSION_TAB, BrowserTab())
    return tab


def show_project(project: Project) -> None:
    st.session_state[_SESSION_PROJECT] = project.number


def clear_workspace() -> None:
    """Cancel the visitor's jobs and forget their data. Use it as a button's `on_click`.

    The browser goes on listing an uploaded file until the uploader's key changes, so make the
    workspace's owner part of that key.
    """
    _visitors.drop(_visitor_key())
    _forget_widgets()
    # A moment later, when the page has been redrawn and has let go of the data too.
    release = threading.Timer(2, _release_memory)
    release.daemon = True
    release.start()


def idle_minutes() -> float:
    """How long a workspace is kept after its last use."""
    with suppress(ValueError):
        if 0 < (minutes := float(os.environ.get(IDLE_VARIABLE, "120"))) < math.inf:
            return minutes
    raise UserError(f"{IDLE_VARIABLE} must be a number of minutes above zero, such as 120.")


def expire_idle_workspaces() -> None:
    if _visitors.drop_idle(idle_minutes() * 60):
        _release_memory()


def _visitor_key() -> str:
    # Remembered, because Streamlit reports no cookies while a connection is down.
    if _SESSION_KEY not in st.session_state:
        browser = visitor_in(st.context.cookies) or secrets.token_hex(32)
        # Two people who sign in one after the other on the same browser share nothing.
        st.session_state[_SESSION_KEY] = f"{browser} {st.user.get('sub', '')}"
    return str(st.session_state[_SESSION_KEY])


def _forget_widgets() -> None:
    key = _visitor_key()
    st.session_state.clear()
    st.session_state[_SESSION_KEY] = key


def _release_memory() -> None:
    """Hand freed memory back to the system; the allocators would keep it for reuse."""
    gc.collect()
    if arrow := sys.modules.get("pyarrow"):
        arrow.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
