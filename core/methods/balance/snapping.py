"""Turning points between two encoded rows into rows that could be real."""

import numpy as np

from ...base.arrays import Floats
from ...data.preparation import CategoryPlan, Preparation


def snapped(rows: Floats, preparation: Preparation) -> Floats:
    """Each category, bin and blank becomes that of the nearer of the two rows."""
    rows = rows.copy()
    for plan, block in zip(preparation.plans, preparation.blocks, strict=True):
        inputs = rows[:, block]
        if isinstance(plan, CategoryPlan) and plan.width == 1:
            inputs[:] = inputs > 0.5
        elif isinstance(plan, CategoryPlan) or plan.edges:
            inputs[:] = np.eye(plan.width)[inputs.argmax(axis=1)]
        elif plan.blanks:
            present = 1 - inputs[:, 1]
            # A blank's value is 0, so dividing gives back the value of the row that had one.
            inputs[:, 0] = np.where(present < 0.5, 0, inputs[:, 0] / np.maximum(present, 0.5))
            inputs[:, 1] = present < 0.5
    return rows
