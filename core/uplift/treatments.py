"""Which column could be the treatment, and how it would divide the rows."""

import math
from collections.abc import Mapping

import numpy as np

from ..base.values import Value
from ..data.roles import ColumnRole
from ..data.table import Table
from ..data.target import MAX_CLASSES, MAX_VALUES, MIN_CLASS_ROWS, TREATMENT, Target, class_of_rows
from ..data.target_choice import suggest_values
from ..data.thresholded import band_names, middle_cut
from ..evaluation.curves import share_of
from ..evaluation.intervals import Estimate


class Candidate(Value):
    treatment: Target
    treated: int  # rows in each arm that have an outcome
    control: int
    difference: Estimate  # the treated's good rate less the control's, with no adjustment


def by_threshold(column: str, cut: float, above: bool = True) -> Target:
    """Treated is `cut` or more, or else under it."""
    low, high = band_names([cut])
    treated, control = (high, low) if above else (low, high)
    return Target(column=column, cuts=(cut,), events=(treated,), non_events=(control,))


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
    """The columns in use that give two arms, those with the fewest values first.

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
    candidates = []
    for name in sorted(names, key=lambda name: min(table.columns[name].distinct, MAX_CLASSES)):
        treatment = first_guess(table, name)
        # Rows that either column leaves out are counted at index 0, and dropped.
        cells = 3 * class_of_rows(table, treatment) + good + 4
        counts = np.bincount(cells, minlength=9).reshape(3, 3)[1:, 1:]
        control, treated = counts.sum(axis=1).tolist()
        if min(control, treated) >= MIN_CLASS_ROWS:
            difference = _difference(int(counts[1, 1]), treated, int(counts[0, 1]), control)
            candidates.append(
                Candidate(
                    treatment=treatment, treated=treated, control=control, difference=difference
                )
            )
    return candidates


def _difference(treated_good: int, treated: int, control_good: int, control: int) -> Estimate:
    """Newcombe's interval, which holds for small arms and for rates of 0 or 1."""
    first, first_below, first_above = _wilson(treated_good, treated)
    second, second_below, second_above = _wilson(control_good, control)
    gap = first - second
    below, above = math.hypot(first_below, second_above), math.hypot(first_above, second_below)
    return Estimate.of(gap, gap - below, gap + above)


def _wilson(good: int, rows: int) -> tuple[float, float, float]:
    """A rate, and how far its Wilson interval reaches below and above it."""
    share = share_of(good, rows)
    assert share.value is not None
    assert share.low is not None
    assert share.high is not None
    return share.value, share.value - share.low, share.high - share.value
