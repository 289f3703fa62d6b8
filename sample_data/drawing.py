"""Drawing the category columns of a synthetic sample."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# A category's values, each with its relative frequency and what it adds to the log-odds.
Levels = Mapping[str, tuple[float, float]]


def draw_categories(
    random: np.random.Generator, categories: Mapping[str, Levels], rows: int
) -> tuple[dict[str, Array], Array]:
    """A column for each category, and the sum of their effects on each row."""
    columns, log_odds = {}, np.zeros(rows)
    for name, levels in categories.items():
        weights, effects = np.array(list(levels.values())).T
        drawn = random.choice(len(levels), rows, p=weights / weights.sum())
        columns[name] = np.array(list(levels))[drawn]
        log_odds += effects[drawn]
    return columns, log_odds
