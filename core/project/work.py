"""Background work, as far as a project needs to know it."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from ..base.errors import UserError


class Work[T](Protocol):
    """Nothing in it changes once it has finished. With no result and no error, it was cancelled."""

    @property
    def finished(self) -> bool: ...

    @property
    def result(self) -> T | None: ...

    @property
    def error(self) -> UserError | None: ...

    @property
    def published(self) -> Mapping[str, Any]: ...

    @property
    def progress(self) -> tuple[float, str]: ...

    @property
    def place(self) -> int: ...

    @property
    def seconds(self) -> float: ...

    def cancel(self) -> None: ...


class Errand[Q, T]:
    """One piece of work at a time, whose answer is given only for the request that it was for."""

    def __init__(self) -> None:
        self.latest: tuple[Q, Work[T]] | None = None
        self._earlier: tuple[Q, T] | None = None

    def begin(self, request: Q, start: Callable[[], Work[T]]) -> None:
        """An earlier answer stands until there is a new one."""
        if self.latest:
            asked, work = self.latest
            work.cancel()
            if work.result is not None:
                self._earlier = (asked, work.result)
        self.latest = (request, start())

    def ensure(self, request: Q, start: Callable[[], Work[T]]) -> None:
        """Begin, unless this is what was last asked for."""
        if self.work(request) is None:
            self.forget()
            self.begin(request, start)

    def work(self, request: Q) -> Work[T] | None:
        latest = self.latest
        return latest[1] if latest and latest[0] == request else None

    def answer(self, request: Q) -> T | None:
        if (work := self.work(request)) and work.result is not None:
            return work.result
        earlier = self._earlier
        return earlier[1] if earlier and earlier[0] == request else None

    def forget(self) -> None:
        if self.latest:
            self.latest[1].cancel()
        self.latest = self._earlier = None
