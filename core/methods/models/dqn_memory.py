"""The replay memory of a deep Q-network."""

import numpy as np

from .dqn_environment import Transitions

KINDS = (np.int32, np.int32, np.float32, np.int32, np.bool_)


class ReplayMemory:
    """The latest transitions; once it is full, each new one replaces the oldest."""

    def __init__(self, capacity: int, random: np.random.Generator) -> None:
        self._fields = [np.empty(capacity, dtype=kind) for kind in KINDS]
        self._capacity, self._random = capacity, random
        self._added = 0

    def add(self, transitions: Transitions) -> None:
        places = (self._added + np.arange(len(transitions.rows))) % self._capacity
        for field, values in zip(self._fields, transitions, strict=True):
            field[places] = values
        self._added += len(places)

    def sample(self, count: int) -> Transitions:
        places = self._random.integers(min(self._added, self._capacity), size=count)
        return Transitions._make(field[places] for field in self._fields)
