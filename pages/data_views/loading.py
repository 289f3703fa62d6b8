"""Opening a file or a sample, and settling how a file is read."""

import streamlit as st

from risklift.core.base.errors import UserError, quoted
from risklift.core.data.limits import MAX_FILE_BYTES, MEGABYTE
from risklift.core.data.reading.workbook import sheet_names
from risklift.core.data.samples import SAMPLES, Sample
from risklift.core.data.settings import ReadSettings, SettingNeededError, merged_codes
from risklift.core.present.escaping import for_markdown
from risklift.core.project.draft import Draft, read_usable
from risklift.pages.server.visitors import current_workspace
from risklift.pages.server.workspace import Refusal
from risklift.pages.widgets.inputs import cells
from risklift.pages.widgets.read_settings import read_settings_form
from risklift.pages.widgets.uploads import upload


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
    if (refused := current_workspace().refused) is None:
        return
    st.error(for_markdown(f"{refused.name}: {refused.message}"))
    if not (refused.needed or refused.sheets[1:]):
        return
    key = f"refused {refused.message}"
    if settings := read_settings_form(key, None, refused.needed, refused.settings, refused.sheets):
        _open(refused.name, refused.source, settings)
        st.rerun()


def read_again(draft: Draft, settings: ReadSettings) -> None:
    """If the columns change, the earlier reading is kept to go back to."""
    again = draft.read_again(settings)
    if list(again.table.columns) == list(draft.table.columns):
        current_workspace().draft = again
    else:
        current_workspace().open(again)


def offer_codes_as_blanks(draft: Draft) -> None:
    table = draft.table
    suspected = {name: one.suspected_codes for name, one in table.columns.items()}
    if not (suspected := {name: codes for name, codes in suspected.items() if codes}):
        return
    listed = quoted((f"{', '.join(codes)} in {name}" for name, codes in suspected.items()), 5)
    text, button = st.columns([4, 1], vertical_alignment="center")
    text.warning(for_markdown(f"These may be codes for an unknown value: {listed}."))
    about = "To choose among them, or to undo this, open “Read it differently” below."
    if button.button("Read as blanks", help=about, width="stretch"):
        codes = merged_codes(table.settings.missing_codes, suspected)
        read_again(draft, table.settings.but(missing_codes=codes))
        st.rerun()


def _open(name: str, source: bytes, settings: ReadSettings) -> None:
    workspace = current_workspace()
    try:
        workspace.open(Draft.suggested(read_usable(source, name, settings)))
    except UserError as error:
        needed = error.setting if isinstance(error, SettingNeededError) else None
        workspace.refused = Refusal(name, source, settings, sheet_names(source), str(error), needed)


def _open_sample(sample: Sample) -> None:
    current_workspace().open(Draft.of_sample(sample))
