"""Opening a file or a sample, and settling how a file is read."""

from dataclasses import replace

import streamlit as st

from risklift.core.base.errors import counted, quoted
from risklift.core.data.limits import MAX_FILE_BYTES, MEGABYTE
from risklift.core.data.samples import SAMPLES
from risklift.core.data.settings import ReadSettings, merged_codes
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.pages.server.visitors import current_workspace, show_project
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.inputs import cells, redraw
from risklift.pages.widgets.read_settings import read_settings_form
from risklift.pages.widgets.uploads import upload


def source_picker(shown: Project | None) -> None:
    workspace = current_workspace()
    label = (
        "Upload a table of loans, firms or staff, one per row (CSV, TSV or Excel, up to "
        f"{MAX_FILE_BYTES // MEGABYTE} MB)"
    )
    if file := upload(label, "table"):
        _turn_to(workspace.open_file(file))
    st.write("Or try a sample:")
    for sample, place in zip(SAMPLES, cells(len(SAMPLES), across=3), strict=True):
        with place:
            if button(sample.title, width="stretch"):
                _turn_to(workspace.open(Project.of_sample(sample)))
            st.caption(sample.description)
    names = [one.table.name for one in workspace.projects]
    for other in workspace.projects:
        label = f"Go back to {for_markdown(other.table.name)}"
        if names.count(other.table.name) > 1:
            runs = sum(len(history.runs) for history in other.histories)
            label += f" ({counted(len(other.table), 'row')}, {counted(runs, 'run')})"
        if other is not shown and button(label, f"back {other.number}", type="tertiary"):
            _turn_to(workspace.open(other))


def refusal() -> None:
    """Why the last file was not opened, with the settings that may settle it."""
    workspace = current_workspace()
    if (refused := workspace.refused) is None:
        return
    file = refused.file
    st.error(for_markdown(f"{file.name}: {refused.message}"))
    if not (refused.needed or refused.sheets[1:]):
        return
    key = f"refused {refused.message}"
    if settings := read_settings_form(key, None, refused.needed, file.settings, refused.sheets):
        _turn_to(workspace.open_file(replace(file, settings=settings)))


def read_again(project: Project, settings: ReadSettings) -> None:
    _turn_to(current_workspace().read_again(project, settings))


def offer_codes_as_blanks(project: Project) -> None:
    table = project.table
    suspected = {name: one.suspected_codes for name, one in table.columns.items()}
    suspected.pop(project.risk.time.end or "", None)  # there, a placeholder means still open
    if not (suspected := {name: codes for name, codes in suspected.items() if codes}):
        return
    listed = quoted((f"{', '.join(codes)} in {name}" for name, codes in suspected.items()), 5)
    text, beside = st.columns([4, 1], vertical_alignment="center")
    text.warning(for_markdown(f"These may be codes for an unknown value: {listed}."))
    about = "To choose among them, or to undo this, open “Read it differently” below."
    with beside:
        pressed = button("Read as blanks", help=about, width="stretch")
    if pressed:
        codes = merged_codes(table.settings.missing_codes, suspected)
        read_again(project, table.settings.but(missing_codes=codes))


def _turn_to(project: Project | None) -> None:
    if project:
        show_project(project)
    redraw()
