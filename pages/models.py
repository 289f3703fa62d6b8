"""Which method predicts best, and how sure is that?"""

import streamlit as st

from risklift.core.project.view import Tabs
from risklift.pages.models_views.model_grid import model_grid
from risklift.pages.models_views.one_model import one_model
from risklift.pages.widgets import display
from risklift.pages.widgets.inputs import lazy_tabs
from risklift.pages.widgets.runs import show_runs

st.title("Models")
project = display.open_project()

single, several, listed = lazy_tabs(Tabs.MODELS, ["One model", "Compare many", "Runs"])
if single.open:
    with single:
        one_model(project)
if several.open:
    with several:
        model_grid(project)
if listed.open:
    with listed:
        show_runs(project, project.risk_models)
