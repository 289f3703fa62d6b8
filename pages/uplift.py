"""Does the action work, and for whom?"""

import streamlit as st

from risklift.core.data.target import OUTCOME
from risklift.core.jobs.calls import run_comparison, run_recipe
from risklift.core.methods.uplift.catalogue import UPLIFT_METHODS
from risklift.core.project.draft import Draft
from risklift.core.tasks.uplift.tables import uplift_grid_rows
from risklift.pages.server.visitors import current_workspace
from risklift.pages.uplift_views.treatments import treatment_picker
from risklift.pages.uplift_views.uplift_grid import show_uplift_grid
from risklift.pages.widgets import display, settings
from risklift.pages.widgets.downloads import result_downloads
from risklift.pages.widgets.inputs import method, toggle
from risklift.pages.widgets.targets import target_picker
from risklift.pages.widgets.uplift_results import show_uplift_result
from risklift.pages.widgets.work import finished, start, warn_of_wait, watch

st.title("Uplift")
draft = display.open_draft()
has_result = current_workspace().done("uplift") is not None
if not has_result:
    display.answer(
        "Say what counts as a good outcome and who was treated, to learn whom the action helps."
    )

with st.expander("Outcome and treatment", expanded=not has_result):
    draft.outcome = target_picker(draft, draft.outcome, OUTCOME, ("Outcome", "Good", "Not good"))
    treatment_picker(draft)
    about = "Tick this only if a lottery or the like decided who was treated."
    draft.randomised = toggle(
        "Treatment was randomised", "randomised", draft.randomised, help=about
    )
with st.expander("Method and options"):
    with st.columns(4)[0]:
        draft.uplift_method = method(
            "Method", "uplift method", draft.uplift_method, UPLIFT_METHODS, "uplift"
        )
    has_classifier = UPLIFT_METHODS[draft.uplift_method.name].takes_classifier
    draft.uplift_stage = settings.stage_steps(
        "uplift", draft.uplift_stage, "uplift", has_classifier
    )
    draft.uplift_stage = settings.stage_options(
        "uplift", draft.uplift_stage, "uplift", has_classifier
    )
    settings.split_options(draft, "uplift")
with st.container(horizontal=True):
    if st.button("Train", type="primary"):
        start("uplift", run_recipe, draft.uplift_recipe(), draft.table)
    about = "LGWUM on five classifiers: plain, filtered, and filtered with K-Means SMOTE."
    if st.button("Run the study's grid", help=about):
        start("uplift grid", run_comparison, draft.uplift_grid_recipe(), draft.table)
warn_of_wait(draft, Draft.uplift_recipe, "Training")
warn_of_wait(draft, Draft.uplift_grid_recipe, "The study's grid")
watch("uplift")
watch(
    "uplift grid",
    lambda news: (
        display.grid(uplift_grid_rows(news["comparison"])) if "comparison" in news else None
    ),
)

workspace = current_workspace()
# Whichever was asked for last comes first.
for name in [name for name in reversed(workspace.latest) if name in ("uplift", "uplift grid")]:
    if name == "uplift" and (work := finished(name, Draft.uplift_recipe)):
        show_uplift_result(work.result)
        result_downloads(work.result)
    elif name == "uplift grid" and workspace.done(name):
        st.subheader("The study's grid")
        if work := finished(name, Draft.uplift_grid_recipe):
            show_uplift_grid(draft, work.result)
