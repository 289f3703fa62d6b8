"""Each row's uplift, shared out among its columns."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...data.preparation import CategoryPlan, Preparation
from ...engine.model import in_pieces
from ...engine.result import Attribution
from .model import UpliftModel

ORDERS = 4  # each is also walked backwards, which is exact for effects of one or two columns


def attribution(model: UpliftModel, frame: pd.DataFrame) -> Attribution:
    """Shapley values against a typical case, since a saved model holds no rows to compare with."""
    preparation = model.preparation
    typical, random = _typical(preparation), np.random.default_rng(0)
    base = model.effect.uplift(typical)
    orders = [random.permutation(len(preparation.plans)) for _ in range(ORDERS)]
    orders += [order[::-1] for order in orders]

    def shares(X: Floats) -> Floats:
        found = np.zeros((len(X), len(preparation.plans)))
        for order in orders:
            mixed, before = np.repeat(typical, len(X), axis=0), base
            for column in order:
                block = preparation.blocks[column]
                mixed[:, block] = X[:, block]
                after = model.effect.uplift(mixed)
                found[:, column] += (after - before) / len(orders)
                before = after
        return found

    contributions = in_pieces(shares, preparation, frame)[:, None]
    return Attribution(
        frame[preparation.names], contributions, np.full((len(frame), 1), base), ["uplift"]
    )


def _typical(preparation: Preparation) -> Floats:
    """The median of each number and the commonest level of each category."""
    values = {
        plan.name: next(iter(plan.levels), None) if isinstance(plan, CategoryPlan) else plan.median
        for plan in preparation.plans
    }
    return preparation.encode(pd.DataFrame([values]))
