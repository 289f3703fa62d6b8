"""The error of open rows' 12-month risks against three peers', where the truth is known.

Takes `development` (the default), `kept-aside` or `both`.

A peer is tried in up to two forms: on whole spells, with each risk read off its curve, and on
yearly landmarks, which need no delayed entry and make the time served a column. It is shown at
whichever form and settings come closest to the truth, which no user could know.

Bounds, for time: the forest sees each number in 32 quantile bins and has 60 trees, of at most
50,000 rows each. SurvivalBoost draws one time for each row in each of at most 100 rounds, and on
100,000 people is tried at one setting.
"""

import sys
import warnings
from dataclasses import replace

import numpy as np

import risklift

from .common import heading, row
from .time_peers import boost, cases_of, cox, forest, horizons_between, landmarks, peer_risks
from .time_simulations import AS_OF, shapes_named, simulate

SIZES = (100_000, 1_000, 10_000)
# The fewest rows in a leaf, on spells and on landmarks.
FOREST_LEAVES = {1_000: ((10, 30), (15, 50)), 10_000: ((10, 30), (25,)), 100_000: ((20,), (25,))}
# Depth, rounds, learning rate and the fewest rows in a leaf. Small leaves make it unstable.
BOOSTS = {
    1_000: ((1, 100, 0.15, 100), (2, 60, 0.1, 100), (4, 40, 0.08, 200)),
    10_000: ((2, 100, 0.2, 300), (4, 80, 0.1, 500)),
    100_000: ((4, 90, 0.2, 1_500),),
}


def cases_for(shapes):
    """Each shape at two sizes of the three. A case is the same whichever shapes are chosen."""
    for number, name in enumerate(shapes_named("both")):
        if name in shapes:
            for people in sorted(np.roll(SIZES, -number)[1:].tolist()):
                yield name, people, simulate(people, shapes[name], 1_000 + number)


def binned(form):
    cases, X, served = form
    shares = np.linspace(0, 1, 33)[1:-1]
    edges = [
        np.quantile(one, shares) if len(set(one)) > 32 else np.unique(one) for one in cases.X.T
    ]
    known, new = (
        np.column_stack([*map(np.searchsorted, edges, rows.T, strict=True)]).astype(np.float32)
        for rows in (cases.X, X)
    )
    return replace(cases, X=known), new, served


def attempts(export):
    """Each peer, with the cases that it learns from, the open rows and its settings."""
    cases, people = cases_of(export), len(export.frame)
    X, served = cases.X[cases.cause == 0], cases.time[cases.cause == 0]
    windows = landmarks(cases, horizons_between(export.frame["start"], AS_OF)).until(1)
    on_landmarks = windows, np.column_stack([X, served]), np.zeros(len(X))
    # Without delayed entry, only those who started after a purge give a true curve.
    on_spells = cases.take(cases.entry == 0), X, served

    for ridge in (30, 150) if people == 1_000 else (30,):
        yield cox, (cases, X, served), {"ridge": ridge}
        yield cox, on_landmarks, {"ridge": ridge}
    for form, leaves in zip((on_spells, on_landmarks), FOREST_LEAVES[people], strict=True):
        for leaf in leaves:
            yield forest, binned(form), {"leaf": leaf, "trees": 60, "most_rows": 50_000}
    names = ("max_depth", "n_iter", "learning_rate", "min_samples_leaf")
    for place, values in enumerate(BOOSTS[people]):
        settings = dict(zip(names, values, strict=True), n_horizons_per_observation=1)
        yield boost, on_landmarks, settings
        if place == 0 and people < 100_000:
            yield boost, on_spells, settings


def error_of(risks, export):
    return float(np.sqrt(np.mean((risks - export.truth.dropna().to_numpy()) ** 2)))


def peer_errors(export):
    errors = {cox: [], forest: [], boost: []}
    for peer, form, settings in attempts(export):
        errors[peer].append(error_of(peer_risks(peer, *form, settings), export))
    return [min(tried) for tried in errors.values()]


def our_risks(export):
    result = risklift.train(export.frame, **export.question)
    return result.score(export.frame, reasons="none")["risk"].to_numpy()[export.truth.notna()]


def main(shapes):
    warnings.simplefilter("ignore")
    heading(
        "Shape",
        "People",
        "Events",
        "`auto`",
        "Cox",
        "Forest",
        "SurvivalBoost",
        "Ratio to the best",
        "`auto`'s total against the truth",
    )
    ratios = []
    for name, people, export in cases_for(shapes):
        risks = our_risks(export)
        errors = [error_of(risks, export), *peer_errors(export)]
        ratios.append(errors[0] / min(errors[1:]))
        row(
            name,
            f"{people:,}",
            f"{(export.frame['reason'] == 'quit').sum():,}",
            *(f"{error:.4f}" for error in errors),
            f"{ratios[-1]:.2f}",
            f"{risks.sum() / export.truth.sum() - 1:+.1%}",
        )
    row("Geometric mean", *[""] * 6, f"{np.exp(np.log(ratios).mean()):.2f}", "")
    row("Largest", *[""] * 6, f"{max(ratios):.2f}", "")


if __name__ == "__main__":
    main(shapes_named(*sys.argv[1:]))
