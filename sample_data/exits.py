"""Drawing when and why each case ends, from hazards that compete."""

from collections.abc import Callable

import numpy as np

from .drawing import Array

DAYS_IN_MONTH = 365.25 / 12
# Hazards are taken as constant over steps of this many months.
STEP = 0.5
# From each row's months served to its monthly hazards: one array for each cause, the event first.
Hazards = Callable[[Array], list[Array]]


def draw_exits(
    random: np.random.Generator, hazards: Hazards, watched: Array
) -> tuple[Array, Array]:
    """Each row's whole days served, at most `watched`, and its cause of exit, or -1 if open."""
    rows = len(watched)
    # A row ends when its cumulative hazard has used up an exponential draw.
    left, lot = random.exponential(size=rows), random.random(rows)
    months, cause = np.full(rows, np.inf), np.full(rows, -1)
    for served in np.arange(0, watched.max() / DAYS_IN_MONTH, STEP):
        summed = np.cumsum(hazards(np.full(rows, served + STEP / 2)), axis=0)
        total = summed[-1]
        ends = (cause < 0) & (left < total * STEP)
        months[ends] = served + left[ends] / total[ends]
        cause[ends] = (lot[ends] * total[ends] > summed[:, ends]).sum(axis=0)
        left -= total * STEP
    days = np.ceil(months * DAYS_IN_MONTH)
    return np.minimum(days, watched).astype(int), np.where(days <= watched, cause, -1)


def true_risk(hazards: Hazards, days: Array, horizon: int = 12) -> Array:
    """The chance of the first cause within `horizon` months, for rows still open after `days`."""
    risk, still_open = np.zeros(len(days)), np.ones(len(days))
    for ahead in np.arange(STEP / 2, horizon, STEP):
        causes = hazards(days / DAYS_IN_MONTH + ahead)
        total = np.maximum(np.sum(causes, axis=0), 1e-12)
        ending = still_open * -np.expm1(-total * STEP)
        risk += ending * causes[0] / total
        still_open -= ending
    return risk


def days_since_start(random: np.random.Generator, rows: int, years: float, growth: float) -> Array:
    """Starts over the last `years`, their number growing continuously at `growth` a year."""
    ago = -np.log1p(random.random(rows) * np.expm1(-growth * years)) / growth
    return np.asarray(np.ceil(ago * 365.25), dtype=int)


def hump(months: Array, peak: float | Array, width: float) -> Array:
    """Rises from 0 to 1 at `peak`, and falls away more slowly."""
    return np.asarray(np.exp(-0.5 * (np.log(months / peak) / width) ** 2))
