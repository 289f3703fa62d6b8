"""Does the action run, and for whom?"""

import streamlit as st

from risklift.core.data.target import OUTCOME
from risklift.core.methods.uplift.catalogue import UPLIFT_METHODS
from risklift.pages.uplift_views.treatments import treatment_picker
from risklift.pages.uplift_views.uplift_grid import show_live_grid, show_uplift_grid
from risklift.pages.widgets import display, settings
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.comparisons import shown_comparison
from risklift.pages.widgets.downloads import model_downloads
from risklift.pages.widgets.in_use import introduce
from risklift.pages.widgets.inputs import method, toggle
from risklift.pages.widgets.runs import other_questions, show_runs
from risklift.pages.widgets.targets import target_picker
from risklift.pages.widgets.uplift_results import show_uplift_result
from risklift.pages.widgets.work import start, warn_of_wait, watch_runs

st.title("Uplift")
project = display.open_project()
has_result = project.uplift_models.in_use is not None
with st.container():
    if not has_result:
        display.answer(
            "Say what counts as a good outcome and who was treated, to learn whom the action helps."
        )

with st.expander("Outcome and treatment", expanded=not has_result):
    labels = ("Outcome", "Good", "Not good")
    outcome = target_picker(project, project.uplift.outcome, OUTCOME, labels)
    project.uplift = project.uplift.but(outcome=outcome)
    treatment_picker(project)
    now, about = project.uplift, "Tick this only if a lottery or the like decided who was treated."
    now = now.but(
        randomised=toggle("Treatment was randomised", "randomised", now.randomised, help=about)
    )
with st.expander("Method and options"):
    with st.columns(4)[0]:
        now = now.but(
            method=method("Method", "uplift method", now.method, UPLIFT_METHODS, "uplift")
        )
    pipeline = settings.pipeline_steps("uplift", now.pipeline, "uplift", now.has_classifier)
    pipeline = settings.pipeline_options("uplift", pipeline, "uplift", now.has_classifier)
    project.uplift = now.but(pipeline=pipeline)
    settings.split_options(project, "uplift")

models, grids = project.uplift_models, project.uplift_grids
with st.container(horizontal=True):
    if button("Train", type="primary"):
        start(models)
    about = "LGWUM on five classifiers: plain, filtered, and filtered with K-Means SMOTE."
    if button("Run the study's grid", help=about):
        start(grids)
warn_of_wait(models, "Training")
warn_of_wait(grids, "The study's grid")
watch_runs(models)
watch_runs(grids, show_live_grid)


def show_model() -> None:
    if models.listed:
        with st.expander("Runs"):
            show_runs(project, models, with_answer=False)
    else:
        other_questions(project, models)
    if run := models.in_use:
        introduce(models, run)
        show_uplift_result(run.result)
        model_downloads(run)


def show_grid() -> None:
    if grids.listed and not grids.is_running:
        st.subheader("The study's grid")
    if run := shown_comparison(grids):
        show_uplift_grid(project.view, run.result)


# Whichever was asked for last comes first.
for show in (
    (show_grid, show_model) if grids.begun_at > models.begun_at else (show_model, show_grid)
):
    show()
