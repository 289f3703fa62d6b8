"""Who bears a cut-off: held-out decisions and errors, group by group."""

import numpy as np

from ..base.arrays import Integers
from ..base.values import Value
from ..data.text import OTHER
from .intervals import Z95, Count, Estimate, share_of
from .metrics import Predictions

SMALL_GROUP = 50
FEWEST_NAMED = 5
FOUR_FIFTHS = 0.8
TINY_GROUPS = "(groups of under five)"
POOLS = (OTHER, TINY_GROUPS)  # leftovers, which are nobody's group to be measured against


class Group(Value):
    name: str
    rows: int
    passed: Estimate
    impact_ratio: Estimate  # its pass rate over the reference group's
    wrongly_flagged: Estimate  # of its non-events
    missed: Estimate  # of its events
    predicted: float
    observed: Estimate

    @property
    def is_small(self) -> bool:
        return self.rows < SMALL_GROUP


class Audit(Value):
    column: str
    reference: str  # the group that passes most often, among those that are not small
    groups: list[Group]


def audit(column: str, members: Integers, names: list[str], predictions: Predictions) -> Audit:
    """`members` holds each row's place in `names`."""
    # A group of one would show that person's outcome in the report.
    is_tiny = np.bincount(members, minlength=len(names)) < FEWEST_NAMED
    members, names = np.where(is_tiny[members], len(names), members), [*names, TINY_GROUPS]
    cells = members * 4 + predictions.labels * 2 + predictions.decisions
    counts = np.bincount(cells, minlength=4 * len(names)).reshape(-1, 2, 2)
    rows, passed = counts.sum(axis=(1, 2)), counts[:, :, 0].sum(axis=1)
    risks = np.bincount(members, predictions.probabilities[:, 1], len(names))
    rates = passed / np.maximum(rows, 1)
    best = int(
        np.argmax(
            rates
            + 2 * (rows >= SMALL_GROUP)
            + 4 * ~np.isin(names, POOLS)
            + 8 * (rows >= FEWEST_NAMED)
        )
    )
    groups = [
        Group(
            name=names[k],
            rows=rows[k],
            passed=share_of(passed[k], rows[k]),
            impact_ratio=Estimate.of(1)
            if k == best
            else _rate_ratio(passed[k], rows[k], passed[best], rows[best]),
            wrongly_flagged=share_of(counts[k, 0, 1], counts[k, 0].sum()),
            missed=share_of(counts[k, 1, 0], counts[k, 1].sum()),
            predicted=risks[k] / rows[k],
            observed=share_of(counts[k, 1].sum(), rows[k]),
        )
        for k in np.flatnonzero(rows >= FEWEST_NAMED).tolist()
    ]
    return Audit(column=column, reference=names[best], groups=groups)


def _rate_ratio(count: Count, rows: Count, other_count: Count, other_rows: Count) -> Estimate:
    """With Katz's interval on the log scale, and half a row added so that zero has one too."""
    if not other_count:
        return Estimate()
    value = (count / rows) / (other_count / other_rows)
    hits, sizes = np.array([count, other_count]) + 0.5, np.array([rows, other_rows]) + 1
    centre, reach = np.divide(*(hits / sizes)), np.exp(Z95 * np.sqrt((1 / hits - 1 / sizes).sum()))
    return Estimate.of(value, min(centre / reach, value), max(centre * reach, value))
