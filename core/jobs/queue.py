"""A fair queue of jobs in front of a few warm workers."""

import logging
import os
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ..base.errors import UserError, counted
from .failures import Failure
from .job import Job
from .supervision import Outcome, supervise
from .worker import Worker

# Most needed first.
WARM_MODULES = (
    "pandas",
    "sklearn.ensemble",
    "lightgbm",
    "risklift.core.tasks.risk.experiment",
    "xgboost",
    "risklift.core.methods.models.stack",
)
# Each job uses every core, so more workers would add little but memory. With only one, a single
# long job would hold up a whole class.
WORKERS = max(2, min(4, (os.cpu_count() or 1) // 4))

_log = logging.getLogger(__name__)


class JobQueue:
    """Owners take turns; each owner's jobs start in the order given.

    A worker that holds more than `worker_memory` bytes after a job is replaced, which is the only
    sure way to get memory back from the numerical libraries.
    """

    def __init__(
        self,
        *,
        workers: int = WORKERS,
        waiting_per_owner: int = 8,
        waiting_in_all: int = 200,
        worker_memory: int = 750 * 2**20,
        warm_modules: Sequence[str] = WARM_MODULES,
    ) -> None:
        self._workers = workers
        self._waiting_per_owner = waiting_per_owner
        self._waiting_in_all = waiting_in_all
        self._worker_memory = worker_memory
        self._warm_modules = warm_modules
        self._lock = threading.RLock()
        self._waiting: OrderedDict[str, list[Job[Any]]] = OrderedDict()
        self._running: dict[Job[Any], threading.Thread] = {}
        self._idle: list[Worker] = []
        self._closed = False

    def warm(self) -> None:
        """Have one worker ready, without waiting for it. The others start when needed."""
        with self._lock:
            if not self._idle and len(self._running) < self._workers and not self._closed:
                self._idle.append(Worker(self._warm_modules))

    def submit[*Args, T](self, owner: str, function: Callable[[*Args], T], *args: *Args) -> Job[T]:
        """Queue `function(*args)`, a module-level function, and return at once.

        The arguments are pickled later, when the job starts, so do not change them meanwhile.
        """
        with self._lock:
            if self._closed:
                raise UserError("Risklift is shutting down; start it again to carry on.")
            if len(self._waiting.get(owner, ())) >= self._waiting_per_owner:
                raise UserError(
                    f"You already have {counted(self._waiting_per_owner, 'job')} waiting; "
                    "cancel one or let one finish, then try again."
                )
            if sum(map(len, self._waiting.values())) >= self._waiting_in_all:
                raise UserError("The queue of work is full; try again in a minute or two.")
            job: Job[T] = Job(owner, (function, args), self)
            self._waiting.setdefault(owner, []).append(job)
            self._start_jobs()
        return job

    def place_of(self, job: Job[Any]) -> int:
        with self._lock:
            line = self._line()
        return line.index(job) + 1 if job in line else 0

    def withdraw(self, job: Job[Any]) -> None:
        """Take a job out of the line, if it is still there."""
        with self._lock:
            if job in (jobs := self._waiting.get(job.owner, [])):
                jobs.remove(job)
                if not jobs:
                    del self._waiting[job.owner]

    def close(self) -> None:
        """Cancel every job and stop every worker."""
        with self._lock:
            self._closed = True
            threads = list(self._running.values())
            for job in [*self._line(), *self._running]:
                job.cancel()
        for thread in threads:
            thread.join()
        with self._lock:
            while self._idle:
                self._idle.pop().stop()

    def _line(self) -> list[Job[Any]]:
        """Everyone's first job, then everyone's second, and so on. Running jobs count too."""
        running = Counter(job.owner for job in self._running)
        rounds = {
            job: running[owner] + position
            for owner, jobs in self._waiting.items()
            for position, job in enumerate(jobs)
        }
        return sorted(rounds, key=rounds.__getitem__)

    def _start_jobs(self) -> None:
        while self._waiting and len(self._running) < self._workers:
            job = self._line()[0]
            self.withdraw(job)
            job.begin()
            self._running[job] = threading.Thread(target=self._run, args=(job,), daemon=True)
            self._running[job].start()

    def _run(self, job: Job[Any]) -> None:
        worker = None
        try:
            worker = self._take_worker()
            outcome = supervise(job, worker)
        except Exception as error:
            outcome = Outcome("failed", failure=Failure.of(error), worker_is_free=False)
        if worker and (not outcome.worker_is_free or worker.memory > self._worker_memory):
            worker.stop()
            worker = None
        if (failure := outcome.failure) and failure.log:
            _log.error("A job failed.\n%s", failure.log)
        with self._lock:
            # Ended under the lock, so a job submitted straight after finds this warm worker free.
            job.end(outcome.state, outcome.result, failure.as_error() if failure else None)
            del self._running[job]
            if job.owner in self._waiting:
                self._waiting.move_to_end(job.owner)
            if worker:
                self._idle.append(worker)
            # If no process can be started now, the next job tries again and reports it.
            with suppress(OSError):
                self.warm()
            self._start_jobs()

    def _take_worker(self) -> Worker:
        with self._lock:
            while self._idle:
                # The one used last is the warmest.
                if (worker := self._idle.pop()).is_alive:
                    return worker
                worker.stop()
        return Worker(self._warm_modules)
