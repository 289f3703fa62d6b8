"""Everything that belongs to one visitor: their projects, and what has no table."""

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from ..base.errors import UserError
from ..data.reading.workbook import sheet_names
from ..data.settings import ReadSettings, SettingNeededError
from ..data.table import Table
from ..engine.result import Reasons, Result
from ..use.scoring.scored_file import ScoredFile
from .opening import add_saved_model
from .project import Project
from .question import Reading, read_again, read_usable
from .runs import MOST_RUNS, Named, tick, unique_name
from .saved import Opened
from .view import Tabs
from .work import Errand, Work

EARLIER_PROJECTS = 3


@dataclass(frozen=True)
class File:
    name: str
    source: bytes
    settings: ReadSettings


@dataclass(frozen=True)
class Refusal:
    """The last file that would not read."""

    file: File
    sheets: tuple[str, ...]
    message: str
    needed: str | None  # the setting that would settle it


@dataclass(frozen=True)
class Scoring:
    """The file to score, and how."""

    file: File | None = None
    sheets: tuple[str, ...] = ()
    reasons: Reasons = "quick"
    suffix: str = ".csv"
    as_of: date | None = None  # for a time model


@dataclass(frozen=True, eq=False)
class Opening:
    """A saved model on its way to the project in which it was asked for."""

    name: str
    work: Work[Opened]
    project: Project | None = None
    table: Table | None = None  # the project's at the time


@dataclass(slots=True)
class Classroom:
    """Lessons and demonstrations go by their names."""

    topic: str | None = None
    waiting: str | None = None  # the lesson to try once a file is open
    seeds: dict[str, int] = field(default_factory=dict)
    shown: defaultdict[str, Errand[None, list[Any]]] = field(
        default_factory=lambda: defaultdict(Errand)
    )


class Workspace:
    def __init__(self, owner: str) -> None:
        self.owner = owner
        self._lock = threading.Lock()
        self._empty()

    def _empty(self) -> None:
        self.projects: list[Project] = []  # the one opened last comes first
        self.refused: Refusal | None = None
        self.saved_models: list[Named[Result]] = []  # those that are in no project
        self.opening: Opening | None = None
        self.scoring = Scoring()
        self.scores = Errand[tuple[Scoring, Result], ScoredFile]()
        self.classroom = Classroom()
        self.tabs: dict[Tabs, str] = {}
        self.notices: list[str] = []  # until a page has shown them

    @property
    def is_empty(self) -> bool:
        held = (self.projects, self.refused, self.saved_models, self.opening, self.scoring.file)
        return not (any(held) or any(one.latest for one in self.classroom.shown.values()))

    @property
    def work(self) -> list[Work[Any]]:
        """The latest work of every sort, finished or not."""
        errands: list[Errand[Any, Any]] = [self.scores, *self.classroom.shown.values()]
        begun: list[Any] = [self.opening]
        for project in self.projects:
            errands += [project.checklist, project.shocked_books]
            begun += [history.attempt for history in project.histories]
        return [one.work for one in begun if one] + [one.latest[1] for one in errands if one.latest]

    # Projects

    def project(self, number: int | None = None) -> Project | None:
        """The project with this number if it is still kept, or else the one opened last."""
        projects = self.projects
        return next((one for one in projects if one.number == number), next(iter(projects), None))

    def open(self, project: Project) -> Project:
        earlier = [one for one in self.projects if one is not project]
        # A file that was only looked at must not push out one that was worked on.
        by_worth = sorted(earlier, key=lambda one: (not _has_runs(one), one.risk.target is None))
        for dropped in by_worth[EARLIER_PROJECTS:]:
            if _has_runs(dropped):
                self.notices.append(
                    f"Only {EARLIER_PROJECTS + 1} files are kept, so “{dropped.table.name}” was "
                    "closed, with its runs."
                )
            dropped.close()
            earlier.remove(dropped)
        self.projects, self.refused = [project, *earlier], None
        return project

    def open_file(self, file: File) -> Project | None:
        """The same file finds its runs again. None if it would not read; `refused` says why."""
        try:
            table = read_usable(file.source, file.name, file.settings)
        except UserError as error:
            needed = error.setting if isinstance(error, SettingNeededError) else None
            self.refused = Refusal(file, sheet_names(file.source), str(error), needed)
            return None
        opened_before = (
            one
            for one in self.projects
            if (one.table.name, one.reading) == (table.name, Reading.of(table))
        )
        return self.open(next(opened_before, None) or Project.suggested(table))

    def read_again(self, project: Project, settings: ReadSettings) -> Project:
        """With other columns it is another project, and the earlier one is kept to go back to."""
        table = read_again(project.table, settings)
        if list(table.columns) != list(project.table.columns):
            return self.open(Project.suggested(table))
        project.set_table(table)
        return project

    # Models

    def open_model(
        self, name: str, project: Project | None, start: Callable[[Table | None], Work[Opened]]
    ) -> None:
        self.land()
        if self.opening:
            self.opening.work.cancel()
        if project is None:
            self.opening = Opening(name, start(None))
        else:
            table, project.view.misfit = project.table, None
            work = start(replace(table, frame=table.frame.iloc[:0]))
            self.opening = Opening(name, work, project, table)

    def dismiss_opening(self, project: Project | None) -> None:
        """Forget why the last saved model did not open, or did not fit."""
        if self.opening and self.opening.project is project:
            self.opening = None
        if project:
            project.view.misfit = None

    def land(self) -> None:
        """Put whatever has finished in its place. A failure stays, to be shown."""
        for history in [history for one in self.projects for history in one.histories]:
            history.land()
        with self._lock:
            opening = self.opening
            if opening is None or (opened := opening.work.result) is None:
                return
            self.opening = None
        name, project = opening.name, opening.project
        if project and opening.table is not None and opened.table is not None:
            self.notices += [
                add_saved_model(project, name, opening.table, opened),
                *opened.table.notes,
            ]
            return
        self._keep_apart(name, opened)
        if project:
            project.view.misfit = f"{opened.misfit} “{name}” can still score other files."

    def _keep_apart(self, name: str, opened: Opened) -> None:
        summary = opened.result.summary
        kept = [
            one for one in self.saved_models if (one.name, one.result.summary) != (name, summary)
        ]
        if len(kept) >= MOST_RUNS:
            dropped = kept.pop(0)
            self.notices.append(f"Only {MOST_RUNS} saved models are kept; “{dropped.name}” went.")
        name = unique_name(name, [one.name for one in kept])
        model = Named(number=tick(), name=name, result=opened.result, chosen_at=tick())
        self.saved_models = [*kept, model]

    def models(self, project: Project | None) -> list[Named[Result]]:
        """Every model that can score a file or be downloaded, the one chosen last first."""
        runs = [run for runs in project.models for run in runs.listed] if project else []
        return sorted([*runs, *self.saved_models], key=lambda one: -one.chosen_at)

    def choose(self, project: Project | None, model: Named[Result]) -> None:
        self.saved_models = [
            replace(one, chosen_at=tick()) if one.number == model.number else one
            for one in self.saved_models
        ]
        for runs in project.models if project else ():
            runs.history.choose(model)

    def close(self) -> None:
        for work in self.work:
            work.cancel()
        # A page that is still open may hold the workspace, but must not hold its data.
        for project in self.projects:
            project.close()
        self._empty()


def _has_runs(project: Project) -> bool:
    return any(history.runs or history.attempt for history in project.histories)
