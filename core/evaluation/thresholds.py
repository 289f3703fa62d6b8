"""The probability from which a row is flagged."""

from typing import Literal

import numpy as np
from pydantic import Field

from ..base.arrays import Floats, Integers
from ..base.errors import UserError
from ..base.values import Value
from ..data.table import Table

RULES = {
    "f1": "the best F1",
    "balanced": "the best sum of recall and specificity",
    "money": "the most profit",
    "fixed": "a fixed probability",
}
CLEAR_LEAD = 3.0  # standard errors; high, since the peak is the best of many


class ThresholdRule(Value):
    kind: Literal["f1", "balanced", "money", "fixed"] = "f1"
    probability: float = Field(default=0.5, ge=0, le=1)
    # For "money": what passing an event loses and passing a non-event gains, times any amount.
    loss: float = Field(default=5.0, ge=0)
    gain: float = Field(default=1.0, ge=0)
    amount: str | None = None

    def worth(self, labels: Integers, amounts: Floats) -> Floats:
        return np.where(labels, -self.loss, self.gain) * amounts


def amounts_of(rule: ThresholdRule, table: Table, rows: Integers) -> Floats:
    """What the rule scales each row by. A blank amount counts as nothing at stake."""
    if rule.kind != "money" or rule.amount is None:
        return np.ones(len(rows))
    column = table.column(rule.amount)
    if table.columns[column].kind != "number":
        raise UserError(f"“{column}” holds no amounts; scale the cut-off by a number column.")
    return np.asarray(np.nan_to_num(table.frame[column].to_numpy()[rows]))


def choose_threshold(
    rule: ThresholdRule, probabilities: Floats, labels: Integers, amounts: Floats | None = None
) -> float | None:
    """The rule's best threshold on these rows, or None where there are more than two classes."""
    if probabilities.shape[1] > 2:
        return None
    if rule.kind == "fixed":
        return rule.probability
    risks = probabilities[:, 1]
    levels, bands = np.unique(risks, return_inverse=True)
    flagged = np.bincount(bands)[::-1].cumsum()[::-1]
    caught = np.bincount(bands, labels)[::-1].cumsum()[::-1]
    worth = rule.worth(labels, np.ones(len(labels)) if amounts is None else amounts)
    if rule.kind == "money":
        merit = -np.bincount(bands, worth)[::-1].cumsum()[::-1]
    elif rule.kind == "f1":
        merit = caught / (flagged + caught[0])
    else:
        merit = caught / max(caught[0], 1) - (flagged - caught) / max(flagged[0] - caught[0], 1)
    best = int(merit.argmax())
    # Halfway between two scores, so that rounding cannot move a training row across.
    found = float((levels[best] + (levels[best - 1] if best else 0)) / 2)
    if rule.kind != "money":
        return found
    return _break_even_unless_beaten(rule, found if merit[best] > 0 else 1.0, risks, worth)


def _break_even_unless_beaten(
    rule: ThresholdRule, peak: float, risks: Floats, worth: Floats
) -> float:
    """Profit is flat near its top, so where it peaks on these rows is mostly luck."""
    even = rule.gain / (rule.gain + rule.loss) if rule.loss else 1.0
    gains = worth * ((risks < peak).astype(int) - (risks < even))
    return peak if gains.sum() > CLEAR_LEAD * np.sqrt(gains @ gains) else even


def decide(probabilities: Floats, threshold: float | None) -> Integers:
    if threshold is None:
        return np.asarray(probabilities.argmax(axis=1))
    return (probabilities[:, 1] >= threshold).astype(int)
