"""Whether an effect jumps at a threshold, as it does at a retirement age or a score's cut-off."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from ...base.arrays import Floats
from .bases import Basis

MOST_BINS = 120
PRIOR_ODDS = 0.3  # of a step
STEP_VARIANCE = 0.3
LINE_VARIANCES, BEND_VARIANCES = (2e-4, 0.05), (1e-5, 0.002, 0.03)


def step_in(
    basis: Basis,
    earlier: Sequence[Basis],
    values: Floats,
    effect: Floats,
    residuals: Floats,
    weights: Floats,
) -> Basis | None:
    """A step, blurred by the doubt about where it lies, if one is likelier than not.

    `effect` is what the model now gives each row for this input. With the residuals it makes a
    small Gaussian problem, in which smooth shapes with and without each step can be weighed.
    """
    sample = np.sort(values[:: len(values) // 20_000 + 1])
    tops = np.unique(sample)
    if len(tops) > MOST_BINS:
        tops = np.unique(sample[np.linspace(0, len(sample) - 1, MOST_BINS + 1).astype(int)[1:]])
    if len(tops) < 4:
        return None
    bins = np.searchsorted(tops[:-1], values)
    sizes = np.bincount(bins, weights, len(tops)) + 1e-9
    seen, centres = (
        np.bincount(bins, one, len(tops)) / sizes
        for one in (weights * effect + residuals, weights * values)
    )
    at_centres = np.tile(centres[:, None], basis.input + 1)
    shapes = basis.at(at_centres).astype(float)
    known = np.hstack([np.ones((len(tops), 1)), *(one.at(at_centres) for one in earlier)])
    steps = np.tril(np.ones((len(tops), len(tops) - 1)), -1)
    without, with_each = [], []
    for line, bend in product(LINE_VARIANCES, BEND_VARIANCES):
        prior = np.append(line, np.full(basis.count - 1, bend))
        covariance = (shapes * prior) @ shapes.T + known @ known.T + np.diag(1 / sizes)
        solved = np.linalg.solve(covariance, np.column_stack([seen, steps]))
        without.append(-(seen @ solved[:, 0] + np.linalg.slogdet(covariance)[1]) / 2)
        scores, information = seen @ solved[:, 1:], (steps * solved[:, 1:]).sum(axis=0)
        shrunk = 1 + information * STEP_VARIANCE
        with_each.append(without[-1] + (scores**2 * STEP_VARIANCE / shrunk - np.log(shrunk)) / 2)
    best = max(np.max(without), np.max(with_each))
    chances = np.exp(np.array(with_each) - best).sum(axis=0)
    if PRIOR_ODDS * chances.mean() < np.exp(np.array(without) - best).sum():
        return None
    # Each jump lies between a bin's top and the next value above it.
    above = sample[np.searchsorted(sample, tops[:-1], side="right")]
    heights = np.append(0, np.cumsum(chances)) / chances.sum()
    knots, first = np.unique(np.column_stack([tops[:-1], above]), return_index=True)
    shape = np.column_stack([heights[:-1], heights[1:]]).ravel()[first]
    matters = np.abs(np.gradient(shape)) > 1e-4
    shape -= np.interp(sample, knots, shape).mean()
    return Basis(basis.input, knots[matters].astype(float), shape[matters, None])
