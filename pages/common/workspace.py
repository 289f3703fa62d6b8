"""Everything that belongs to one visitor."""

from typing import Any

from core.jobs.job import Job


class Workspace:
    def __init__(self, owner: str) -> None:
        self.owner = owner
        self.jobs: dict[str, Job[Any]] = {}

    def close(self) -> None:
        for job in self.jobs.values():
            job.cancel()
