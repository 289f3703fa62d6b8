"""What would change it, for one case or the whole book?"""

import streamlit as st

from risklift.pages.what_if_views.book_shocks import whole_book
from risklift.pages.what_if_views.case_editor import one_case
from risklift.pages.widgets import display
from risklift.pages.widgets.inputs import lazy_tabs
from risklift.pages.widgets.work import trained

st.title("What-if")
draft = display.open_draft()
work = trained("risk")

case, book = lazy_tabs("what-if", ["One case", "The whole book"])
if case.open:
    with case:
        one_case(draft, work)
if book.open:
    with book:
        whole_book(draft, work)
st.page_link(
    "pages/uplift.py",
    label="This is the model's response. For cause and effect, see Uplift.",
    icon=":material/info:",
)
