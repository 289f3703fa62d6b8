"""Score a new file, and take the report, model and recipe away."""

import streamlit as st

from risklift.core.present.escaping import for_markdown
from risklift.core.project.runs import Run
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.tasks.uplift.result import UpliftResult
from risklift.pages.server.visitors import current_project, current_workspace
from risklift.pages.widgets import display
from risklift.pages.widgets.downloads import model_downloads
from risklift.pages.widgets.in_use import introduce
from risklift.pages.widgets.inputs import one_of
from risklift.pages.widgets.opening import open_recipe_or_model
from risklift.pages.widgets.risk_results import show_risk_result
from risklift.pages.widgets.runs import other_questions
from risklift.pages.widgets.scoring import score_new_file
from risklift.pages.widgets.uplift_results import show_uplift_result
from risklift.pages.widgets.work import watch_runs

st.title("Score and report")
workspace, project = current_workspace(), current_project()
top = st.container()
models = {model.number: model for model in workspace.models(project)}
open_recipe_or_model(project, "Open a saved model", expanded=not models)
with st.container():
    for runs in project.models if project else ():
        if runs.is_running:
            watch_runs(runs)
if not models:
    with top:
        display.answer("Train a risk or uplift model, or open one that you saved.")
    st.page_link("pages/models.py", label="Go to Models", icon=":material/arrow_forward:")
    if project:
        for runs in project.models:
            other_questions(project, runs)
    st.stop()

model = in_use = next(iter(models.values()))
if len(models) > 1:
    with st.columns(2)[0]:
        names = {
            number: f"{one.name} ({one.result.task.kind})" for number, one in sorted(models.items())
        }
        names |= {one.number: f"{one.name} (saved, no table)" for one in workspace.saved_models}
        model = models[one_of("Model", "scoring model", in_use.number, names)]
    if model is not in_use:
        workspace.choose(project, model)
result = model.result
with top:
    if project and isinstance(model, Run):
        introduce(next(runs for runs in project.models if runs.holds(model)), model)
    else:
        name, data = map(for_markdown, (model.name, result.summary.data_name))
        st.caption(f"Model in use: **{name}**, a saved model that was trained on “{data}”.")
    display.answer(result.finding())

st.subheader("1. Take it away")
model_downloads(model)
holds_rows = result.model.holds_rows
st.caption(
    (
        "This model is an exact SVM, so its file **holds training rows**. "
        if holds_rows
        else "The model file holds no training rows. "
    )
    + "Column names, category names, medians and cut points remain in it. "
    "The report holds no individual rows."
)

st.subheader("2. Score a new file")
score_new_file(result)

if result.evidence is None:
    with st.expander("The saved results", key="saved results", on_change="rerun") as box:
        if box.open and isinstance(result, RiskResult):
            show_risk_result(result, with_answer=False)
        elif box.open and isinstance(result, UpliftResult):
            show_uplift_result(result, with_answer=False)
