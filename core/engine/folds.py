"""The fold runner: every fit of every run and comparison goes through it."""

import re
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..data.dataset import AnyDataset
from ..data.splits import Fold
from .pool import Pool


@dataclass(frozen=True, eq=False)
class Trial:
    """A fold with its seed, which comes from the recipe and never from where the work is done."""

    fold: Fold
    seed: int
    number: int  # from 1 within a repeat; 0 is the fit on all rows

    @classmethod
    def of(cls, fold: Fold, seed: int, number: int) -> Trial:
        drawn = np.random.SeedSequence([seed, number]).generate_state(1)[0]
        return cls(fold, int(drawn >> 1), number)


def numbered(folds: Iterable[Fold], seed: int) -> list[Trial]:
    return [Trial.of(fold, seed, number) for number, fold in enumerate(folds, 1)]


@dataclass(frozen=True)
class Step:
    """Called as function(dataset, trial, what the step before gave or None, *settings)."""

    function: Callable[..., Any]
    settings: tuple[Hashable, ...] = ()


@dataclass(frozen=True, eq=False)
class Timed:
    value: Any
    seconds: float  # of all the steps that led to it


class FoldRunner:
    def __init__(self, pool: Pool, dataset: AnyDataset) -> None:
        self._pool, self._dataset = pool, pool.share(dataset)

    def submit(self, steps: Sequence[Step], trials: Sequence[Trial]) -> list[Future[Timed]]:
        return self.submit_each([steps], trials)[0]

    def submit_each(
        self, chains: Sequence[Sequence[Step]], trials: Sequence[Trial]
    ) -> list[list[Future[Timed]]]:
        """Each chain of steps on each trial. Chains that begin alike do that part once.

        Only the steps that follow hold a shared result, so it is freed with the last of them.
        """
        paths = [[tuple(chain[: end + 1]) for end in range(len(chain))] for chain in chains]
        users = Counter(start for path in paths for start in path)
        submitted: dict[tuple[Step, ...], list[Any]] = {(): [None] * len(trials)}
        for path in paths:
            done: tuple[Step, ...] = ()
            for start, further in zip(path, [*path[1:], ()], strict=True):
                # Steps with the same users make one task, so that no worker waits on another.
                if users[further] == users[start]:
                    continue
                if start not in submitted:
                    submitted[start] = [
                        self._pool.submit(
                            partial(_perform, start[len(done) :], trial), self._dataset, before
                        )
                        for trial, before in zip(trials, submitted[done], strict=True)
                    ]
                done = start
        return [submitted[path[-1]] for path in paths]


def _perform(
    steps: Sequence[Step], trial: Trial, dataset: AnyDataset, before: Timed | None
) -> Timed:
    before, started = before or Timed(None, 0), time.perf_counter()
    value = before.value
    for step in steps:
        value = step.function(dataset, trial, value, *step.settings)
    return Timed(value, before.seconds + time.perf_counter() - started)


def distinct_notes(notes: Iterable[str]) -> list[str]:
    """The first of each kind of note: folds say the same things with other figures and names."""
    first: dict[str, str] = {}
    for text in notes:
        first.setdefault(re.sub(r"“.*”( and [\d,]+ more)?|[\d.,]+", "", text), text)
    return list(first.values())
