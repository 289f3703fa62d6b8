"""Tabular Q-learning over subsets: a state is the columns chosen, an action adds one or stops."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...base.reporter import checkpoint

State = frozenset[int]
Path = tuple[int, ...]

# An episode is cut short after this many additions in a row that do not pay. Columns that only
# work together need some patience, and wide tables need a limit.
PATIENCE = 4


@dataclass(frozen=True)
class Rules:
    alpha: float
    gamma: float
    cost: float  # of each column, in units of the score
    most: int  # columns that may be added
    may_add_none: bool = False  # true if columns are forced in, since a model needs one


class Agent:
    """`score` says how good a subset is, higher being better. It is asked once for each."""

    def __init__(
        self, score: Callable[[State], float], columns: Sequence[int], rules: Rules, seed: int
    ) -> None:
        self._score, self._columns, self._rules = score, columns, rules
        self._random = np.random.default_rng(seed)
        self._rewards_by_column: dict[int, list[float]] = defaultdict(list)
        # An entry that is absent is 0. So is stopping, always: it earns nothing and ends there.
        self.q: dict[State, dict[int, float]] = defaultdict(dict)
        self.scores: dict[State, float] = {}
        self.best: Path = ()

    def score(self, path: Path) -> float:
        state = frozenset(path)
        if state not in self.scores:
            checkpoint()
            self.scores[state] = self._score(state)
        return self.scores[state]

    def worth(self, path: Path) -> float:
        """The sum of the rewards along a path."""
        return self.score(path) - self.score(()) - self._rules.cost * len(path)

    def train(self, epsilons: Sequence[float], restart_share: float) -> Iterator[float]:
        """Play an episode at each ε, and yield the worth of the subset that it ends with."""
        for epsilon in epsilons:
            # Adding can never undo a poor early choice, but starting without it can.
            restart = self.best and self._random.random() < restart_share
            start = self._best_less_one() if restart else ()
            path = self._play(start, epsilon)
            self.learn(path, len(start))
            yield self.worth(path)

    def finish(self) -> Path:
        """The best subset, after a walk to it from the start, which a restart may have skipped."""
        path = self.best
        self.learn(path)
        for length in range(len(path)):
            self._consider(path[:length])
        return self.best

    def learn(self, path: Path, start: int = 0) -> None:
        """Update Q for each step of a path, last first, so that a late gain reaches its start."""
        states = [path[:length] for length in range(start, len(path) + 1)]
        for before, after in reversed(list(pairwise(states))):
            reward = self.worth(after) - self.worth(before)
            future = max([0.0, *self.q[frozenset(after)].values()])
            row, column = self.q[frozenset(before)], after[-1]
            if column not in row:
                self._rewards_by_column[column].append(reward)
            old = row.get(column, 0.0)
            row[column] = old + self._rules.alpha * (reward + self._rules.gamma * future - old)

    def _best_less_one(self) -> Path:
        left_out = self._random.choice(self.best)
        return tuple(column for column in self.best if column != left_out)

    def _play(self, path: Path, epsilon: float) -> Path:
        self._consider(path)
        unpaid = 0
        while len(path) < self._rules.most and unpaid < PATIENCE:
            column = self._choose(frozenset(path), epsilon)
            if column is None:
                break
            before, path = path, (*path, column)
            unpaid = 0 if self.worth(path) > self.worth(before) else unpaid + 1
            self._consider(path)
        return path

    def _allowed(self, columns: Collection[int]) -> bool:
        return bool(columns) or self._rules.may_add_none

    def _consider(self, path: Path) -> None:
        if not self._allowed(self.best) or (
            self._allowed(path) and self.worth(path) > self.worth(self.best)
        ):
            self.best = path

    def _choose(self, state: State, epsilon: float) -> int | None:
        """An ε-greedy action: a column to add, or None to stop."""
        free = [
            self._columns[place] for place in self._random.permutation(len(self._columns)).tolist()
        ]
        actions: list[int | None] = [column for column in free if column not in state]
        if self._allowed(state):
            actions.append(None)
        if self._random.random() < epsilon:
            return actions[self._random.integers(len(actions))]
        row = self.q[state]
        return max(actions, key=lambda action: self._preference(row, action))

    def _preference(self, row: dict[int, float], action: int | None) -> tuple[float, float]:
        """Q, then for the many ties at 0, what the column has earned in other states."""
        if action is None:
            return 0.0, 0.0
        earned = self._rewards_by_column[action]
        return row.get(action, 0.0), sum(earned) / len(earned) if earned else np.inf
