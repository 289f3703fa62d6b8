"""A real server on a free loopback port, for tests and benchmarks."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.waiting import eventually

ROOT = Path(__file__).resolve().parents[1]
LAUNCH = "from risklift.launcher import start_app; raise SystemExit(start_app(port=0))"


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    log: Path


def streamlit_run(script=ROOT / "app.py"):
    return [sys.executable, "-m", "streamlit", "run", str(script), "--server.port=0"]


@contextmanager
def serving(folder, command=(sys.executable, "-c", LAUNCH), address="127.0.0.1", **variables):
    """Run the command in the folder, with extra environment variables, until the block ends."""
    log = Path(folder, "server.log")
    defaults = {"PYTHONPATH": str(ROOT), "RISKLIFT_ACCESS_CODE": ""}
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | defaults | variables, stdout=output, stderr=output
        )

    def announced_port():
        assert process.poll() is None, log.read_text()
        return re.search(r"running at http://\S+:(\d+) ", log.read_text())

    try:
        yield Server(f"http://{address}:{eventually(announced_port)[1]}", process.pid, log)
    finally:
        process.kill()
        process.wait()
