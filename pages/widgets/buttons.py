"""Buttons that act on what is on the screen.

A field that was typed in but not confirmed reaches the server only with the click. So no button
carries values from the run that drew it, as a callback's arguments or a ready-made download would.
Each acts in the run that its click starts, and is placed in the code after the fields that it uses.
"""

import json
import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.present.escaping import for_markdown
from risklift.core.present.exports import csv_download
from risklift.pages.server.sessions import file_address
from risklift.pages.server.visitors import current_tab

from .inputs import scoped

SCRIPT = Path(__file__).with_name("buttons.js").read_text()
_WANTED = "_download_wanted"


def prepare_buttons() -> None:
    """Once on every page. A download that was asked for on another is given up."""
    if not st.session_state.get(_WANTED, "").endswith(scoped("")):
        st.session_state.pop(_WANTED, None)
    _run(SCRIPT)


def button(label: str, key: str = "", **options: Any) -> bool:
    """Do not disable it by what a typed field holds: it would miss the click that confirms it."""
    pressed = st.button(label, key=scoped(f"button {key or label}"), **options)
    return pressed and not current_tab().is_outdated


def download(
    label: str, name: str, make: Callable[[], bytes | str], primary: bool = False, key: str = ""
) -> None:
    """The file is made only when it is asked for."""
    key, state = f"download {label} {key}", st.session_state
    with st.container(width="content"):
        kind = "primary" if primary else "secondary"
        if button(label, key, icon=":material/download:", type=kind):
            # Noted, since another click may cut this run short while the file is being made.
            state[_WANTED] = scoped(key)
        if state.get(_WANTED) != scoped(key):
            return
        name = re.sub(r"[^\w.+()-]+", "-", name).strip(".-")
        try:
            with st.spinner("Making the file"):
                content = make()
        except UserError as error:
            st.error(for_markdown(error))
        except Exception:
            del state[_WANTED]  # or every later click would fail in the same way
            raise
        else:
            address = file_address(name, content.encode() if isinstance(content, str) else content)
            _run(f"riskliftSave(...{json.dumps([secrets.token_hex(8), address, name])})")
        del state[_WANTED]


def table_download(
    label: str, name: str, make: Callable[[], pd.DataFrame], primary: bool = False
) -> None:
    download(label, f"{name}.csv", lambda: csv_download(make()), primary)


def _run(script: str) -> None:
    st.html(f'<span class="unseen"></span><script>{script}</script>', unsafe_allow_javascript=True)
