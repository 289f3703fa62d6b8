"""A browser tab, which can tell when another has changed the project behind its screen."""

from collections.abc import Iterator
from contextlib import contextmanager

from .project import Project
from .runs import tick


class BrowserTab:
    def __init__(self) -> None:
        self.number = self._drawn_at = tick()
        self._shown: tuple[str, int] | None = None
        self.is_outdated = False  # so a click that started this drawing was on something else

    @contextmanager
    def drawing(self, page: str, project: Project | None) -> Iterator[None]:
        if project is None:
            yield
            return
        by, at = project.last_change
        is_same_page = self._shown == (page, project.number)
        self.is_outdated = is_same_page and by != self.number and at > self._drawn_at
        self._shown, self._drawn_at, before = (page, project.number), tick(), project.snapshot()
        try:
            yield
        finally:
            self.is_outdated = False
            if project.snapshot() != before:
                project.last_change = (self.number, tick())
