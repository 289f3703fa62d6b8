"""Smooth shapes for one input, from the plainest to the most bent."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...data.preparation import LINEAR_REACH
from ..models.additive import Curve

KNOTS = 40
TAIL = 0.001
BEYOND = 0.2  # of the knots' range
ROWS_FOR_KNOTS = 30_000
LIGHT_TAILS = 9.0  # spreads from the median, within which a column is taken as it is
ROUGHNESS = 0.9  # 1 is a cubic spline's prior; less gives sharp bends a better chance


@dataclass(frozen=True, eq=False)
class Basis:
    """The first shape is straight. Each has a mean of zero, and is scaled by its prior."""

    input: int
    knots: Floats
    shapes: Floats  # knots × shapes

    @classmethod
    def of_flag(cls, place: int, values: Floats) -> Basis:
        knots = np.array([0.0, 1.0])
        return cls(place, knots, (knots - values.mean(dtype=float))[:, None])

    @classmethod
    def of_number(cls, place: int, values: Floats, count: int, is_time: bool = False) -> Basis:
        extremes = np.array([values.min(), values.max()], dtype=float)
        values = values[:: len(values) // ROWS_FOR_KNOTS + 1].astype(float)
        shares = np.concatenate(
            [[TAIL, 0.005], np.linspace(0.015, 0.985, KNOTS), [0.995, 1 - TAIL]]
        )
        knots = np.unique(np.quantile(values, shares, method="nearest").round(4))
        if len(knots) < 2:
            knots = np.unique([values.min(), values.max() + 1e-3])
        sizes = np.bincount(np.searchsorted((knots[1:] + knots[:-1]) / 2, values), None, len(knots))
        weights = (sizes + 0.5) / (sizes + 0.5).sum()
        # The line goes on a little into the tails, where there are too few rows for it to bend.
        room = 0 if is_time else BEYOND * np.ptp(knots)
        low, high = np.clip(extremes, knots[0] - room, knots[-1] + room)
        knots = np.array([min(low, knots[0] - 1e-4), *knots, max(high, knots[-1] + 1e-4)])
        # Inputs come with their tails squeezed, which would bend an effect that is straight.
        own = LINEAR_REACH * np.sinh(knots / LINEAR_REACH)
        line = own if not is_time and np.abs(own[1:-1]).max() < LIGHT_TAILS else knots
        line = line - weights @ line[1:-1]
        line /= np.sqrt(weights @ line[1:-1] ** 2)
        bends = np.pad(_bends(line[1:-1], weights, count), ((1, 1), (0, 0)), "edge")
        return cls(place, knots, np.c_[line, bends])

    @property
    def count(self) -> int:
        return int(self.shapes.shape[1])

    def at(self, X: Floats, shapes: slice = slice(None)) -> Floats:
        values, chosen = X[:, self.input], self.shapes[:, shapes].T
        found = np.empty((len(X), len(chosen)), np.float32, order="F")
        if len(chosen) == 1:
            found[:, 0] = np.interp(values, self.knots, chosen[0])
            return found
        places = np.interp(values, self.knots, np.arange(len(self.knots)))
        below = np.minimum(places.astype(int), len(self.knots) - 2)
        beyond = (places - below).astype(np.float32)
        for column, shape in enumerate(chosen.astype(np.float32)):
            found[:, column] = shape[below] + np.diff(shape)[below] * beyond
        return found

    def curve(self, coefficients: Floats, shapes: slice) -> Curve:
        return Curve(self.input, self.knots, self.shapes[:, shapes] @ coefficients)


def _bends(line: Floats, weights: Floats, count: int) -> Floats:
    """Demmler and Reinsch's basis: the shapes with the least curvature for their variance."""
    if len(line) < 3:
        return np.zeros((len(line), 0))
    gaps = np.diff(line) + 1e-3
    slopes = np.diff(np.eye(len(line)), axis=0) / gaps[:, None]
    curvature = np.diff(slopes, axis=0) / np.sqrt(gaps[1:] + gaps[:-1])[:, None] / np.sqrt(weights)
    costs, shapes = np.linalg.eigh(curvature.T @ curvature)
    costs, shapes = costs[2 : 2 + count], shapes[:, 2 : 2 + count]
    return np.asarray(shapes / np.sqrt(weights)[:, None] * (costs[0] / costs) ** (ROUGHNESS / 2))
