"""Scoring a new file with a trained model, in the background."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

import streamlit as st

from core.base.errors import counted
from core.jobs.calls import score_file
from core.output.escaping import for_markdown

from . import display
from .downloads import download
from .visitors import current_workspace, job_queue
from .work import watch
from .workspace import Work


def score_new_file(trained: Work[Any]) -> None:
    workspace, name = current_workspace(), f"{trained.result.task.kind} scores"
    # A new key after each upload lets Streamlit drop its own copy of the file.
    key = f"{name} {workspace.owner} {workspace.uploads}"
    st.file_uploader(
        "Upload a file to score. It needs only the columns that the model uses",
        key=key,
        on_change=_start,
        args=(name, key, trained),
    )
    watch(name)
    work = workspace.done(name)
    if work is None or not work.matches(trained.table, trained.recipe):
        return
    scored = work.result
    st.write(for_markdown(f"Scored {counted(scored.rows, 'row')} of “{scored.name}”."))
    download("Scores", f"{PurePath(scored.name).stem}-scores.csv", lambda: scored.csv, primary=True)
    display.grid(scored.first_rows)
    display.notes(scored.notes, expanded=True)


def _start(name: str, key: str, trained: Work[Any]) -> None:
    if upload := st.session_state.get(key):
        workspace = current_workspace()
        workspace.uploads += 1
        result = replace(trained.result, evidence=None)
        job = job_queue().submit(
            workspace.owner, score_file, result, upload.getvalue(), upload.name
        )
        workspace.begin(name, Work(job, trained.table, trained.recipe))
