"""Opening a file or a sample, and settling how a file is read."""

from dataclasses import replace

import streamlit as st

from core.base.errors import UserError, counted
from core.data.limits import MAX_FILE_BYTES, MEGABYTE
from core.data.reading.read import read_table
from core.data.samples import SAMPLES, Sample
from core.data.settings import ReadSettings, SettingNeededError
from core.data.table import Table
from core.data.target import MIN_ROWS
from core.output.escaping import for_markdown
from core.study.draft import Draft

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
    """Read the open file differently, keeping every choice that still applies."""
    table = _usable(read_table(draft.table.source, draft.table.name, settings))
    for name in settings.kinds.keys() & table.columns.keys() & draft.table.columns.keys():
        before, after = draft.table.columns[name], table.columns[name]
        if after.kind != before.kind and after.missing - before.missing > len(table) / 5:
            lost = counted(after.missing - before.missing, "value")
            raise UserError(f"As a {after.kind}, “{name}” would lose {lost}; choose another kind.")
    if list(table.columns) == list(draft.table.columns):
        current_workspace().draft = replace(draft, table=table)
    else:
        current_workspace().open(Draft.suggested(table))


def _open(name: str, source: bytes, settings: ReadSettings) -> None:
    workspace = current_workspace()
    try:
        workspace.open(Draft.suggested(_usable(read_table(source, name, settings))))
    except UserError as error:
        workspace.refused = (name, source, error)


def _usable(table: Table) -> Table:
    if len(table) < MIN_ROWS:
        raise UserError(
            f"The table has only {counted(len(table), 'row')}; use one with at least {MIN_ROWS}."
        )
    return table


def _open_sample(sample: Sample) -> None:
    current_workspace().open(Draft.of_sample(sample))
