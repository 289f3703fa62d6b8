"""How often the forecast's 95% interval holds the number who then quit, and the total's error.

Takes `development` (the default), `kept-aside` or `both`, and then perhaps a number of runs.
Without one, every shape, size and kind of file is run equally often.
"""

import math
import sys
import warnings
from itertools import product

import numpy as np
import pandas as pd

import risklift

from .common import heading, row
from .time_simulations import FILE_SHAPES, shapes_named, simulate

FEWEST_RUNS = 100
SIZES = (500, 1_500, 4_000)
ENOUGH_EVENTS = 300


def one_run(shape, file_shape, people, seed):
    export = FILE_SHAPES[file_shape](simulate(people, shape, seed))
    forecast = risklift.train(export.frame, **export.question).metrics.loc["forecast"]
    truth = export.truth.dropna()
    quitting = (np.random.default_rng([seed, 1]).random(len(truth)) < truth).sum()
    return {
        "file": file_shape,
        "people": people,
        "events": (export.frame[export.question["target"]] == "quit").sum(),
        "covered": forecast["low"] <= quitting <= forecast["high"],
        "width": (forecast["high"] - forecast["low"]) / truth.sum(),
        "error": forecast["value"] / truth.sum() - 1,
    }


def summarise(name, runs):
    errors = runs.loc[runs["events"] >= ENOUGH_EVENTS, "error"]
    totals = ["–"] * 3
    if len(errors):
        worst = errors[errors.abs().idxmax()]
        totals = f"{errors.mean():+.1%}", f"{worst:+.1%}", f"{(errors.abs() <= 0.1).mean():.0%}"
    covered, width = runs["covered"].mean(), runs["width"].median()
    row(name, len(runs), f"{covered:.0%}", f"{width:.0%}", len(errors), *totals)


def main(shapes, count=None):
    warnings.simplefilter("ignore", risklift.RiskliftWarning)
    kinds = list(product(shapes, SIZES, FILE_SHAPES))
    cases = (kinds * math.ceil((count or FEWEST_RUNS) / len(kinds)))[:count]
    runs = pd.DataFrame(
        {"shape": name, **one_run(shapes[name], file_shape, people, 5_000 + number)}
        for number, (name, people, file_shape) in enumerate(cases)
    )
    heading(
        "Simulations",
        "Runs",
        "Covered",
        "Median width, of the total",
        f"Runs with {ENOUGH_EVENTS} events",
        "Their total's mean error",
        "Worst",
        "Within 10%",
    )
    for column, label in {"shape": "{}", "file": "File of {}", "people": "{:,} people"}.items():
        for value, some in runs.groupby(column, sort=False):
            summarise(label.format(value), some)
    summarise("All", runs)


if __name__ == "__main__":
    main(shapes_named(*sys.argv[1:2]), *map(int, sys.argv[2:]))
