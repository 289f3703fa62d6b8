"""A sum of curves of single inputs, and of products of two."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats


@dataclass(frozen=True, eq=False)
class Curve:
    """Straight between its knots, and level beyond them."""

    input: int
    knots: Floats
    values: Floats

    @classmethod
    def sum_of(cls, curves: Sequence[Curve]) -> Curve:
        knots = np.unique(np.concatenate([one.knots for one in curves]))
        values = np.sum([np.interp(knots, one.knots, one.values) for one in curves], axis=0)
        return cls(curves[0].input, knots, values)

    def at(self, X: Floats) -> Floats:
        return np.asarray(np.interp(X[:, self.input], self.knots, self.values))


Term = tuple[Curve, ...]  # their product


@dataclass(frozen=True, eq=False)
class Additive:
    """Each curve averages zero in training. The last input is the time."""

    terms: tuple[Term, ...]

    def raw(self, X: Floats) -> Floats:
        total = np.zeros(len(X))
        for term in self.terms:
            total += _product(term, X)
        return total[:, None]

    def parted(self, inputs: Collection[int]) -> tuple[Additive, Additive]:
        """The terms that read none of these inputs, and the rest."""
        reading = [term for term in self.terms if any(curve.input in inputs for curve in term)]
        apart = [term for term in self.terms if term not in reading]
        return Additive(tuple(apart)), Additive(tuple(reading))

    def contributions(self, X: Floats) -> Floats:
        """Two inputs share their product evenly, unless one of them is the time."""
        shares, time = np.zeros((X.shape[1], len(X))), X.shape[1] - 1
        for term in self.terms:
            owners = [curve.input for curve in term if curve.input != time] or [time]
            shares[owners] += _product(term, X) / len(owners)
        return shares.T[:, None, :]


def _product(term: Term, X: Floats) -> Floats:
    first, *others = (curve.at(X) for curve in term)
    for other in others:
        first *= other
    return first
