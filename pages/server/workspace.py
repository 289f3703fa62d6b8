"""Everything that belongs to one visitor."""

from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from risklift.core.data.settings import ReadSettings
from risklift.core.data.table import Table
from risklift.core.engine.recipe import Recipe
from risklift.core.engine.result import Result
from risklift.core.jobs.job import Job
from risklift.core.project.draft import Draft

T = TypeVar("T")
EARLIER_DRAFTS = 3


@dataclass(frozen=True, eq=False)
class Task(Generic[T]):
    """A job and what it gave."""

    job: Job[T]

    @property
    def has_result(self) -> bool:
        return self.job.state == "done"

    @property
    def result(self) -> T:
        assert self.job.result is not None
        return self.job.result


@dataclass(frozen=True, eq=False)
class Work(Task[T]):
    """A job that was started on a table and a recipe."""

    table: Table
    recipe: Recipe
    revised: T | None = None

    @property
    def has_result(self) -> bool:
        """A comparison that was cut short still has the cells that finished."""
        return super().has_result or (self.job.finished and "comparison" in self.job.published)

    @property
    def result(self) -> T:
        if self.job.state != "done":
            cells_so_far: T = self.job.published["comparison"]
            return cells_so_far
        return self.revised or super().result

    def matches(self, table: Table, recipe: Recipe) -> bool:
        return (self.table.digest, self.recipe) == (table.digest, recipe)


@dataclass(frozen=True)
class Refusal:
    """The last file that would not read."""

    name: str
    source: bytes
    settings: ReadSettings
    sheets: tuple[str, ...]
    message: str
    needed: str | None  # the setting that would settle it


class Workspace:
    def __init__(self, owner: str) -> None:
        self.owner = owner
        self.uploads = 0
        self.arrived: dict[str, tuple[str, bytes]] = {}  # uploads that no page has taken yet
        self.choices: dict[str, Any] = {}  # those that belong to no table
        self.scoring: dict[str, Any] = {}  # the file to score, and how
        self.draft: Draft | None = None
        self.earlier_drafts: list[Draft] = []  # latest first
        self.refused: Refusal | None = None
        self.latest: dict[str, Any] = {}  # by name, however it went
        self._done: dict[str, Any] = {}

    @property
    def is_empty(self) -> bool:
        return not (self.draft or self.refused or self.latest)

    def open(self, draft: Draft) -> None:
        earlier = [one for one in (self.draft, *self.earlier_drafts) if one and one is not draft]
        # A file that could not be modelled must not push out one that was worked on.
        self.earlier_drafts = sorted(earlier, key=lambda one: one.target is None)[:EARLIER_DRAFTS]
        self.draft, self.refused = draft, None

    def begin(self, name: str, work: Task[Any]) -> None:
        if name in self.latest:
            self.latest[name].job.cancel()
            self.done(name)
            del self.latest[name]  # so that the dict stays in the order of asking
        self.latest[name] = work

    def done(self, name: str) -> Any:
        """The last work of this name that succeeded; a later failure does not take it away."""
        if name in self.latest and self.latest[name].has_result:
            self._done[name] = self.latest[name]
        return self._done.get(name)

    def revise(self, name: str, result: Result) -> None:
        """Put a result that needed no new job in place of the one that a job gave."""
        work = self.done(name)
        self._done[name] = replace(work, recipe=result.recipe, revised=result)
        if self.latest[name] is work:
            self.latest[name] = self._done[name]

    def running(self, name: str) -> bool:
        return name in self.latest and not self.latest[name].job.finished

    def forget(self, name: str) -> None:
        if work := self.latest.pop(name, None):
            work.job.cancel()
        self._done.pop(name, None)

    def close(self) -> None:
        for work in self.latest.values():
            work.job.cancel()
        # A page that is still open may hold the workspace, but must not hold its data.
        self.draft, self.earlier_drafts, self.refused = None, [], None
        self.latest, self._done, self.arrived, self.scoring = {}, {}, {}, {}
        self.choices = {}
