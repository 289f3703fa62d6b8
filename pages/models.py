"""Which method predicts best, and how sure is that?"""

import streamlit as st

from pages.common import display
from pages.common.inputs import lazy_tabs
from pages.common.model_grid import model_grid
from pages.common.one_model import one_model

st.title("Models")
draft = display.open_draft(with_target=True)

single, several = lazy_tabs("models", ["One model", "Compare many"])
if single.open:
    with single:
        one_model(draft)
if several.open:
    with several:
        model_grid(draft)
