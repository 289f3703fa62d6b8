"""Waits in Python: importing, and each call on a DataFrame beside the same table as a file."""

import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path
from statistics import median

import risklift

from .common import heading, row, timed
from .tables import made_up

IMPORT = "import time; t = time.perf_counter(); import risklift; print(time.perf_counter() - t)"
SHAPES = {"800 × 15": (800, 12, 3), "150,000 × 60": (150_000, 50, 10)}
ARMS = {"outcome": "default", "good": 0, "treatment": "treatment", "treated": 1}


def waits(data, first_rows):
    result, training = timed(partial(risklift.train, event=1), data, "default")
    return {
        "`read`": timed(risklift.read, data)[1],
        "`train`": training,
        "`uplift`": timed(partial(risklift.uplift, **ARMS), data)[1],
        "`score`, no reasons": timed(partial(result.score, reasons="none"), data)[1],
        "`score`, one row": timed(result.score, first_rows[:1])[1],
        "`shap`, 500 rows": timed(result.shap, first_rows)[1],
    }


def main():
    warnings.simplefilter("ignore", risklift.RiskliftWarning)
    starts = [float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(7)]
    print(f"`import risklift`, median of seven: {median(starts):.3f} s\n")
    waits(small := made_up(300, 12), small)  # loads the libraries
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, shape in SHAPES.items():
            frame, path = made_up(*shape), Path(folder, "table.csv")
            frame.to_csv(path, index=False)
            found[f"{name}, DataFrame"] = waits(frame, frame[:500])
            found[f"{name}, file"] = waits(path, frame[:500])
    heading("Call, in seconds", *found)
    for call in next(iter(found.values())):
        row(call, *(f"{each[call]:.2f}" for each in found.values()))


if __name__ == "__main__":
    main()
