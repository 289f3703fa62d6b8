import gc
import weakref
from unittest.mock import Mock

import pytest
from streamlit.testing.v1 import AppTest

from risklift.pages.server import visitors
from risklift.pages.server.idle_store import IdleStore
from tests.serving import ROOT


def workspace_page():
    import streamlit as st

    from risklift.pages.server.visitors import clear_workspace, current_workspace

    st.session_state["workspace"] = current_workspace()
    st.button("Clear my data", on_click=clear_workspace)


@pytest.fixture
def visit():
    return lambda: AppTest.from_function(workspace_page, default_timeout=60).run()


def test_only_idle_values_are_closed_and_dropped():
    clock = Mock(return_value=0)
    store = IdleStore(Mock, clock)
    idle, busy = store.get("idle"), store.get("busy")
    clock.return_value = 50
    assert store.get("busy") is busy
    clock.return_value = 70
    assert store.drop_idle(60) == 1
    assert (idle.close.call_count, busy.close.call_count) == (1, 0)
    assert store.get("busy") is busy
    assert store.get("idle") is not idle


def test_sessions_without_a_cookie_each_keep_their_own_workspace(visit):
    ann, bob = visit(), visit()
    workspace = ann.session_state["workspace"]
    assert bob.session_state["workspace"] is not workspace
    assert ann.run().session_state["workspace"] is workspace


def test_clearing_closes_the_workspace_and_forgets_choices(visit):
    ann = visit()
    workspace = ann.session_state["workspace"]
    workspace.close = Mock()
    ann.session_state["choice"] = "salary"
    ann.button[0].click().run()
    assert workspace.close.call_count == 1
    assert ann.session_state["workspace"] is not workspace
    assert "choice" not in ann.session_state


def test_expiry_frees_the_workspace_and_forgets_choices(visit, monkeypatch):
    ann = visit()
    ann.session_state["choice"] = "salary"
    workspace = weakref.ref(ann.session_state["workspace"])
    visitors.expire_idle_workspaces()
    assert ann.run().session_state["workspace"] is workspace()

    monkeypatch.setenv(visitors.IDLE_VARIABLE, "1e-12")
    visitors.expire_idle_workspaces()
    assert "choice" not in ann.run().session_state
    gc.collect()
    assert workspace() is None


def test_app_runs_as_a_script():
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()
    assert not app.exception
    assert app.title
    assert "Sign in" not in [button.label for button in app.button]


def test_sign_in_comes_before_every_page_once_it_is_set_up():
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.secrets["auth"] = {"client_id": "risklift"}
    assert [button.label for button in app.run().button] == ["Sign in"]
