"""The choices behind a plan: how to rank, the limit, the stakes and who is eligible."""

import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.project.decisions import Targeting
from risklift.core.project.project import Project
from risklift.core.tasks.uplift.targeting.plan import Basis, Roster, TreatmentPlan
from risklift.core.tasks.uplift.targeting.valuation import Stakes
from risklift.pages.widgets.inputs import number, one_of, toggle

LIMITS = {"head count": "Head count", "budget": "Budget", "none": "No limit"}
FIRST_SHARE = 0.2
LARGEST = 1e12


def plan_inputs(project: Project, roster: Roster, supported: bool) -> TreatmentPlan:
    now = project.targeting
    order, limit, amount, cost, value = st.columns([5, 4, 4, 4, 5])
    usual: Basis = "uplift" if supported else "risk"
    with order:
        basis = _basis(now.basis or usual, supported)
    with cost:
        each = _money("Cost per person", now.cost, "What it costs to treat one person.")
    with value:
        about = "What one more good outcome is worth, such as the cost of replacing a leaver."
        stakes = Stakes(each, _money("Value of a good outcome", now.value, about))
    with limit:
        kind = one_of("Limit", "limit", now.limit, LIMITS)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            "Eligible: not yet treated, with a good outcome so far or none yet.", width="content"
        )
        now = now.but(
            basis=None if basis == usual else basis,
            cost=stakes.cost,
            value=stakes.value,
            limit=kind,
            with_treated=toggle("Add the already treated", "with treated", now.with_treated),
            with_lost=toggle("Add those with a bad outcome", "with lost", now.with_lost),
        )
    project.targeting = now
    eligible = roster.eligible(now.with_treated, now.with_lost)
    if not (people := int(eligible.sum())):
        raise UserError("Nobody is eligible; add the already treated or those with a bad outcome.")
    with amount:
        project.targeting = now = _limit(now, max(round(FIRST_SHARE * people), 1))
    return TreatmentPlan.of(roster, eligible, basis, stakes, now.most_of(people))


def _basis(now: Basis, supported: bool) -> Basis:
    labels: dict[Basis, str] = {
        "uplift": "Uplift" if supported else "Uplift (unproven)",
        "risk": "Risk, not uplift",
    }
    about = "Uplift is whom the action helps. Risk is who does badly, whether or not it helps them."
    return one_of("Rank by", "rank by", now, labels, help=about)


def _limit(now: Targeting, people_at_first: int) -> Targeting:
    if now.limit == "head count":
        count = people_at_first if now.head_count is None else now.head_count
        return now.but(head_count=number("Most people", "head count", count, 0, 10**9))
    if now.limit == "budget":
        budget = people_at_first * now.cost if now.budget is None else now.budget
        return now.but(budget=_money("Budget", budget, "The most that you can spend in all."))
    return now


def _money(label: str, now: float, about: str) -> float:
    options = {"step": 10.0, "format": "%.2f", "help": about}
    return number(label, label, min(now, LARGEST), 0.0, LARGEST, **options)
