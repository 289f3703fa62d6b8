"""Opening a file or a sample, and settling how a file is read."""

import streamlit as st

from core.base.errors import UserError
from core.data.limits import MAX_FILE_BYTES, MEGABYTE
from core.data.samples import SAMPLES, Sample
from core.data.settings import ReadSettings, SettingNeededError
from core.output.escaping import for_markdown
from core.study.draft import Draft, read_usable

from .inputs import cells
from .read_settings import read_settings_form
from .uploads import upload
from .visitors import current_workspace


def source_picker() -> None:
    workspace = current_workspace()
    label = (
        "Upload a table of loans, firms or staff, one per row (CSV, TSV or Excel, up to "
        f"{MAX_FILE_BYTES // MEGABYTE} MB)"
    )
    if file := upload(label, "table"):
        _open(*file, ReadSettings())
        st.rerun()
    st.write("Or try a sample:")
    for sample, place in zip(SAMPLES, cells(len(SAMPLES)), strict=True):
        with place:
            st.button(sample.title, on_click=_open_sample, args=(sample,), width="stretch")
            st.caption(sample.description)
    for place, earlier in enumerate(workspace.earlier_drafts):
        name = for_markdown(earlier.table.name)
        st.button(
            f"Go back to {name}",
            key=f"back {place}",
            on_click=workspace.open,
            args=(earlier,),
            type="tertiary",
        )


def refusal() -> None:
    """Why the last file was not opened, with the settings that may settle it."""
    workspace = current_workspace()
    if workspace.refused is None:
        return
    name, source, error = workspace.refused
    st.error(for_markdown(f"{name}: {error}"))
    if isinstance(error, SettingNeededError) and (
        settings := read_settings_form("refused", needed=error.setting)
    ):
        _open(name, source, settings)
        st.rerun()


def read_again(draft: Draft, settings: ReadSettings) -> None:
    """If the columns change, the earlier reading is kept to go back to."""
    again = draft.read_again(settings)
    if list(again.table.columns) == list(draft.table.columns):
        current_workspace().draft = again
    else:
        current_workspace().open(again)


def _open(name: str, source: bytes, settings: ReadSettings) -> None:
    workspace = current_workspace()
    try:
        workspace.open(Draft.suggested(read_usable(source, name, settings)))
    except UserError as error:
        workspace.refused = (name, source, error)


def _open_sample(sample: Sample) -> None:
    current_workspace().open(Draft.of_sample(sample))
