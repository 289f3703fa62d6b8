"""Taking a file from the visitor."""

import streamlit as st

from risklift.pages.server.visitors import current_workspace


def upload(label: str, name: str) -> tuple[str, bytes] | None:
    """The file's name and bytes, once, on the run after it arrives."""
    workspace = current_workspace()
    # A new key after each upload lets Streamlit drop its own copy of the file.
    key = f"{name} {workspace.owner} {workspace.uploads}"
    st.file_uploader(label, key=key, on_change=_take, args=(name, key))
    return workspace.arrived.pop(name, None)


def _take(name: str, key: str) -> None:
    if file := st.session_state.get(key):
        workspace = current_workspace()
        workspace.uploads += 1
        workspace.arrived[name] = (file.name, file.getvalue())
