"""Lists of people to treat, and what a plan comes to. A list's index is positions in the table."""

import numpy as np
import pandas as pd

from ....base.errors import counted
from ....data.identifiers import case_name
from ....data.table import Table
from ....present.exports import beside_typed
from .pilot import Pilot
from .plan import STRATEGIES, Roster, TreatmentPlan
from .valuation import KINDS, kinds_of, times_listed

RISK, UPLIFT, LISTED = "risk if untreated", "uplift", "share of cross-fits listed"


def ranked_list(roster: Roster, plan: TreatmentPlan) -> pd.DataFrame:
    rows = plan.chosen
    listed = pd.DataFrame({f"rank by {plan.basis}": np.arange(len(rows)) + 1}, index=rows)
    if plan.basis == "risk":
        return listed.assign(**{RISK: roster.risk[rows]})
    listed[UPLIFT], listed[RISK] = roster.uplift[rows], roster.risk[rows]
    listed["kind"] = np.array(KINDS)[kinds_of(roster.uplift[rows], roster.risk[rows])]
    if len(roster.repeats) > 1:
        shares = times_listed(roster.repeats[:, plan.eligible], plan.count)[: plan.count]
        # One model scored the rows that the run left out, so they have no spread to show.
        listed[LISTED] = np.where(roster.in_run[rows], shares, np.nan)
    return listed


def pilot_list(pilot: Pilot) -> pd.DataFrame:
    pairs, arms = np.arange(len(pilot.rows)) // 2 + 1, np.where(pilot.treated, "treat", "control")
    return pd.DataFrame({"pilot pair": pairs, "pilot arm": arms}, index=pilot.rows)


def with_names(listed: pd.DataFrame, table: Table, identifier: str | None) -> pd.DataFrame:
    """A short list for the screen, with each person's ID or row number in front."""
    names = [case_name(table, identifier, row) for row in listed.index]
    heading = f"{identifier} (input)" if identifier in listed.columns else identifier or "row"
    return pd.concat([pd.Series(names, listed.index, name=heading), listed], axis="columns")


def with_typed(listed: pd.DataFrame, table: Table) -> pd.DataFrame:
    """The list, then each person's row number and their cells as typed."""
    added = listed.assign(row=listed.index + 1).round(6)
    typed = beside_typed(table, added.iloc[:0]).iloc[:, : -added.shape[1]]
    return pd.concat([added, typed.loc[added.index]], axis="columns")


def plan_finding(plan: TreatmentPlan) -> str:
    eligible = counted(len(plan.eligible), "eligible person", "eligible people")
    if not plan.count:
        if plan.basis == "uplift" and not plan.worth_treating:
            return f"Treat nobody: none of the {eligible} has a predicted gain above the cost."
        return "The limit allows nobody to be treated; raise it to get a list."
    outcome = plan.outcome(plan.basis, plan.count)
    who = f"Treating the {plan.count:,} with the highest {plan.basis} of {eligible}"
    if outcome.extra.value is None:
        why = (
            "the table has too few comparable rows in each arm"
            if plan.held_out
            else "a saved model has no held-out predictions for these rows"
        )
        return (
            f"The list holds the {plan.count:,} with the highest {plan.basis} of {eligible}. "
            f"It cannot be valued: {why}."
        )
    extra, net = outcome.extra.text("z,.0f"), outcome.net.text("z,.0f")
    if not (outcome.extra.above_zero or outcome.extra.below_zero):
        return (
            f"{who} has no clear effect: good outcomes change by {extra}, and the balance of "
            f"value and cost is {net}."
        )
    return (
        f"{who} should bring {extra} extra good outcomes, for a net gain of {net}"
        f"{', a loss,' if outcome.net.below_zero else ''} at the cost and value set here."
    )


def comparison_rows(plan: TreatmentPlan, proven: bool = True) -> list[dict[str, str]]:
    return [
        {
            "Whom to treat": name + " (unproven)" * (name == STRATEGIES["uplift"] and not proven),
            "People": f"{outcome.count:,}",
            "Cost": f"{outcome.count * plan.stakes.cost:,.0f}",
            "Extra good outcomes (95%)": outcome.extra.text("z,.1f"),
            "Net gain (95%)": outcome.net.text("z,.0f"),
        }
        for name, outcome in plan.comparison().items()
    ]
