"""Risklift's web app. Start it with `risklift`, or with `streamlit run app.py`."""

import streamlit as st

from risklift.pages.server import startup
from risklift.pages.widgets import navigation

guard = startup.checked_guard()


# Defined here because Streamlit finds pages relative to this function's file.
def main() -> None:
    guard.require_sign_in()
    navigation.main()


# Given a function, Streamlit does not treat pages/ as a folder of scripts to run on their own.
app = st.App(main, middleware=startup.middleware(guard), lifespan=startup.lifespan)

# AppTest runs this file as a script.
if __name__ == "__main__":
    main()
