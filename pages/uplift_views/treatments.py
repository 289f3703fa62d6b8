"""Saying who was treated, by a column's values or by a threshold."""

import streamlit as st

from risklift.core.data.target import MAX_CLASSES, TREATMENT, Target, count_values
from risklift.core.data.target_choice import suggest_values
from risklift.core.data.thresholded import band_names
from risklift.core.project.project import Project
from risklift.core.tasks.uplift.tables import candidate_rows
from risklift.core.tasks.uplift.treatments import (
    by_threshold,
    can_be_treatment,
    first_guess,
    takes_threshold,
    treatment_candidates,
)
from risklift.pages.widgets import display
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.inputs import number, one_of, redraw, toggle
from risklift.pages.widgets.targets import show_left_out, values_picker


def treatment_picker(project: Project) -> None:
    """Sets the project's treatment."""
    table, treatment = project.table, project.uplift.treatment
    places = st.columns(3)
    with places[0]:
        now = treatment.column if treatment else None
        usable = [name for name in table.columns if name == now or can_be_treatment(table, name)]
        column = one_of("Treatment", "treatment", now, usable, placeholder="Choose a column")
    if column is None:
        treatment = None
    else:
        if treatment is None or column != now:
            treatment = first_guess(table, column)
        if takes_threshold(table, column) and table.columns[column].distinct <= MAX_CLASSES:
            with places[0]:
                treatment = _threshold_or_values(project, treatment)
        if treatment.cuts:
            with places[1]:
                treatment = _threshold(treatment)
            with places[2]:
                treatment = _direction(project, treatment)
        else:
            treatment = values_picker(project, treatment, TREATMENT, ("Treated", "Control"), places)
    project.uplift = project.uplift.but(treatment=treatment)
    if outcome := project.uplift.outcome:
        with st.expander("Which column could be the treatment?"):
            _candidates(project, outcome)


def _threshold_or_values(project: Project, treatment: Target) -> Target:
    about = "Untick this to choose the treated and the control value by value."
    cut = toggle("Split at a threshold", "treatment is cut", bool(treatment.cuts), help=about)
    if cut == bool(treatment.cuts):
        return treatment
    if cut:
        return first_guess(project.table, treatment.column)
    return suggest_values(project.table, treatment.column, TREATMENT)


def _threshold(treatment: Target) -> Target:
    now, about = treatment.cuts[0], "A row with exactly this value is on the upper side."
    cut = number("Threshold", "treatment cut", now, step=1.0, format="%g", help=about)
    return by_threshold(treatment.column, cut, _is_above(treatment))


def _direction(project: Project, treatment: Target) -> Target:
    column, cuts = treatment.column, treatment.cuts
    counts = project.remembered(
        ("bands", column, cuts), lambda: count_values(project.table, column, cuts)
    )
    low, high = (f"{band} ({counts.get(band, 0):,})" for band in band_names(cuts))
    above = one_of("Treated", "treatment side", _is_above(treatment), {True: high, False: low})
    st.caption(f"Control: {low if above else high}")
    show_left_out(len(project.table), counts, treatment)
    return by_threshold(column, cuts[0], above)


def _is_above(treatment: Target) -> bool:
    return band_names(treatment.cuts)[-1] in treatment.events


def _candidates(project: Project, outcome: Target) -> None:
    roles = project.roles()
    candidates = project.remembered(
        ("treatment candidates", outcome, tuple(roles.items())),
        lambda: treatment_candidates(project.table, outcome, roles),
    )
    if not candidates:
        st.caption("No column in use divides the rows into two groups that are large enough.")
        return
    st.caption(
        "Choose something that you can change, and that came before the outcome. The gap is the "
        "good rate of the treated less that of the control: a link, not yet an effect."
    )
    display.grid(candidate_rows(candidates))
    treatments = {candidate.treatment.column: candidate.treatment for candidate in candidates}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        now = project.view.treatment_candidate or ""
        column = project.view.treatment_candidate = one_of(
            "Candidate", "candidate", now, list(treatments)
        )
        if button("Use this column"):
            project.uplift = project.uplift.but(treatment=treatments[column])
            redraw()
