"""The program inside a worker. Its arguments are the modules to import while it is idle."""

import gc
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NoReturn

from ..base.errors import CancelledError, UserError
from ..base.reporter import Reporter, reporting
from . import pipe
from .failures import Failure


class Assignment:
    """One job, and its line back to the server, which any of its threads may use."""

    def __init__(self, request: pipe.Packet, replies: IO[bytes]) -> None:
        self.stopped = threading.Event()
        self._request = request
        self._replies = replies
        self._sending = threading.Lock()

    def run(self) -> None:
        try:
            outcome = self._outcome()
        except BaseException as error:
            outcome = pipe.pack(("failed", Failure.of(error)))
        with self._sending:
            self.stopped.set()
            pipe.send(self._replies, outcome)

    def _outcome(self) -> pipe.Packet:
        reporter = Reporter(
            on_progress=lambda share, text: self._tell("progress", (float(share), text)),
            on_publish=lambda channel, value: self._tell("publish", (channel, value)),
            is_cancelled=self.stopped.is_set,
        )
        try:
            function, args = pipe.unpack(self._request)
            self._request = ()
            with reporting(reporter):
                return pipe.pack(("done", function(*args)))
        except CancelledError:
            return pipe.pack(("cancelled", None))
        except UserError as error:
            # Packed here, so that run() catches an error that holds something unpicklable.
            return pipe.pack(("failed", Failure.of(error)))

    def _tell(self, kind: str, content: object) -> None:
        packet = pipe.pack((kind, content))
        with self._sending:
            # A thread that outlives its job must not speak into the next one, another visitor's.
            if not self.stopped.is_set():
                pipe.send(self._replies, packet)


def _take_over_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off the standard streams, where any library might read or print."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    return requests, replies


def _give_way_to_server() -> None:
    """Let pages have the processor first, and be the one to go when memory runs out."""
    if sys.platform != "win32":
        import resource

        os.nice(5)
        # A crash dump would put the data on disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("800")


def _listen(requests: IO[bytes], replies: IO[bytes], inbox: SimpleQueue[Assignment]) -> NoReturn:
    stopped = threading.Event()
    try:
        while True:
            if packet := pipe.receive(requests):
                assignment = Assignment(packet, replies)
                stopped = assignment.stopped
                inbox.put(assignment)
                del packet, assignment
            else:
                stopped.set()
    finally:
        # The pipe closes however the server ends, even when it is killed outright.
        os._exit(0)


def main(warm_modules: list[str]) -> NoReturn:
    requests, replies = _take_over_pipes()
    _give_way_to_server()
    inbox: SimpleQueue[Assignment] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, replies, inbox), daemon=True).start()
    while True:
        # A job never waits for the rest of the warm-up: it may need none of those modules.
        while warm_modules and inbox.empty():
            # A broken library is reported by the job that needs it.
            with suppress(Exception):
                import_module(warm_modules.pop(0))
        inbox.get().run()
        if inbox.empty():
            gc.collect()


if __name__ == "__main__":
    main(sys.argv[1:])
