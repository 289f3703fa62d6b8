"""The forms that a fitted blend takes."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from ..models.forms import Predictor
from .base import Effect


@dataclass(frozen=True, eq=False)
class Lookup:
    """A value for each bin of one input, or for each pair of bins of two."""

    inputs: Integers
    edges: tuple[Floats, ...]
    values: Floats

    def at(self, X: Floats) -> Floats:
        bins = [
            np.searchsorted(cuts, X[:, i]) for i, cuts in zip(self.inputs, self.edges, strict=True)
        ]
        return np.asarray(self.values[tuple(bins)])


@dataclass(frozen=True, eq=False)
class Surface:
    """A sum of linear or tree forms and of lookups."""

    predictor: Predictor
    lookups: tuple[Lookup, ...]

    def at(self, X: Floats) -> Floats:
        total = self.predictor.raw(X)[:, 0]
        for lookup in self.lookups:
            total += lookup.at(X)
        return total


@dataclass(frozen=True, eq=False)
class Blend(Effect):
    """One surface for each of the scales on which an action may work."""

    surfaces: tuple[Surface, ...]
    outcome: Predictor

    def uplift(self, X: Floats) -> Floats:
        rooms = scales(self.outcome.probabilities(X)[:, 1])
        parts = [room * surface.at(X) for room, surface in zip(rooms, self.surfaces, strict=True)]
        return np.asarray(np.sum(parts, axis=0).clip(-1, 1))


def scales(chance: Floats) -> Floats:
    """An action may add to the probability, or multiply the odds, which tells most when even."""
    chance = chance.clip(0.005, 0.995)
    return np.array([np.ones_like(chance), 4 * chance * (1 - chance)])
