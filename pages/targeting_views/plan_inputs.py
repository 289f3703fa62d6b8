"""The choices behind a plan: how to rank, the limit, the stakes and who is eligible."""

import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.project.draft import Draft
from risklift.core.tasks.uplift.targeting.plan import Basis, Roster, TreatmentPlan
from risklift.core.tasks.uplift.targeting.valuation import Stakes
from risklift.pages.widgets.inputs import kept, number, one_of, toggle

LIMITS = ("Head count", "Budget", "No limit")
FIRST_SHARE = 0.2
LARGEST = 1e12


def plan_inputs(draft: Draft, roster: Roster, supported: bool) -> TreatmentPlan:
    order, limit, amount, cost, value = st.columns([5, 4, 4, 4, 5])
    with order:
        basis = _basis(draft, supported)
    with cost:
        each = _money(draft, "Cost per person", 100, "What it costs to treat one person.")
    with value:
        about = "What one more good outcome is worth, such as the cost of replacing a leaver."
        stakes = Stakes(each, _money(draft, "Value of a good outcome", 5_000, about))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "Eligible: not yet treated, with a good outcome so far or none yet.", width="content"
        )
        eligible = roster.eligible(
            kept(draft, toggle, "Add the already treated", "with treated", False),
            kept(draft, toggle, "Add those with a bad outcome", "with lost", False),
        )
    most = int(eligible.sum())
    if not most:
        raise UserError("Nobody is eligible; add the already treated or those with a bad outcome.")
    with limit:
        kind = kept(draft, one_of, "Limit", "limit", LIMITS[0], LIMITS)
    first = max(round(FIRST_SHARE * most), 1)
    with amount:
        if kind == "Head count":
            most = kept(draft, number, "Most people", "head count", first, 0, 10**9)
        elif kind == "Budget":
            budget = _money(draft, "Budget", first * each, "The most that you can spend in all.")
            most = stakes.affordable(budget, most)
    return TreatmentPlan.of(roster, eligible, basis, stakes, most)


def _basis(draft: Draft, supported: bool) -> Basis:
    labels = {"uplift": "Uplift" if supported else "Uplift (unproven)", "risk": "Risk, not uplift"}
    about = "Uplift is whom the action helps. Risk is who does badly, whether or not it helps them."
    first: Basis = "uplift" if supported else "risk"
    # Each verdict keeps its own choice, so that a new verdict starts from its own default.
    return kept(draft, one_of, "Rank by", f"rank by {supported}", first, labels, help=about)


def _money(draft: Draft, label: str, default: float, about: str) -> float:
    options = {"step": 10.0, "format": "%.2f", "help": about}
    return kept(draft, number, label, label, min(float(default), LARGEST), 0.0, LARGEST, **options)
