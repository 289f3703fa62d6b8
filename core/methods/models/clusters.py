"""The clusters that a model thinned, with their centres in the columns' own units."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ...base.arrays import Floats
from ...base.values import Value
from ...data.preparation import CategoryPlan, NumberPlan, Plan, Preparation, as_date
from ...data.text import BLANK, cell_text

# The centre of fewer rows would come too close to describing one of them.
FEWEST_ROWS_DESCRIBED = 10


@dataclass(frozen=True, eq=False)
class FoundCluster:
    """As a model keeps it in `clusters_`, with its centre still encoded."""

    label: int
    fuzzifier: float
    rows: int
    kept: int
    cut_off: float
    centre: Floats


class Cluster(Value):
    label: int  # the class whose rows it holds
    fuzzifier: float
    rows: int
    kept: int
    cut_off: float  # the distance, in scaled inputs, of the furthest row kept
    centre: dict[str, str]  # by column; empty for a very small cluster

    @classmethod
    def of(cls, found: FoundCluster, preparation: Preparation) -> Cluster:
        centre = {
            plan.name: _typical(plan, found.centre[block])
            for plan, block in zip(preparation.plans, preparation.blocks, strict=True)
            if found.rows >= FEWEST_ROWS_DESCRIBED
        }
        return cls.model_validate(vars(found) | {"centre": centre})


def _typical(plan: Plan, inputs: Floats) -> str:
    """A number or date, or else the commonest level or bin with its share."""
    if isinstance(plan, CategoryPlan):
        shares = np.append(1 - inputs, inputs) if plan.width == 1 else inputs
        return _commonest(plan.slot_names(), shares)
    if plan.edges:
        return _commonest(plan.bin_names(partial(_written, plan)), inputs)
    blank = inputs[-1] if plan.blanks else 0
    if blank > 0.5:
        return f"{BLANK} ({blank:.0%})"
    # Blanks are encoded as 0, so dividing gives the centre of the rows that have a value.
    return _written(plan, plan.unscaled(inputs[:1] / (1 - blank))[0])


def _commonest(names: list[str], shares: Floats) -> str:
    return f"{names[shares.argmax()]} ({shares.max():.0%})"


def _written(plan: NumberPlan, value: float) -> str:
    if plan.kind == "date":
        return cell_text(as_date(round(value)))
    # To about a hundredth of the column's spread.
    decimals = max(2 - int(np.floor(np.log10(plan.spread))), 0)
    return f"{value:z,.{decimals}f}"
