"""Reading, training and scoring big files, and refusing those that are too big. For Linux."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from risklift.core.data import limits
from risklift.core.data.reading.read import read_path

from .common import heading, public_table, row, timed
from .tables import made_up

ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}


def command(folder, line, status=0, memory=None):
    """The command's seconds and its peak memory in GB."""

    def cap():
        if memory:
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))

    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(
        [sys.executable, "-m", "risklift", *line.split()],
        cwd=folder,
        env=ENVIRONMENT,
        preexec_fn=cap,  # noqa: PLW1509
        **quiet,
    )
    _, ended, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ended) == status, line
    return f"{time.perf_counter() - started:.1f}", f"{usage.ru_maxrss / 2**20:.2f}"


def write_files(folder):
    lines = made_up(1_500_000, 15, 4).to_csv(index=False).encode().splitlines(keepends=True)
    for rows in (150_000, 800_000, 1_000_000, 1_500_000):
        Path(folder, f"{rows}.csv").write_bytes(b"".join(lines[: rows + 1]))
    header, loans = public_table("Lending Club 2007-11").source.split(b"\n", 1)
    Path(folder, "loans.csv").write_bytes(header + b"\n" + loans * round(1e8 / len(loans)))
    Path(folder, "long.csv").write_bytes(b"a,b\n" + b"1,2\n" * (limits.MAX_ROWS * 20))
    Path(folder, "wide.csv").write_bytes((b"1," * limits.MAX_COLUMNS * 2 + b"1\n") * 20_000)
    with Path(folder, "heavy.csv").open("wb") as file:
        file.truncate(3 * 2**30)


def main(folder):
    # In a process of its own, since a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, "-m", __spec__.name, folder], check=True)
    heading("Command", "Seconds", "Peak GB")
    for rows in (150_000, 1_500_000):
        row(
            f"`train`, {rows:,} × 20",
            *command(folder, f"train {rows}.csv --target default --out {rows}.model"),
        )
    row(
        "`score`, 1,000,000 rows, no reasons",
        *command(folder, "score 150000.model 1000000.csv --out s.csv --reasons none"),
    )
    for name, what in {"heavy": "3 GB", "long": "60 million rows", "wide": "5,001 columns"}.items():
        row(
            f"Refusing {what} under a 2 GB cap",
            *command(folder, f"inspect {name}.csv", 2, 2 * 2**30),
        )
    heading("Reading, median of seven", "Risklift, with profiling (s)", "Bare pandas (s)", "Ratio")
    for name, what in {"800000": "Made up", "loans": "Lending Club's rows, repeated"}.items():
        path = Path(folder, f"{name}.csv")
        trials = [[timed(read, path)[1] for read in (read_path, pd.read_csv)] for _ in range(7)]
        ours, theirs = np.median(trials, axis=0)
        size = f"{what}, {path.stat().st_size / 1e6:.0f} MB"
        row(size, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.1f}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        write_files(sys.argv[1])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(scratch)
