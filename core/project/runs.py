"""Named runs. Each records its own question, and is only ever handed out under that question."""

import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from ..base.errors import UserError
from ..data.table import Table
from ..engine.recipe import Recipe
from ..engine.result import Explanation
from .question import Question
from .work import Work

Origin = Literal["finished", "cut short", "saved"]
MOST_RUNS = 8
LONGEST_NAME = 60
# Numbers runs and projects, and says which of two things happened later.
tick = count(1).__next__


@dataclass(frozen=True, eq=False, kw_only=True)
class Named[T]:
    number: int
    name: str
    result: T
    chosen_at: int  # the one that was chosen last is in use


@dataclass(frozen=True, eq=False, kw_only=True)
class Run[T](Named[T]):
    question: Question
    table: Table  # for a saved model, read as its training file was
    recipe: Recipe
    origin: Origin = "finished"
    sample: Explanation | None = None  # of this table, for a saved model, which has no evidence


@dataclass(frozen=True, eq=False)
class Attempt[T]:
    question: Question
    table: Table
    recipe: Recipe
    work: Work[T]
    begun_at: int
    landed: bool = False
    kept: int | None = None  # the number of the run that it gave


def unique_name(wanted: str, taken: Collection[str]) -> str:
    wanted = " ".join(wanted.split())[:LONGEST_NAME]
    names = (wanted if copy == 1 else f"{wanted} ({copy})" for copy in count(1))
    return next(name for name in names if name not in taken)


class History[T]:
    """Every run of one sort in a project, whatever its question, and the latest attempt at one.

    `kept_of` gives what is worth keeping of work that has ended, finished or not.
    """

    def __init__(
        self,
        default_name: Callable[[T], str],
        kept_of: Callable[[Work[T]], T | None] = lambda work: work.result,
    ) -> None:
        self._default_name, self._kept_of = default_name, kept_of
        self._lock = threading.RLock()  # a visitor's tabs are drawn in threads of their own
        self._runs: dict[int, Run[T]] = {}
        self._attempt: Attempt[T] | None = None
        self.dropped: str | None = None  # the run that made room for the latest
        self.edits = 0  # how often the user has begun, chosen, changed or removed a run

    @property
    def runs(self) -> list[Run[T]]:
        with self._lock:
            self.land()
            return list(self._runs.values())

    @property
    def attempt(self) -> Attempt[T] | None:
        self.land()
        return self._attempt

    def begin(self, question: Question, table: Table, recipe: Recipe, work: Work[T]) -> None:
        with self._lock:
            self.cancel()
            self.edits += 1
            self._attempt, self.dropped = Attempt(question, table, recipe, work, tick()), None

    def cancel(self) -> None:
        if self._attempt:
            self._attempt.work.cancel()
            self.land()

    def land(self) -> None:
        """Turn work that has ended into a run, under the question with which it began."""
        with self._lock:
            attempt = self._attempt
            if attempt is None or attempt.landed or not attempt.work.finished:
                return
            self._attempt = attempt = replace(attempt, landed=True)
            is_whole = attempt.work.result is not None
            if (result := self._kept_of(attempt.work)) is None:
                return
            run = Run(
                number=tick(),
                name=self._default_name(result),
                result=result,
                chosen_at=tick() if is_whole else 0,
                question=attempt.question,
                table=attempt.table,
                recipe=attempt.recipe,
                origin="finished" if is_whole else "cut short",
            )
            self.add(run)
            self._attempt = replace(attempt, kept=run.number)

    def add(self, run: Run[T]) -> None:
        with self._lock:
            # Only its like makes room for a run, so one that was cut short displaces no whole one.
            alike = [one for one in self.runs if one.origin == run.origin]
            twins = [
                one for one in alike if (one.question, one.recipe) == (run.question, run.recipe)
            ]
            self.dropped = None
            if twins and run.origin == "finished":  # the same numbers again
                run = replace(run, name=self._runs.pop(twins[0].number).name)
            elif len(alike) >= MOST_RUNS:
                self.dropped = self._runs.pop(min(alike, key=lambda one: one.chosen_at).number).name
            self._runs[run.number] = replace(run, name=self._free(run.name, run))

    def rename(self, run: Run[T], name: str) -> Run[T]:
        name = self._free(name.strip() or self._default_name(run.result), run)
        self._change(run, lambda now: replace(now, name=name))
        return replace(run, name=name)

    def choose(self, run: Named[object]) -> None:
        self._change(run, lambda now: replace(now, chosen_at=tick()))

    def revise(self, run: Run[T], result: T, recipe: Recipe) -> None:
        """Put a result that needed no refitting in place of the run's own."""
        self._change(run, lambda now: replace(now, result=result, recipe=recipe))

    def remove(self, run: Run[T]) -> None:
        with self._lock:
            self._runs.pop(run.number, None)
            self.edits += 1
            if (attempt := self.attempt) and attempt.kept == run.number:
                self._attempt = None

    def clear(self) -> None:
        with self._lock:
            self.cancel()
            self._runs, self._attempt = {}, None

    def _change(self, run: Named[object], changed: Callable[[Run[T]], Run[T]]) -> None:
        with self._lock:
            self.land()
            if run.number in self._runs:  # another tab may have removed it
                self._runs[run.number] = changed(self._runs[run.number])
                self.edits += 1

    def _free(self, name: str, run: Run[T]) -> str:
        others = [one.name for one in self.runs if one.number != run.number]
        return unique_name(name, others)


@dataclass(frozen=True, eq=False)
class Runs[T]:
    """A history as it is seen under one question."""

    history: History[T]
    question: Question
    table: Table
    recipe: Callable[[], Recipe]  # of the settings as they stand

    @property
    def listed(self) -> list[Run[T]]:
        """Oldest first."""
        return [run for run in self.history.runs if run.question == self.question]

    @property
    def elsewhere(self) -> list[Run[T]]:
        """Those of other questions, to be named and gone back to, but not shown."""
        return [run for run in self.history.runs if run.question != self.question]

    @property
    def in_use(self) -> Run[T] | None:
        return max(self.listed, key=lambda run: (run.chosen_at, run.number), default=None)

    @property
    def attempt(self) -> Attempt[T] | None:
        attempt = self.history.attempt
        return attempt if attempt and attempt.question == self.question else None

    @property
    def is_running(self) -> bool:
        return bool((attempt := self.attempt) and not attempt.landed)

    @property
    def begun_at(self) -> int:
        return attempt.begun_at if (attempt := self.attempt) else 0

    def holds(self, run: Named[object]) -> bool:
        return any(one.number == run.number for one in self.listed)

    def start(self, submit: Callable[[Recipe, Table], Work[T]]) -> None:
        recipe = self.recipe()
        self.history.begin(self.question, self.table, recipe, submit(recipe, self.table))

    def is_stale(self, run: Run[T] | Attempt[T]) -> bool:
        """Whether the settings as they stand would give something else."""
        try:
            # The readings are equal already, however each was arrived at.
            return run.recipe != self.recipe().but(read=run.recipe.read)
        except UserError:
            return True
