"""What the selectors that rank columns one by one have in common."""

import numpy as np

from ...base.arrays import Floats
from .base import Problem
from .redundancy import near_copies
from .trace import Trace

EVERY_SIZE_UP_TO = 10
LARGER_SIZES = 8


def keep_best(
    problem: Problem, strengths: Floats, failures: dict[int, str], correlation: float
) -> Trace:
    """Keep the strongest columns that neither failed their test nor repeat a stronger one."""
    forced = problem.forced
    ranked = sorted(problem.free, key=lambda column: (column in failures, -strengths[column]))
    passed = [column for column in ranked if column not in failures]
    copies = near_copies(problem.dataset.features, forced, passed, correlation)
    order = forced + [column for column in ranked if column not in copies]
    count = min(max(len(forced) + len(passed) - len(copies), 1), problem.most)
    # Scored only to be shown, on the same scale as every other selector.
    larger = np.geomspace(EVERY_SIZE_UP_TO, max(len(order), EVERY_SIZE_UP_TO), LARGER_SIZES)
    for size in (*range(1, EVERY_SIZE_UP_TO), *larger.round().astype(int)):
        if len(forced) <= size <= max(2 * count, 3 * EVERY_SIZE_UP_TO):
            problem.scorer.score(order[:size])
    reasons = dict.fromkeys(ranked, problem.over_limit) | failures | copies
    return problem.trace(order[:count], reasons)
