"""Score a new file, and take the report, model and recipe away."""

import streamlit as st

from risklift.core.project.draft import Draft
from risklift.core.store.model_file import open_model
from risklift.core.tasks.risk.result import RiskResult
from risklift.pages.server.visitors import current_workspace
from risklift.pages.widgets import display
from risklift.pages.widgets.downloads import result_downloads
from risklift.pages.widgets.inputs import one_of
from risklift.pages.widgets.risk_results import show_risk_result
from risklift.pages.widgets.scoring import score_new_file
from risklift.pages.widgets.uplift_results import show_uplift_result
from risklift.pages.widgets.uploads import upload
from risklift.pages.widgets.work import finished, submit, watch

TITLES = {"opened": "The saved model", "risk": "The risk model", "uplift": "The uplift model"}

st.title("Score and report")
workspace = current_workspace()
top = st.container()
ready = {name: title for name, title in TITLES.items() if workspace.done(name)}
with st.expander("Open a saved model", expanded=not ready):
    if file := upload("A model file that Risklift saved", "saved model"):
        # In the worker, where even a file that crashed a library could do no harm.
        submit("opened", open_model, file[1])
        workspace.scoring["model"] = "opened"
watch("opened")
if not ready:
    with top:
        display.answer("Train a risk or uplift model, or open one that you saved.")
    st.page_link("pages/models.py", label="Go to Models", icon=":material/arrow_forward:")
    st.stop()

name = next(iter(ready))
if len(ready) > 1:
    with st.columns(3)[0]:
        name = one_of("Model", "scoring model", workspace.scoring.get("model", name), ready)
    if not workspace.running("opened"):
        workspace.scoring["model"] = name
work = finished(name, {"risk": Draft.risk_recipe, "uplift": Draft.uplift_recipe}.get(name))
assert work is not None
result = work.result
with top:
    display.answer(result.finding())

st.subheader("1. Take it away")
result_downloads(result)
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

if name == "opened":
    with st.expander("The saved results", key="saved results", on_change="rerun") as box:
        if box.open and isinstance(result, RiskResult):
            show_risk_result(result, with_answer=False)
        elif box.open:
            show_uplift_result(result, with_answer=False)
