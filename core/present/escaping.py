"""Users' text stays text: one function for each kind of output."""

import html
import re

import pandas as pd

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# What Streamlit acts on even after escapes are undone: bare links, emoji codes and arrows.
_STILL_ACTIVE = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)
_WORD_JOINER = "\u2060"
# With the full-width forms of the four signs, which Excel converts in East Asian settings.
_SIGN = "[-=+@\uff1d\uff0b\uff0d\uff20]"
_FORMULA = f"^(?:\\s*{_SIGN}|[\t\r])"
_NUMBER = " *[+-] *[$€£¥]?[0-9.,' \u00a0\u202f]*(?:[eE][+-]?[0-9]+)? *[%$€£¥]? *"
_OTHER_SEPARATOR = {",": ";", ";": ","}


def for_markdown(text: object) -> str:
    """For any Streamlit label, alert, caption or table cell."""
    inert = _STILL_ACTIVE.sub(_WORD_JOINER, " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\1", inert)


def for_chart(text: object) -> str:
    """For any Plotly label, which would render tags, fill in %{fields} and typeset $maths$."""
    return html.escape(str(text), quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def for_csv(cells: pd.Series[str], separator: str) -> pd.Series[str]:
    """Cells as they are written, with an apostrophe before whatever would run as a formula.

    A spreadsheet that expects the other separator ignores the quotes, and starts a new cell at
    that separator or a line break. So the text after those is made inert too.
    """
    breaks = f"{_OTHER_SEPARATOR[separator]}\t\r\n"
    # A bare sign is no number here: the closing quote would follow it as the start of a text.
    number = rf"(?=[^\d{breaks}]*\d){_NUMBER}(?:[{breaks}]|\Z)"
    inner_formula = rf'(?<=[{breaks}])(?=["\s]*{_SIGN})(?!{number})'
    codes, found = cells.astype("string[pyarrow]").fillna("").factorize()
    texts = pd.Series(found)  # patterns are slow, and most cells repeat
    if len(suspects := texts[texts.str.contains(_FORMULA)]):
        texts.update("'" + suspects[~suspects.str.fullmatch(_NUMBER)])
    if len(suspects := texts[texts.str.contains(f'[{breaks}]["\\s]*{_SIGN}')]):
        texts.update(suspects.str.replace(re.compile(inner_formula), "'", regex=True))
    # Quoted too is whatever could call a function if two cells ran together.
    if len(suspects := texts[texts.str.contains(f'["{separator};\t\r\n(|]')]):
        texts.update('"' + suspects.str.replace('"', '""') + '"')
    return pd.Series(texts.array.take(codes), cells.index)
