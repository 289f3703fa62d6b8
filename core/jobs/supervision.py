"""Seeing one job through on one worker."""

import time
from dataclasses import dataclass
from typing import Any

from ..base.errors import UserError
from . import pipe
from .failures import WORKER_DIED, Failure
from .job import Job, State
from .worker import Worker

# How long cancelled work has to reach a checkpoint before its worker is given up.
GRACE_SECONDS = 0.5
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Outcome:
    state: State
    result: Any = None
    failure: Failure | None = None
    worker_is_free: bool = True


def supervise(job: Job[Any], worker: Worker) -> Outcome:
    """Give the job to the worker, and pass on its news until it is over."""
    if (call := job.take_call()) is None:
        return Outcome("cancelled")
    worker.send(pipe.pack(call))
    del call
    deadline: float | None = None
    while deadline is None or time.monotonic() < deadline:
        if deadline is None and job.state == "cancelled":
            worker.send(pipe.CANCEL)
            deadline = time.monotonic() + GRACE_SECONDS
        match worker.receive(_POLL_SECONDS):
            case "progress", (share, text):
                job.advance(share, text)
            case "publish", (channel, value):
                job.publish(channel, value)
            case "done", result:
                return Outcome("done", result=result)
            case "failed", failure:
                return Outcome("failed", failure=failure)
            case "cancelled", _:
                return Outcome("cancelled")
            case "died", _:
                death = Failure(UserError, (WORKER_DIED,), {}, "Its worker process died.")
                return Outcome("failed", failure=death, worker_is_free=False)
    return Outcome("cancelled", worker_is_free=False)
