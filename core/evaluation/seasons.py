"""Whether some months of the year have more events than others, as after a bonus is paid."""

import numpy as np

from ..base.arrays import Floats

MOST_YEARS = 6
CLEAR = 2.3  # an F ratio that twelve alike months pass about once in twenty times, with three years


def seasons(times: Floats, first: float, last: float) -> tuple[Floats, float]:
    """Each calendar month's rate against the year's, and how far single months stray from that.

    `times` are the events', in months since 1970, watched from `first` to `last`. The second
    figure is a squared relative error, beyond chance.
    """
    end = int(np.floor(last + 0.1))
    years = min(int((end - first + 0.1) // 12), MOST_YEARS)
    months = np.arange(end - 12 * years, end)
    counts = np.histogram(times, np.append(months, end))[0] if years else np.zeros(0)
    if years < 2 or counts.sum() < len(months):
        return np.ones(12), 0
    # A slow trend, through the years' means.
    means = counts.reshape(years, 12).mean(axis=1)
    trend = np.interp(months, months[::12] + 5.5, means).clip(0.5)
    ratios, weights = ((counts / trend).reshape(years, 12), trend.reshape(years, 12))
    usual = (ratios * weights).sum(axis=0) / weights.sum(axis=0)
    within = (weights * (ratios - usual) ** 2).sum() / (12 * (years - 1))
    between = (weights.sum(axis=0) * (usual - usual.mean()) ** 2).sum() / 11
    noise = max(within, 1)
    kept = 1 - noise / between if between > CLEAR * noise else 0
    factors = 1 + kept * (usual / usual.mean() - 1)
    return np.roll(factors, months[0] % 12), float((noise * (1 + kept / years) - 1) / trend.mean())


def in_season(curves: Floats, factors: Floats) -> Floats:
    """Each row's chance of the event in each stretch. They add up as before."""
    steps = np.diff(curves, prepend=0) * factors
    return np.asarray(steps * curves[:, -1:] / steps.sum(axis=1, keepdims=True).clip(1e-300))
