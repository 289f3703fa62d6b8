"""Which column could be the treatment, and how it would divide the rows."""

from collections.abc import Mapping

import numpy as np

from ...base.values import Value
from ...data.roles import ColumnRole
from ...data.table import Table
from ...data.target import MAX_CLASSES, MAX_VALUES, MIN_CLASS_ROWS, TREATMENT, Target, class_of_rows
from ...data.target_choice import is_named_like_an_action, suggest_values
from ...data.thresholded import band_names, middle_cut
from ...evaluation.intervals import Estimate, gap_in_shares


class Candidate(Value):
    treatment: Target
    treated: int  # rows in each arm that have an outcome
    control: int
    difference: Estimate  # the treated's good rate less the control's, with no adjustment


def by_threshold(
    column: str, cut: float, above: bool = True, control_cut: float | None = None
) -> Target:
    """Treated is `cut` or more, or else under it. Rows between two cuts are in neither arm."""
    cuts = tuple(sorted({cut, cut if control_cut is None else control_cut}))
    low, *_, high = band_names(cuts)
    treated, control = (high, low) if above else (low, high)
    return Target(column=column, cuts=cuts, events=(treated,), non_events=(control,))


def can_be_treatment(table: Table, column: str) -> bool:
    found = table.columns[column]
    few_levels = found.kind == "category" and found.distinct <= MAX_VALUES
    return found.distinct >= 2 and (found.kind == "number" or few_levels)


def takes_threshold(table: Table, column: str) -> bool:
    return table.columns[column].kind == "number" and table.columns[column].distinct > 2


def first_guess(table: Table, column: str) -> Target:
    """A definition of treated to start from: by values, or the upper half of a number."""
    if takes_threshold(table, column):
        return by_threshold(column, middle_cut(table, column))
    return suggest_values(table, column, TREATMENT)


def treatment_candidates(
    table: Table, outcome: Target, roles: Mapping[str, ColumnRole]
) -> list[Candidate]:
    """Columns in use that give two arms: those named like an action first, then by fewest values.

    They are not ranked by their link to the outcome, which would invite picking a chance finding.
    """
    good = class_of_rows(table, outcome)
    names = [
        name
        for name, role in roles.items()
        if role.role in ("feature", "treatment")
        and name != table.column(outcome.column)
        and can_be_treatment(table, name)
    ]

    def place(name: str) -> tuple[bool, int]:
        return not is_named_like_an_action(name), min(table.columns[name].distinct, MAX_CLASSES)

    candidates = []
    for name in sorted(names, key=place):
        treatment = first_guess(table, name)
        # Rows that either column leaves out are counted at index 0, and dropped.
        cells = 3 * class_of_rows(table, treatment) + good + 4
        counts = np.bincount(cells, minlength=9).reshape(3, 3)[1:, 1:]
        control, treated = counts.sum(axis=1).tolist()
        if min(control, treated) >= MIN_CLASS_ROWS:
            difference = gap_in_shares(int(counts[1, 1]), treated, int(counts[0, 1]), control)
            candidates.append(
                Candidate(
                    treatment=treatment, treated=treated, control=control, difference=difference
                )
            )
    return candidates
