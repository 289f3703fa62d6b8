"""Taking a file from the visitor."""

import streamlit as st

from risklift.core.data.settings import ReadSettings
from risklift.core.project.workspace import File
from risklift.pages.server.visitors import current_workspace

from .inputs import scoped


def upload(label: str, key: str) -> File | None:
    """The file, once, on the run in which it arrives."""
    # A new key after each upload lets Streamlit drop its own copy of the file.
    counter = f"{key} uploads"
    uploads = st.session_state.get(counter, 0)
    key = scoped(f"{key} {current_workspace().owner}")
    if file := st.session_state.get(f"{key} {uploads}"):
        st.session_state[counter] = uploads = uploads + 1
    st.file_uploader(label, key=f"{key} {uploads}")
    return File(file.name, file.getvalue(), ReadSettings()) if file else None
