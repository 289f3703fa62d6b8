"""Classifying as a game: the state is a row, and the action is a class."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Flags, Floats, Integers


class Transitions(NamedTuple):
    """Steps taken. States are row numbers, so that remembering a million of them costs little."""

    rows: Integers
    actions: Integers
    rewards: Floats
    next_rows: Integers
    ended: Flags


class Environment:
    """Several episodes, stepped at once. Each that ends starts again in a new order.

    A right answer earns its row's stake and a wrong one loses it. The stake is the rarest class's
    count over that of the row's class: with two classes, 1 for the minority and λ for the majority.
    """

    def __init__(
        self,
        labels: Integers,
        episodes: int,
        random: np.random.Generator,
        weights: Floats | None = None,
    ) -> None:
        counts = np.bincount(labels, weights)
        stakes = (counts[counts > 0].min() / counts[labels]).astype(np.float32)
        self._stakes = stakes if weights is None else stakes * weights / weights.mean()
        self._in_minority = (counts < counts.mean())[labels]
        self._labels, self._random = labels, random
        # Early episodes last a few rows, so a full shuffle for each would dwarf the learning.
        # Instead each walks round one shuffled deck from its own start with its own stride,
        # which meets every row once if it shares no factor with their number.
        self._deck = random.permutation(len(labels))
        self._whole_strides = np.flatnonzero(np.gcd(np.arange(len(labels)), len(labels)) == 1)
        self._places, self._strides, self._answered = np.zeros((3, episodes), dtype=np.int64)
        self._restart(np.arange(episodes))

    @property
    def rows(self) -> Integers:
        """The row that each episode is asking about."""
        return self._deck[self._places]

    def step(self, actions: Integers) -> Transitions:
        """Answer those rows. An episode ends on a missed minority row, or on its last row."""
        rows = self.rows
        right = actions == self._labels[rows]
        rewards = np.where(right, self._stakes[rows], -self._stakes[rows])
        self._answered += 1
        ended = (self._in_minority[rows] & ~right) | (self._answered == len(self._deck))
        self._places = (self._places + self._strides) % len(self._deck)
        self._restart(np.flatnonzero(ended))
        return Transitions(rows, actions, rewards, self.rows, ended)

    def _restart(self, episodes: Integers) -> None:
        self._places[episodes] = self._random.integers(len(self._deck), size=len(episodes))
        self._strides[episodes] = self._random.choice(self._whole_strides, len(episodes))
        self._answered[episodes] = 0
