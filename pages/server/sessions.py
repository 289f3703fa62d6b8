"""Handing a tab a file, and making Streamlit let go of a visitor's data.

A tab's widgets, fragments and downloads refer to the tables and results that they showed,
even after the tab has closed. Streamlit offers no way to drop them, so this reaches into its
private parts; a browser test shows whether that still works.
"""

import mimetypes

from streamlit import runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx

ERASED_KEY = "_erased"


def current_session() -> AppSession | None:
    """The tab whose page is being drawn, if there is a real server."""
    context = get_script_run_ctx(suppress_warning=True)
    if context is None or not runtime.exists():
        return None
    manager = getattr(runtime.get_instance(), "_session_mgr", None)
    found = manager and manager.get_session_info(context.session_id)
    return found.session if found else None


def file_address(name: str, content: bytes) -> str:
    """Where the tab that is being drawn can fetch the file, until it has been redrawn twice."""
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return runtime.get_instance().media_file_mgr.add(
        content, kind, "download", file_name=name, is_for_static_download=True
    )


def empty_session(session: AppSession, redraw: bool) -> None:
    """Drop what the tab holds. Redrawing an open tab takes the data off its screen too."""
    server, is_drawing = runtime.get_instance(), session is current_session()
    session.session_state.clear()
    session.session_state._new_widget_state.widget_metadata.clear()
    session._fragment_storage.clear()
    server.uploaded_file_mgr.remove_session_files(session.id)
    server.dataframe_source_mgr.clear_all_for_session(session.id)
    server.media_file_mgr.clear_session_refs(session.id)
    for _ in range(2):  # the first time only marks a download for removal
        server.media_file_mgr.remove_orphaned_files()
    if redraw and server.is_active_session(session.id) and not is_drawing:
        session.session_state[ERASED_KEY] = True
        session._event_loop.call_soon_threadsafe(session.request_rerun, None)
