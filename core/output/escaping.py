"""Users' text stays text: one function for each kind of output."""

import html
import re

import pandas as pd

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# What Streamlit acts on even after escapes are undone: bare links, emoji codes and arrows.
_STILL_ACTIVE = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)
_WORD_JOINER = "\u2060"
# With the full-width forms of the four signs, which Excel converts in East Asian settings.
_FORMULA = "^(?:\\s*[-=+@\uff1d\uff0b\uff0d\uff20]|[\t\r])"
_SIGNED_NUMBER = "^ *[+-] *[$€£¥]?[0-9.,' \u00a0\u202f]*(?:[eE][+-]?[0-9]+)? *[%$€£¥]? *$"


def for_markdown(text: object) -> str:
    """For any Streamlit label, alert, caption or table cell."""
    inert = _STILL_ACTIVE.sub(_WORD_JOINER, " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\1", inert)


def for_chart(text: object) -> str:
    """For any Plotly label, which would render tags, fill in %{fields} and typeset $maths$."""
    return html.escape(str(text), quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def for_spreadsheet(cells: "pd.Series[str]") -> "pd.Series[str]":
    """For CSV cells: an apostrophe before whatever would run as a formula. Numbers stay numbers."""
    cells = cells.astype("string[pyarrow]")
    distinct = pd.Series(cells.unique())  # patterns are slow, and most cells repeat
    suspects = distinct[distinct.str.contains(_FORMULA, na=False)]
    formulas = suspects[~suspects.str.contains(_SIGNED_NUMBER)]
    return cells.mask(cells.isin(formulas), "'" + cells) if len(formulas) else cells
