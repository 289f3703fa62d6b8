"""Runs tasks side by side. A future given as an argument stands for its result."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import replace
from importlib import import_module
from threading import Event
from typing import Any, Protocol

from threadpoolctl import threadpool_limits

from ..base.reporter import checkpoint, current, progress, reporting
from ..base.threads import cores, using_threads

FIRST_SHARE, LAST_SHARE = 0.05, 0.9  # of a run's progress, between which its fits are made


class Pool(Protocol):
    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]: ...

    def share(self, value: Any) -> Any:
        """What to pass to many tasks in place of a large value."""


class _LocalPool:
    """Threads, since the modelling libraries let go of the interpreter lock."""

    def __init__(self, executor: ThreadPoolExecutor, threads_each: int) -> None:
        self._executor = executor
        self._threads_each = threads_each

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._executor.submit(copy_context().run, self._run, function, arguments)

    def share(self, value: Any) -> Any:
        return value

    def _run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        # Tasks start in the order given, so whatever one waits for has started already.
        values = [each.result() if isinstance(each, Future) else each for each in arguments]
        checkpoint()
        with using_threads(self._threads_each):
            return function(*values)


@contextmanager
def local_pool(tasks: int) -> Iterator[Pool]:
    """A pool for about this many tasks at a time, which share the cores between them."""
    workers, outer, abandoned = max(1, min(cores(), tasks)), current(), Event()
    stoppable = replace(outer, is_cancelled=lambda: abandoned.is_set() or outer.is_cancelled())
    executor = ThreadPoolExecutor(workers)
    # SciPy has a BLAS of its own, and the limit reaches only those that are loaded.
    import_module("scipy.linalg")
    # One BLAS thread a task also makes sums come out alike on any number of cores.
    with threadpool_limits(1, user_api="blas"), reporting(stoppable):
        try:
            yield _LocalPool(executor, cores() // workers)
        finally:
            abandoned.set()
            executor.shutdown(cancel_futures=True)


def gather(futures: list[Future[Any]], text: str) -> list[Any]:
    """The results in order, reporting progress on the way."""
    results: list[Any] = []
    for future in futures:
        share = FIRST_SHARE + (LAST_SHARE - FIRST_SHARE) * len(results) / len(futures)
        progress(share, f"{text}: {len(results)} of {len(futures)} done")
        results.append(future.result())
    return results
