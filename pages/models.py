"""Which method predicts best, and how sure is that?"""

import streamlit as st

from core.jobs.calls import run_recipe
from core.study.draft import Draft
from pages.common import checklist, display, settings
from pages.common.downloads import result_downloads
from pages.common.risk_results import show_risk_result
from pages.common.two_stage import first_stage_options
from pages.common.work import finished, start, watch

st.title("Models")
draft = display.open_draft(with_target=True)

draft.stage = settings.stage_steps("risk", draft.stage, "risk")
with st.expander("Options"):
    settings.split_options(draft)
    if not draft.chosen_target().classes:
        settings.threshold_options(draft)
    draft.stage = settings.stage_options("risk", draft.stage, "risk")
with st.expander("Two stages"):
    first_stage_options(draft)

pressed = st.button("Train", type="primary")
if pressed or checklist.required_checklist(draft):
    start("risk", run_recipe, draft.risk_recipe(), draft.table)
    st.rerun()
watch("risk")

if work := finished("risk", Draft.risk_recipe):
    show_risk_result(work.result)
    result_downloads(work.result)
    st.page_link(
        "pages/explain.py",
        label="See why the model scores as it does",
        icon=":material/arrow_forward:",
    )
