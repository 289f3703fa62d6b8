"""The real server set-up around one small page, which shows what the workspace holds."""

import sys
import tempfile

import streamlit as st

from risklift.pages.server import startup
from risklift.pages.server.visitors import clear_workspace, current_workspace, job_queue
from tests import job_examples

TEMPORARY_FOLDER = tempfile.gettempdir()


def report_temporary_files(event, details):
    # Linux makes a nameless temporary file by opening the folder itself.
    if event == "tempfile.mkstemp" or (event == "open" and details[0] == TEMPORARY_FOLDER):
        print("Temporary file", flush=True)


sys.addaudithook(report_temporary_files)


def main():
    workspace = current_workspace()
    held = vars(workspace).setdefault("probe", {})
    if upload := st.file_uploader("File", key=f"file {workspace.owner}"):
        held["size"] = upload.size
    if st.button("Work"):
        held["job"] = job_queue().submit(workspace.owner, job_examples.run_until_cancelled)
    if st.button("Break"):
        float(upload.name)
    st.button("Clear my data", on_click=clear_workspace)
    state = held["job"].state if "job" in held else None
    st.text(f"Holding {held.get('size', 0)} bytes; job {state}")


app = st.App(
    main, middleware=startup.middleware(startup.checked_guard()), lifespan=startup.lifespan
)
