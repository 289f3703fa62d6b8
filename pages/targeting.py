"""Whom do I treat with this budget?"""

import streamlit as st

from risklift.core.present.escaping import for_markdown
from risklift.core.project.view import Tabs
from risklift.core.tasks.uplift.findings import effect_finding
from risklift.core.tasks.uplift.targeting.lists import plan_finding
from risklift.core.tasks.uplift.targeting.plan import Roster
from risklift.pages.targeting_views import tabs as views
from risklift.pages.targeting_views.plan_inputs import plan_inputs
from risklift.pages.widgets import display
from risklift.pages.widgets.in_use import uplift_model
from risklift.pages.widgets.inputs import lazy_tabs
from risklift.pages.widgets.scoring import score_new_file

st.title("Targeting")
project = display.open_project()
run = uplift_model(project)
result = run.result
verdict, effect = result.summary.verdict, result.summary.metrics["effect"]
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

roster = project.remembered(("roster", run.number), lambda: Roster.of(result, run.table))
top = st.container()
plan = plan_inputs(project, roster, supported)
with top:
    display.answer(plan_finding(plan))

gain, listed, groups, drivers, pilot, new_file = lazy_tabs(
    Tabs.TARGETING, ["Net gain", "The list", "Groups", "Drivers", "Pilot", "Score a new file"]
)
for tab in (groups, drivers, new_file):
    if tab.open and not supported:
        tab.caption("This rests on the unproven uplift model, and may be noise.")

if gain.open:
    with gain:
        if verdict.comparable and roster.held_out:
            views.show_gain(plan, not verdict.doubts)
        else:
            why = "from this table" if roster.held_out else "until the model is trained here"
            st.info(f"No gain can be estimated {why}. The list and the pilot still work.")
if listed.open:
    with listed:
        views.show_list(run, roster, plan)
if groups.open:
    with groups:
        views.show_groups(project, run, roster, plan)
if drivers.open:
    with drivers:
        views.show_drivers(result)
if pilot.open:
    with pilot:
        views.show_pilot(project, run, roster, plan)
if new_file.open:
    with new_file:
        score_new_file(result)
