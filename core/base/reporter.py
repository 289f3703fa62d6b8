"""Progress, notes and cancelling, kept out of estimators' signatures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace

from .errors import CancelledError


@dataclass(frozen=True)
class Reporter:
    """Where running work sends its news. The default one listens to nothing."""

    on_progress: Callable[[float, str], None] = lambda share, text: None
    on_publish: Callable[[str, object], None] = lambda channel, value: None
    is_cancelled: Callable[[], bool] = lambda: False
    notes: list[str] | None = field(default=None)


_SILENT = Reporter()
_current: ContextVar[Reporter] = ContextVar("reporter", default=_SILENT)


def current() -> Reporter:
    return _current.get()


@contextmanager
def reporting(reporter: Reporter) -> Iterator[None]:
    token = _current.set(reporter)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def collecting_notes() -> Iterator[list[str]]:
    """Gather the notes made inside the block; they do not reach an outer collector."""
    notes: list[str] = []
    with reporting(replace(current(), notes=notes)):
        yield notes


def note(text: str) -> None:
    """Record something that was set aside, imputed, sampled or relaxed."""
    notes = current().notes
    if notes is not None and text not in notes:
        notes.append(text)


def checkpoint() -> None:
    """Stop here if the user has cancelled. Cheap enough to call in any loop."""
    if current().is_cancelled():
        raise CancelledError


def progress(share: float, text: str) -> None:
    """Say how much of the whole job is done, from 0 to 1."""
    checkpoint()
    current().on_progress(share, text)


def publish(channel: str, value: object) -> None:
    """Show a partial result while the work goes on. Each value replaces the channel's last."""
    checkpoint()
    current().on_publish(channel, value)


def announce(text: str) -> None:
    """Say how long the next step will take, before it starts."""
    publish("announcement", text)
