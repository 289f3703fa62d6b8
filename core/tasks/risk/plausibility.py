"""Telling when a result is too good to be true."""

from collections.abc import Mapping

from ...base.errors import quoted
from ...base.reporter import progress
from ...data.leakage.checklist import IMPLAUSIBLE_AUC, ChecklistNeededError, checklist
from ...data.leakage.names import recorded_afterwards
from ...data.table import Table
from ...engine.recipe import Recipe
from ...evaluation.intervals import Estimate
from .task import RiskTask


def plausibility_notice(
    recipe: Recipe,
    task: RiskTask,
    table: Table,
    held_out_auc: Estimate,
    importances: Mapping[str, float],
) -> str | None:
    """A notice for an AUC that is too good to be true, or no result if more leaks are hiding."""
    auc = held_out_auc.value or 0
    strongest = max(importances.values(), default=0)
    behind = [name for name, weight in importances.items() if weight >= strongest / 2]
    if auc < IMPLAUSIBLE_AUC:
        if late := [name for name in behind if recorded_afterwards(name)]:
            return (
                f"The model leans heavily on {quoted(late)}, which by name may be recorded after "
                "the outcome: if so, real results will be far worse than these."
            )
        return None
    if any(role.leaks for role in recipe.roles.values()):
        progress(0.97, "Looking for columns recorded after the outcome")
        suspects = checklist(table, task.target, recipe.roles)
        if any(suspect.ticked for suspect in suspects):
            raise ChecklistNeededError(suspects)
    check = (
        f"It rests mostly on {quoted(behind[:5])}: check that each"
        if behind
        else "Check that each feature"
    )
    return (
        f"A held-out AUC of {auc:.3f} is higher than real outcomes usually allow. {check} is "
        "known when you decide."
    )
