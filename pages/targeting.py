"""Whom do I treat with this budget?"""

import streamlit as st

from core.explain.targeting import Roster
from core.output.escaping import for_markdown
from core.output.findings import effect_finding, stated_metrics
from core.output.target_lists import plan_finding
from pages.common import display
from pages.common import targeting_views as views
from pages.common.inputs import lazy_tabs
from pages.common.scoring import score_new_file
from pages.common.targeting_inputs import plan_inputs
from pages.common.work import trained

st.title("Targeting")
draft = display.open_draft()
work = trained("uplift")
result = work.result
verdict, effect = result.summary.verdict, stated_metrics(result.summary)["effect"]
supported = verdict.word == "supported"
if not supported:
    st.warning(
        for_markdown(
            f"The ranking by uplift is unproven: {verdict.reason}. You can rank by risk, which "
            "finds who is likely to do badly but not whom the action helps, or run a pilot."
        )
    )
if effect.below_zero:
    st.warning(for_markdown(effect_finding(effect)))

roster = draft.remembered(("roster", result), lambda: Roster.of(result, work.table))
top = st.container()
plan = plan_inputs(draft, roster, supported)
with top:
    display.answer(plan_finding(plan))

gain, listed, groups, drivers, pilot, new_file = lazy_tabs(
    "targeting", ["Net gain", "The list", "Groups", "Drivers", "Pilot", "Score a new file"]
)
for tab in (groups, drivers, new_file):
    if tab.open and not supported:
        tab.caption("This rests on the unproven uplift model, and may be noise.")

if gain.open:
    with gain:
        if verdict.comparable:
            views.show_gain(plan, not verdict.doubts)
        else:
            st.info("No gain can be estimated from this table. The list and the pilot still work.")
if listed.open:
    with listed:
        views.show_list(work, roster, plan)
if groups.open:
    with groups:
        views.show_groups(draft, work, roster, plan)
if drivers.open:
    with drivers:
        views.show_drivers(result)
if pilot.open:
    with pilot:
        views.show_pilot(draft, work, roster, plan)
if new_file.open:
    with new_file:
        score_new_file(result)
