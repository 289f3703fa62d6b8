"""What did I load, and what is each column for?"""

import streamlit as st

from risklift.core.base.errors import UserError, counted, quoted
from risklift.core.data.roles import features, role_notes
from risklift.core.present.escaping import for_markdown
from risklift.core.project.view import Tabs
from risklift.pages.data_views import loading
from risklift.pages.data_views.question import question_form, state_question
from risklift.pages.data_views.roles import roles_editor
from risklift.pages.server.visitors import current_project
from risklift.pages.widgets import checklist, display
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.inputs import open_tab
from risklift.pages.widgets.lesson_hand_over import resume_lesson
from risklift.pages.widgets.opening import open_recipe_or_model
from risklift.pages.widgets.read_settings import read_settings_form
from risklift.pages.widgets.work import start

project = current_project()
if project is None:
    st.title("Risklift")
    display.answer("Learn who is likely to default or leave, why, and whom an action would help.")
    resume_lesson()
    loading.refusal()
    loading.source_picker(None)
    st.stop()

table = project.table
st.title("Data")
display.answer(
    f"“{table.name}” has {counted(len(table), 'row')} and {counted(len(table.columns), 'column')}."
)
if table.notes:
    st.markdown(f"Check the [{counted(len(table.notes), 'note')} on how it was read](#reading).")
resume_lesson()
loading.refusal()
with st.expander("Open another file or a sample", key=f"another {project.number}"):
    loading.source_picker(project)
open_recipe_or_model(project, "Open a recipe or a saved model")

loading.offer_codes_as_blanks(project)

st.subheader("1. What to predict")
recipe = None
try:
    question_form(project)
    if project.risk.target:
        recipe = project.risk_recipe()
        state_question(project)
    else:
        constants = [name for name, column in table.columns.items() if column.kind == "constant"]
        unusable = f" {quoted(constants)} cannot serve, having only one value." if constants else ""
        st.info(for_markdown(f"Choose a target with at least two classes.{unusable}"))
except UserError as error:
    st.error(for_markdown(error))
with st.container(horizontal=True, vertical_alignment="center"):
    if button("Train a risk model", type="primary", disabled=recipe is None) and recipe:
        start(project.risk_models)
        open_tab(Tabs.MODELS, "One model")
        st.switch_page("pages/models.py")
    st.page_link("pages/explore.py", label="Explore the columns", icon=":material/bar_chart:")
    st.page_link(
        "pages/uplift.py", label="Find whom an action helps", icon=":material/trending_up:"
    )

st.subheader("2. What each column is for")
roles = project.roles()
st.markdown(
    f"Models will use **{counted(len(features(roles)), 'feature')}**. "
    "Double-click a role or a kind to change it."
)
if set_aside := role_notes(roles):
    st.caption("  \n".join(map(for_markdown, set_aside)))
roles_editor(project)
if recipe and not project.risk.time.shape:
    with st.expander(checklist.TITLE):
        checklist.offered_checklist(project)

st.subheader("3. How the file was read", anchor="reading")
st.markdown("\n".join(f"- {for_markdown(text)}" for text in table.notes) or "Nothing was amiss.")
days = dict.fromkeys(table.named("date"), st.column_config.DateColumn(format="YYYY-MM-DD"))
display.grid(table.frame.head(100), height=280, column_config=days)
with st.expander("Read it differently"):
    if settings := read_settings_form("table", table):
        loading.read_again(project, settings)
