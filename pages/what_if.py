"""What would change it, for one case or the whole book?"""

import streamlit as st

from risklift.core.project.view import Tabs
from risklift.pages.what_if_views.book_shocks import whole_book
from risklift.pages.what_if_views.case_editor import one_case
from risklift.pages.widgets import display
from risklift.pages.widgets.in_use import risk_model
from risklift.pages.widgets.inputs import lazy_tabs

st.title("What-if")
project = display.open_project()
run = risk_model(project)

case, book = lazy_tabs(Tabs.WHAT_IF, ["One case", "The whole book"])
if case.open:
    with case:
        one_case(project, run)
if book.open:
    with book:
        whole_book(project, run)
st.page_link(
    "pages/uplift.py",
    label="This is the model's response. For cause and effect, see Uplift.",
    icon=":material/info:",
)
