"""Does the action work, and for whom?"""

import streamlit as st

from core.data.target import OUTCOME, TREATMENT
from core.jobs.calls import run_recipe
from core.study.draft import Draft
from pages.common import display, settings
from pages.common.downloads import result_downloads
from pages.common.inputs import toggle
from pages.common.targets import target_picker
from pages.common.uplift_results import show_uplift_result
from pages.common.work import finished, start, watch

st.title("Uplift")
draft = display.open_draft()

draft.outcome = target_picker(draft, draft.outcome, OUTCOME, ("Outcome", "Good", "Not good"))
draft.treatment = target_picker(
    draft, draft.treatment, TREATMENT, ("Treatment", "Treated", "Control")
)
with st.container(horizontal=True, vertical_alignment="center"):
    pressed = st.button("Train", type="primary")
    about = "Tick this only if a lottery or the like decided who was treated."
    draft.randomised = toggle(
        "Treatment was randomised", "randomised", draft.randomised, help=about
    )
with st.expander("Options"):
    settings.split_options(draft)
    draft.uplift_stage = settings.stage_options("uplift", draft.uplift_stage)
if pressed:
    start("uplift", run_recipe, draft.uplift_recipe(), draft.table)
watch("uplift")

if work := finished("uplift", Draft.uplift_recipe):
    show_uplift_result(work.result)
    result_downloads(work.result)
