"""Which method predicts best, and how sure is that?"""

import streamlit as st

from risklift.pages.models_views.model_grid import model_grid
from risklift.pages.models_views.one_model import one_model
from risklift.pages.widgets import display
from risklift.pages.widgets.inputs import lazy_tabs

st.title("Models")
draft = display.open_draft(with_target=True)

single, several = lazy_tabs("models", ["One model", "Compare many"])
if single.open:
    with single:
        one_model(draft)
if several.open:
    with several:
        model_grid(draft)
