"""The page list."""

import streamlit as st

from .visitors import current_workspace


def _home() -> None:
    current_workspace()
    st.title("Risklift")


def main() -> None:
    st.set_page_config(page_title="Risklift", layout="wide", menu_items={"About": "Risklift"})
    st.navigation([st.Page(_home, title="Risklift")]).run()
