"""How many cores a library call may use, given the work that runs beside it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_budget: ContextVar[int | None] = ContextVar("threads", default=None)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def threads() -> int:
    return _budget.get() or cores()


@contextmanager
def using_threads(count: int) -> Iterator[None]:
    token = _budget.set(count)
    try:
        yield
    finally:
        _budget.reset(token)
