"""One case's score, taken apart by column."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..base.errors import counted
from ..data.text import cell_text
from ..tasks.risk.model import RiskModel

MOST_STEPS = 10


@dataclass(frozen=True)
class Step:
    label: str
    contribution: float


@dataclass(frozen=True)
class Waterfall:
    """`start` and the steps add up to `end`, on the model's own scale."""

    start: float
    steps: list[Step]
    end: float
    probability: float


def waterfall(model: RiskModel, case: pd.DataFrame, label: int = 1) -> Waterfall:
    """For the one row in `case`, and the class at position `label`."""
    case, classifier = model.inputs(case), model.classifier
    raw = classifier.raw(case)[0]
    output = label if len(raw) > 1 else 0
    contributions = classifier.contributions(case)[0, output]
    names = classifier.preparation.names
    order = np.argsort(-np.abs(contributions), kind="stable")
    shown = len(order) if len(order) <= MOST_STEPS + 1 else MOST_STEPS
    steps = [
        Step(f"{names[i]} = {cell_text(case[names[i]].iloc[0])}", float(contributions[i]))
        for i in order[:shown]
    ]
    if len(rest := order[shown:]):
        steps.append(Step(counted(len(rest), "other column"), float(contributions[rest].sum())))
    end = float(raw[output])
    explained = float(classifier.explained_raw(case)[0, output])
    if classifier.surrogate:
        steps.append(Step("What the surrogate misses", end - explained))
    probability = float(classifier.probabilities(case)[0, label])
    return Waterfall(explained - float(contributions.sum()), steps, end, probability)
