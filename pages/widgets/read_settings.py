"""The form that overrides how a file is read."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from risklift.core.data.settings import ReadSettings, merged_codes
from risklift.core.data.table import Table

from .inputs import cells, scoped

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp850": "Western European (DOS)",
    "mac-roman": "Western European (Mac)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
_SETTINGS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "separator": (
        "Separator",
        {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Spaces"},
    ),
    "encoding": ("Encoding", _ENCODINGS),
    "header_line": ("Column names", {0: "None", **{n: f"Line {n}" for n in range(1, 51)}}),
    "decimal": ("Decimal mark", {".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"}),
    "day_first": ("Dates", {True: "Day first", False: "Month first"}),
    "ragged": ("Rows of the wrong length", {"pad": "Pad or cut to fit", "skip": "Leave out"}),
    "totals_row": ("Totals", {True: "The last row is one", False: "Keep every row"}),
}


def read_settings_form(
    key: str,
    table: Table | None = None,
    needed: str | None = None,
    given: ReadSettings | None = None,
    sheets: tuple[str, ...] = (),
) -> ReadSettings | None:
    """The new settings, once the user sends the form. The `needed` one comes first."""
    given = table.settings if table else given or ReadSettings()
    found = table.found if table else ReadSettings()
    offered = dict(sorted(_SETTINGS.items(), key=lambda item: item[0] != needed))
    if sheets := table.sheets if table else sheets:
        offered = {"sheet": ("Sheet", {sheet: sheet for sheet in sheets})} | offered
        del offered["separator"], offered["encoding"]
    chosen: dict[str, Any] = {}
    with st.form(scoped(f"read settings {key}"), clear_on_submit=True, border=False):
        for (name, (label, options)), place in zip(
            offered.items(), cells(len(offered)), strict=True
        ):
            now, detected = getattr(given, name), getattr(found, name)
            chosen[name] = place.selectbox(
                f"**{label}: choose this**" if name == needed else label,
                options,
                index=list(options).index(now) if now in options else None,
                format_func=options.__getitem__,
                placeholder="Automatic"
                if detected is None
                else f"Found: {options.get(detected, detected)}",
            )
        if table:
            chosen["missing_codes"] = _missing_codes(table)
        sent = st.form_submit_button("Read the file again")
    return given.but(**chosen) if sent else None


def _missing_codes(table: Table) -> dict[str, tuple[str, ...]]:
    marked = [
        (name, code) for name, codes in table.settings.missing_codes.items() for code in codes
    ]
    suspected = [
        (name, code) for name, one in table.columns.items() for code in one.suspected_codes
    ]
    chosen: list[tuple[str, str]] = []
    if offered := list(dict.fromkeys(marked + suspected)):
        label = "Codes that stand for a missing value"
        chosen += st.multiselect(label, offered, marked, lambda pair: f"{pair[1]} in {pair[0]}")
    left, right, _ = st.columns([1, 1, 2])
    column = left.selectbox("Another code: its column", list(table.columns), index=None)
    typed = right.text_input("The code", placeholder="Such as -1 or refused").strip()
    if column and typed:
        chosen.append((column, typed))
    return merged_codes(*({name: (code,)} for name, code in chosen))
