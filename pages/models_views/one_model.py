"""Training one risk model, which is then the model in use."""

import streamlit as st

from risklift.core.jobs.calls import run_recipe
from risklift.core.project.draft import Draft
from risklift.pages.widgets import checklist, settings
from risklift.pages.widgets.downloads import result_downloads
from risklift.pages.widgets.learning import show_live_learning
from risklift.pages.widgets.risk_results import show_risk_result
from risklift.pages.widgets.two_stage import first_stage_options
from risklift.pages.widgets.work import finished, start, warn_of_wait, watch


def one_model(draft: Draft) -> None:
    draft.stage = settings.stage_steps("risk", draft.stage, "risk")
    with st.expander("Options"):
        settings.split_options(draft)
        if not draft.chosen_target().classes:
            settings.threshold_options(draft)
        draft.stage = settings.stage_options("risk", draft.stage, "risk")
        st.divider()
        first_stage_options(draft)
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Train", type="primary")
        if draft.two_stages and draft.first:
            st.caption("Two stages: a credit bucket is predicted first. See Options.")
    warn_of_wait(draft, Draft.risk_recipe)
    if pressed or checklist.required_checklist(draft):
        start("risk", run_recipe, draft.risk_recipe(), draft.table)
        st.rerun()
    watch("risk", show_live_learning)
    if work := finished("risk", Draft.risk_recipe):
        show_risk_result(work.result)
        result_downloads(work.result)
        label = "See why the model scores as it does"
        st.page_link("pages/explain.py", label=label, icon=":material/arrow_forward:")
