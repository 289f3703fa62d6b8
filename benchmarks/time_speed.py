"""One fit against scikit-survival's forest, and whole runs on big files. For Linux.

The forest has its default 100 trees and square root of the columns, and every core. Leaves of 50
rows and times in whole months make it much faster than its other defaults would. The shape has no
purge and no competing exit, so one forest answers the whole question.

A number, such as 0.02, scales every size.
"""

import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import risklift
from risklift.core.data.preparation import Preparation
from risklift.core.engine.run import experiment_on
from risklift.core.store.recipe_file import typed_recipe
from risklift.core.tasks.survival.hazard_fit import fit_hazards

from .common import heading, row, table_of, timed
from .scale import command
from .time_simulations import DEVELOPED_ON, as_months, simulate

FIT_SHAPE = DEVELOPED_ON["crossing, linear"]
RUN_SHAPE = DEVELOPED_ON["crossing, interacting, purged, competing"]
FIT_PEOPLE, RUN_PEOPLE, RUN_MONTHS = 50_000, 150_000, 1_000_000


def write_files(scale, folder):
    """Prints each file's description and the command that trains on it."""
    months_each = len(as_months(simulate(5_000, RUN_SHAPE, 0)).frame) / 5_000
    exports = {
        "people": simulate(round(scale * RUN_PEOPLE), RUN_SHAPE, 0),
        "person-months": as_months(
            simulate(round(1.02 * scale * RUN_MONTHS / months_each), RUN_SHAPE, 0)
        ),
    }
    for name, export in exports.items():
        export.frame.to_csv(Path(folder, f"{name}.csv"), index=False)
        flags = [f"--{key.replace('_', '-')} {value}" for key, value in export.question.items()]
        print(f"{len(export.frame):,} {name}\ttrain {name}.csv --out {name}.model", *flags)


def whole_runs(scale, folder):
    # In a process of its own, since a child's peak memory starts from its parent's.
    writing = [sys.executable, "-m", __spec__.name, str(scale), folder]
    files = subprocess.run(writing, check=True, stdout=subprocess.PIPE, text=True).stdout
    heading("`train`, with a purge and competing exits", "Seconds", "Peak GB")
    for file in files.splitlines():
        name, line = file.split("\t")
        row(name, *command(folder, line))


def fit_seconds(people):
    from .time_peers import cases_of, fit_forest  # after the whole runs, for the same reason

    export = simulate(people, FIT_SHAPE, 0)
    result, whole = timed(risklift.train, export.frame, **export.question)
    experiment = experiment_on(typed_recipe(result.recipe), table_of(export.frame))
    ours, theirs = experiment.dataset.outcome.cases, cases_of(export)
    _, one = timed(lambda: fit_hazards(ours, Preparation.learn(ours.dataset.features), 0))
    _, peer = timed(fit_forest, theirs, theirs.cause == 1, leaf=50, features="sqrt", n_jobs=-1)
    return {"The forest": peer, "`auto`, one fit": one, "The whole of `train`, five fits": whole}


def main(scale):
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        whole_runs(scale, scratch)
    fit_seconds(500)  # loads the libraries
    people = round(scale * FIT_PEOPLE)
    seconds = fit_seconds(people)
    heading(f"{people:,} people", "Seconds", "Faster than the forest")
    for name, taken in seconds.items():
        row(name, f"{taken:.1f}", f"{seconds['The forest'] / taken:.1f}×")


if __name__ == "__main__":
    scale = float(sys.argv[1]) if len(sys.argv) > 1 else 1
    if len(sys.argv) > 2:
        write_files(scale, sys.argv[2])
    else:
        main(scale)
