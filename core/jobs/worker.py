"""The server's handle on one worker process."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, cast

import psutil

from . import pipe


class Worker:
    """A plain subprocess: process pools would re-run app.py, or outlive a killed server."""

    def __init__(self, warm_modules: Sequence[str]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker_main", *warm_modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Libraries' warnings quote column names and values.
            stderr=subprocess.DEVNULL,
            env={
                # Threads that spin while they wait slow two jobs on the same cores to a crawl.
                "OMP_WAIT_POLICY": "PASSIVE",
                **os.environ,
                "PYTHONPATH": os.pathsep.join(sys.path),
            },
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._inbox: SimpleQueue[pipe.Packet | None] = SimpleQueue()
        threading.Thread(target=self._listen, name="worker-replies", daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @property
    def memory(self) -> int:
        """The bytes of memory that the process holds."""
        try:
            return psutil.Process(self._process.pid).memory_info().rss
        except psutil.NoSuchProcess:
            return 0

    def send(self, packet: pipe.Packet) -> None:
        # receive() reports a worker that has died.
        with suppress(OSError):
            pipe.send(self._requests, packet)

    def receive(self, timeout: float) -> tuple[str, Any]:
        """The next message as (kind, content): "silent" if none came, "died" if none will."""
        try:
            packet = self._inbox.get(timeout=timeout)
        except Empty:
            return "silent", None
        if packet is None:
            return "died", None
        kind, content = pipe.unpack(packet)
        return kind, content

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as replies, suppress(EOFError, MemoryError):
            while True:
                self._inbox.put(pipe.receive(replies))
        self._inbox.put(None)
