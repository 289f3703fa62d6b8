"""One case, changed by hand."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats
from ..data.preparation import CategoryPlan, NumberPlan, Plan, in_own_units
from ..data.reading.spelling import natural_key
from ..data.text import cell_text
from ..tasks.risk.model import RiskModel

SWEEP_POINTS = 60
# A case's values by column: floats, timestamps, text, or None for a blank.
Values = dict[str, Any]


def values_of(model: RiskModel, frame: pd.DataFrame, row: int) -> Values:
    cells = {plan.name: frame[plan.name].loc[row] for plan in model.plans}
    return {name: None if pd.isna(cell) else cell for name, cell in cells.items()}


def typical_values(model: RiskModel) -> Values:
    """Each number's training median, and each category's commonest value."""
    return {
        plan.name: next(iter(plan.levels), None)
        if isinstance(plan, CategoryPlan)
        else in_own_units(plan, plan.median)
        for plan in model.plans
    }


def variants(
    model: RiskModel, values: Values, changes: Sequence[Mapping[str, Any]] = ({},)
) -> pd.DataFrame:
    """One row for each set of changes to the case."""
    cells = {plan.name: np.full(len(changes), values[plan.name], object) for plan in model.plans}
    for row, one in enumerate(changes):
        for name, value in one.items():
            cells[name][row] = value
    kinds = {"category": "category", "date": "datetime64[us]", "number": "float64"}
    return pd.DataFrame(
        {plan.name: pd.Series(cells[plan.name], dtype=kinds[plan.kind]) for plan in model.plans}
    )


def most_influential_first(model: RiskModel, importances: Mapping[str, float]) -> list[Plan]:
    return sorted(model.plans, key=lambda plan: -importances.get(plan.name, 0))


def out_of_range(model: RiskModel, values: Values) -> list[str]:
    """A sentence for each value that training never came near."""
    found = []
    for plan in model.plans:
        value = values[plan.name]
        if value is None:
            if not plan.blanks:
                found.append(
                    f"“{plan.name}” was never blank in training, so an ordinary value stands in."
                )
        elif isinstance(plan, NumberPlan):
            low, high = in_own_units(plan, plan.low), in_own_units(plan, plan.high)
            if not low <= value <= high:
                found.append(
                    f"“{plan.name}” is outside the training range of {cell_text(low)} to "
                    f"{cell_text(high)}, so the risk is a guess."
                )
    return found


def sweep(
    model: RiskModel, values: Values, plan: Plan, column: pd.Series[Any], label: int
) -> tuple[list[Any], Floats]:
    """The case's probability as one column runs over the values that the table holds."""
    points: list[Any]
    if isinstance(plan, CategoryPlan):
        points = [*sorted(plan.levels[:20], key=natural_key), *([None] if plan.blanks else [])]
    else:
        points = usual_values(ordered_sample(column), SWEEP_POINTS, 0.005)
    if values[plan.name] is not None and values[plan.name] not in points:
        points.append(values[plan.name])
    points = points if isinstance(plan, CategoryPlan) else sorted(points)
    changed = variants(model, values, [{plan.name: point} for point in points])
    return points, model.probabilities(changed)[:, label]


def ordered_sample(column: pd.Series[Any]) -> NDArray[Any]:
    """Up to 20,000 of a column's numbers or dates, sorted and without blanks."""
    values = column.to_numpy()[:: len(column) // 20_000 + 1]
    return np.sort(values[~np.isnan(values)])


def usual_values(ordered: NDArray[Any], count: int, tail: float) -> list[Any]:
    """Real values at evenly spaced quantiles, leaving out each tail."""
    if not len(ordered):
        return []
    places = (np.linspace(tail, 1 - tail, count) * (len(ordered) - 1)).round().astype(int)
    return pd.Series(np.unique(ordered[places])).tolist()
