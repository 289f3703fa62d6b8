"""A dictionary of simple shapes over binned inputs: steps, ramps, bends and products of two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers

RAMP_CENTRES = (-1.0, -0.5, 0.0, 0.5, 1.0)


@dataclass(frozen=True, eq=False)
class Binned:
    """One input. Each shape is a row of values, one per bin, with a prior weight."""

    index: int
    edges: Floats
    bins: Integers
    alone: Floats
    alone_priors: Floats
    paired: Floats  # the shapes that may be multiplied by another input's
    paired_priors: Floats


def binned(X: Floats, index: int, count: int) -> Binned:
    """Shapes are padded to the same size for every input, with no prior weight on the padding."""
    values = np.ascontiguousarray(X[:, index])
    ordered = np.sort(values[:: len(values) // 20_000 + 1])
    edges = np.unique(ordered[np.arange(1, count) * len(ordered) // count])
    edges = np.unique(np.minimum(edges, ordered[max(np.searchsorted(ordered, ordered[-1]) - 1, 0)]))
    bins = np.searchsorted(edges, values)
    sizes = np.bincount(bins, minlength=count)
    z = np.bincount(bins, (values - values.mean()) / (values.std() or 1), count) / np.maximum(
        sizes, 1
    )
    z = np.clip(z, -3.5, 3.5)
    steps = np.triu(np.ones((count, count)), 1)[:-1]
    step_priors = (np.arange(count - 1) < len(edges)) / len(edges)
    shifted = z - np.array(RAMP_CENTRES)[:, None]
    ramps = np.vstack([np.tanh(shifted), np.tanh(2 * shifted)]) / 2
    hinges = np.vstack([np.maximum(shifted, 0), np.maximum(-shifted, 0)]) * 0.6
    bends = np.vstack([np.exp(-(shifted**2)), z**2 / 3, np.abs(z) * 0.7])
    # Two values allow only one shape, the step.
    curved = float(len(edges) > 1)
    families = [(z[None] / 2, 0.25), (ramps, 0.15), (hinges, 0.15), (bends, 0.1)]
    priors = np.concatenate(
        [
            0.35 * step_priors,
            *(np.full(len(one), curved * share / len(one)) for one, share in families),
        ]
    )
    paired_priors = np.concatenate([0.35 * step_priors, 0.35 * step_priors, [0.3 * curved]])
    return Binned(
        index,
        edges,
        bins,
        np.vstack([steps, *(shapes for shapes, _ in families)]),
        priors / priors.sum(),
        np.vstack([steps, 1 - steps, z * 0.6]),
        paired_priors / paired_priors.sum(),
    )


class Terms:
    """The shapes of several inputs, or of several pairs, worked on all at once.

    Every sum over rows is a histogram, so the number of shapes costs almost nothing.
    """

    def __init__(self, members: Sequence[tuple[Binned, ...]], prior_each: float) -> None:
        self.members = members
        count = members[0][0].alone.shape[1]
        if len(members[0]) == 1:
            self._down = np.array([one.alone for (one,) in members])
            self._across = np.ones((len(members), 1, 1))
            priors = np.array([one.alone_priors[:, None] for (one,) in members])
            self._cells = [one.bins for (one,) in members]
        else:
            self._down = np.array([first.paired for first, _ in members])
            self._across = np.array([second.paired for _, second in members])
            priors = np.array([np.outer(a.paired_priors, b.paired_priors) for a, b in members])
            self._cells = [first.bins * count + second.bins for first, second in members]
        self.priors = priors * prior_each
        self._shape = (len(members), count, self._across.shape[2])

    def sums(self, values: Floats, power: int = 1) -> Floats:
        """For every shape, the sum over rows of `values` times the shape to that power."""
        size = self._shape[1] * self._shape[2]
        totals = np.array([np.bincount(cells, values, size) for cells in self._cells])
        down, across = (
            (self._down, self._across) if power == 1 else (self._down**2, self._across**2)
        )
        return np.asarray(down @ totals.reshape(self._shape) @ across.transpose(0, 2, 1))

    def tables(self, coefficients: Floats) -> Floats:
        """Each member's value in each of its cells, given a coefficient for every shape."""
        return np.asarray(self._down.transpose(0, 2, 1) @ coefficients @ self._across)

    def at_rows(self, tables: Floats, least: float) -> Floats:
        total = np.zeros(len(self._cells[0]))
        for member in np.flatnonzero(np.ptp(tables, axis=(1, 2)) > least):
            total += tables[member].ravel()[self._cells[member]]
        return total
