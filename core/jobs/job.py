"""One piece of background work, as the pages see it."""

import threading
import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol

from ..base.errors import UserError

State = Literal["queued", "running", "done", "failed", "cancelled"]
Call = tuple[Callable[..., Any], tuple[Any, ...]]


class Progress(NamedTuple):
    share: float
    text: str


class Line(Protocol):
    """What a job needs from its queue."""

    def place_of(self, job: Job[Any]) -> int: ...

    def withdraw(self, job: Job[Any]) -> None: ...


class Job[T]:
    """Safe to read from any thread. Nothing in it changes once it has finished."""

    def __init__(self, owner: str, call: Call, line: Line) -> None:
        self.owner = owner
        self.state: State = "queued"
        self.progress = Progress(0.0, "")
        self.published: dict[str, Any] = {}
        self.result: T | None = None
        self.error: UserError | None = None
        self._call: Call | None = call
        self._line = line
        self._started_at: float | None = None
        self._ended_at: float | None = None
        self._changing = threading.Lock()
        self._ended = threading.Event()

    @property
    def finished(self) -> bool:
        return self.state not in ("queued", "running")

    @property
    def place(self) -> int:
        """1 for the job that starts next, and so on; 0 for one that is not waiting."""
        return self._line.place_of(self)

    @property
    def seconds(self) -> float:
        """How long it has run, not counting its time in the queue."""
        if self._started_at is None:
            return 0.0
        return (self._ended_at or time.monotonic()) - self._started_at

    def cancel(self) -> None:
        """End the job now, keeping what it has published. Its worker stops shortly after."""
        self.end("cancelled")
        self._line.withdraw(self)

    def wait(self, timeout: float | None = None) -> bool:
        """Block until the job has finished; False if the timeout came first."""
        return self._ended.wait(timeout)

    # The rest is for the queue.

    def begin(self) -> None:
        with self._changing:
            if not self.finished:
                self._started_at = time.monotonic()
                self.state = "running"

    def take_call(self) -> Call | None:
        """Hand over the function and arguments, so that a kept job does not keep a table alive."""
        with self._changing:
            call, self._call = self._call, None
        return call

    def advance(self, share: float, text: str) -> None:
        with self._changing:
            if not self.finished:
                self.progress = Progress(min(max(share, 0.0), 1.0), text)

    def publish(self, channel: str, value: object) -> None:
        with self._changing:
            if not self.finished:
                # A new dict, because a page may be looping over the old one.
                self.published = {**self.published, channel: value}

    def end(self, state: State, result: T | None = None, error: UserError | None = None) -> None:
        with self._changing:
            if self.finished:
                return
            self.result, self.error, self._call = result, error, None
            self._ended_at = time.monotonic()
            if state == "done":
                self.progress = self.progress._replace(share=1.0)
            self.state = state
        self._ended.set()
