"""The probability from which a row is flagged."""

from typing import Literal

import numpy as np
from pydantic import Field

from ..base.arrays import Floats, Integers
from ..base.values import Value

RULES = {
    "f1": "the best F1",
    "balanced": "the best sum of recall and specificity",
    "fixed": "a fixed probability",
}


class ThresholdRule(Value):
    kind: Literal["f1", "balanced", "fixed"] = "f1"
    probability: float = Field(default=0.5, ge=0, le=1)


def choose_threshold(rule: ThresholdRule, probabilities: Floats, labels: Integers) -> float | None:
    """The rule's best threshold on these rows, or None where there are more than two classes."""
    if probabilities.shape[1] > 2:
        return None
    if rule.kind == "fixed":
        return rule.probability
    levels, bands = np.unique(probabilities[:, 1], return_inverse=True)
    flagged = np.bincount(bands)[::-1].cumsum()[::-1]
    caught = np.bincount(bands, labels)[::-1].cumsum()[::-1]
    if rule.kind == "f1":
        merit = caught / (flagged + caught[0])
    else:
        merit = caught / max(caught[0], 1) - (flagged - caught) / max(flagged[0] - caught[0], 1)
    best = int(merit.argmax())
    # Halfway between two scores, so that rounding cannot move a training row across.
    return float((levels[best] + (levels[best - 1] if best else 0)) / 2)


def decide(probabilities: Floats, threshold: float | None) -> Integers:
    if threshold is None:
        return np.asarray(probabilities.argmax(axis=1))
    return (probabilities[:, 1] >= threshold).astype(int)
