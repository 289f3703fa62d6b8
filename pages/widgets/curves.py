"""Curves of what has happened by each time served."""

from collections.abc import Callable, Hashable

from risklift.core.base.arrays import Integers
from risklift.core.project.project import Project
from risklift.core.tasks.survival import figures
from risklift.core.tasks.survival.history import History

from . import display


def history_of(project: Project) -> History | None:
    """None unless the question is about time."""
    if (found := project.timeline()) is None:
        return None
    timeline = found[0]
    return project.remembered(("history", timeline), lambda: History.of(timeline))


def show_incidence(
    project: Project,
    history: History,
    key: Hashable,
    groups: Callable[[], dict[str, Integers]],
    surviving: bool = False,
) -> None:
    found, at_risk = project.remembered(("curves", history, key), lambda: history.curves(groups()))
    caption = (
        "Each case counts for as long as it was watched, and other exits rule the event out. "
        "Bands are 95% intervals."
    )
    display.chart(
        figures.incidences(history.times, found, history.unit, surviving), caption=caption
    )
    display.grid(at_risk)
