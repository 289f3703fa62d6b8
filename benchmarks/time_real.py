"""The Brier score on real survival tables against three peers, and curves and metrics likewise.

Every method gets the same five folds, which keep repeated people together, and the same columns:
Risklift is told to keep those that it would set aside on the whole table, and is otherwise at its
defaults. Each peer is tried at several settings and shown at its best on the held-out rows, which
flatters it a little.
"""

import warnings

import numpy as np
import pandas as pd
from lifelines import AalenJohansenFitter, KaplanMeierFitter
from lifelines.datasets import load_rossi
from sklearn.model_selection import StratifiedGroupKFold
from sksurv import datasets
from sksurv.metrics import brier_score, cumulative_dynamic_auc
from sksurv.util import Surv

import risklift
from risklift.core.data.groups import joined_by_id
from risklift.core.data.time.timing import EVENT, OPEN, OTHER
from risklift.core.engine.run import experiment_on
from risklift.core.evaluation.censored import censored_draws
from risklift.core.evaluation.incidence import incidence
from risklift.core.evaluation.intervals import Bootstrap, Estimate
from risklift.core.store.recipe_file import typed_recipe

from .common import heading, public_recipe, public_table, row
from .time_peers import Cases, boost, cox, encoded, forest, peer_risks
from .time_simulations import AS_OF, DEVELOPED_ON, months_between, simulate

OUTCOME = ["time", "status"]
PERSONALITY = ["extraversion", "independ", "selfcontrol", "anxiety", "novator"]
DRAWS = 1_000
# Each peer's settings, after the number of horizons at which its follow-up is cut.
TRIED = {
    cox: [(np.inf, {"ridge": ridge}) for ridge in (1, 30, 150)],
    forest: [(3, {"leaf": leaf}) for leaf in (3, 10, 30)],
    boost: [
        (2, {"n_iter": 60, "learning_rate": 0.1, "max_depth": depth, "min_samples_leaf": leaf})
        for depth, leaf in ((2, 50), (5, 20))
    ],
}


def _table(frame, time, event):
    status = np.where(frame[event], "event", "open")
    served = frame[time].astype(float).replace(0, 0.5)  # an exit on the first day
    return frame.drop(columns=[time, event]).assign(time=served, status=status)


def _bundled(load, *unknown_at_first):
    X, y = load()
    event, time = y.dtype.names
    frame = X.drop(columns=list(unknown_at_first)).assign(
        **{name: y[name] for name in (time, event)}
    )
    return _table(frame, time, event)


def real_tables():
    """Each table, its horizon and its unit of time."""
    return {
        "Turnover": (_table(public_table("Turnover").frame, "stag", "event"), 24, "months"),
        "Rossi": (_table(load_rossi(), "week", "arrest"), 40, "weeks"),
        "GBSG2": (_bundled(datasets.load_gbsg2), 1_095, "days"),
        "WHAS500": (_bundled(datasets.load_whas500, "los"), 730, "days"),
        "ACTG 320": (_bundled(datasets.load_aids), 240, "days"),
        "FLCHAIN": (_bundled(datasets.load_flchain, "chapter"), 1_825, "days"),
    }


def outcomes(frame):
    return Surv.from_arrays(frame["status"] == "event", frame["time"])


def brier(y, risks, horizon):
    # Later times do not count, and the last of them can have no censoring weight.
    y = Surv.from_arrays(y["event"] & (y["time"] <= horizon), y["time"])
    return brier_score(y, y, 1 - risks, horizon)[1][0]


def turnover_people():
    """The risk task's groups of repeated rows, joined where all five personality scores match."""
    table, recipe = public_recipe("Turnover")
    scores = table.frame.groupby(PERSONALITY).ngroup()
    return joined_by_id(experiment_on(recipe, table).dataset.groups, scores)


def held_out(frame, horizon, people):
    """Risklift's risks from time zero, and each peer's at its best settings."""
    question = {"duration": "time", "target": "status", "event": "event", "open": "open"}
    question["horizon"] = horizon
    recipe = typed_recipe(risklift.train(frame, **question).recipe)
    columns, y = frame.drop(columns=OUTCOME), outcomes(frame)
    withheld = [name for name in columns if recipe.roles[name].role != "feature"]

    ours = np.empty(len(frame))
    theirs = {peer: np.empty((len(tried), len(frame))) for peer, tried in TRIED.items()}
    folds = StratifiedGroupKFold(5, shuffle=True, random_state=0).split(frame, y["event"], people)
    for training, test in folds:
        result = risklift.train(frame.iloc[training], keep=withheld, **question)
        ours[test] = result.score(columns.iloc[test], reasons="none")["risk"]
        X, zeros = encoded(columns, training), np.zeros(len(frame))
        cases = Cases(X, zeros, y["time"] / horizon, y["event"].astype(int)).take(training)
        for peer, tried in TRIED.items():
            for risks, (last, settings) in zip(theirs[peer], tried, strict=True):
                risks[test] = peer_risks(peer, cases.until(last), X[test], zeros[test], settings)
    return ours, [min(one, key=lambda risks: brier(y, risks, horizon)) for one in theirs.values()]


def paired_gap(y, ours, theirs, people, horizon):
    members = list(pd.Series(people).groupby(people).indices.values())
    drawn = np.random.default_rng(0).integers(len(members), size=(DRAWS, len(members)))
    samples = [slice(None), *(np.concatenate([members[one] for one in draw]) for draw in drawn)]
    gaps = [
        brier(y[rows], ours[rows], horizon) - brier(y[rows], theirs[rows], horizon)
        for rows in samples
    ]
    return Estimate.from_draws(np.array(gaps))


def metric_gaps(y, risks, horizon):
    kind, bootstrap = np.where(y["event"], EVENT, OPEN), Bootstrap(np.arange(len(y)), draws=1)
    ours = censored_draws(risks, y["time"], kind, horizon, bootstrap)
    early = Surv.from_arrays(y["event"] & (y["time"] <= horizon), y["time"])
    auc = cumulative_dynamic_auc(early, early, risks, horizon)[0][0]
    return abs(ours["auc"][0] - auc), abs(ours["brier"][0] - brier(y, risks, horizon))


def curve_gap(entry, stop, kind):
    times = np.unique(stop)
    if (kind == OTHER).any():
        fitter = AalenJohansenFitter(calculate_variance=False)
        curve = fitter.fit(stop, kind, EVENT, entry=entry).cumulative_density_
    else:
        curve = KaplanMeierFitter().fit(stop, kind == EVENT, entry=entry).cumulative_density_
    theirs = curve.iloc[:, 0].asof(times).to_numpy()
    return np.abs(incidence(entry, stop, kind, times).value - theirs).max()


def simulated_spells(shape):
    """Exits are spread within their day, since lifelines would break their ties at random."""
    export = simulate(3_000, shape, 0)
    frame = export.frame
    stop = months_between(frame["start"], frame["end"].fillna(AS_OF)).to_numpy()
    entry = months_between(frame["start"], export.since or frame["start"]).clip(0).to_numpy()
    kind = frame["reason"].map({"quit": EVENT, "other": OTHER}).fillna(OPEN).to_numpy(dtype=int)
    return entry, stop + np.random.default_rng(0).uniform(0.001, 0.03, len(stop)), kind


def main():
    warnings.simplefilter("ignore")
    heading(
        "Table",
        "Rows",
        "Horizon",
        "`auto`",
        "Cox",
        "Forest",
        "SurvivalBoost",
        "`auto` less the best peer (95%)",
    )
    curves, tied, untied = [], [], []
    for name, (frame, horizon, unit) in real_tables().items():
        y = outcomes(frame)
        people = turnover_people() if name == "Turnover" else np.arange(len(y))
        ours, theirs = held_out(frame, horizon, people)
        scores = [brier(y, risks, horizon) for risks in (ours, *theirs)]
        gap = paired_gap(y, ours, theirs[np.argmin(scores[1:])], people, horizon)
        texts = [f"{score:.4f}" for score in scores]
        row(name, f"{len(y):,}", f"{horizon:,} {unit}", *texts, gap.text("+.4f"))
        curves.append(curve_gap(np.zeros(len(y)), y["time"], np.where(y["event"], EVENT, OPEN)))
        tied.append(metric_gaps(y, ours, horizon))
        spread = y["time"] + np.random.default_rng(0).uniform(0, 0.001, len(y))
        untied.append(metric_gaps(Surv.from_arrays(y["event"], spread), ours, horizon))

    heading("Figure", "Against", "On", "Largest gap")
    row("Curve", "lifelines' Kaplan-Meier", "The real tables", f"{max(curves):.0e}")
    for name, shape in DEVELOPED_ON.items():
        if shape.kept_years or shape.competing:
            peer = "Aalen-Johansen" if shape.competing else "Kaplan-Meier"
            gap = curve_gap(*simulated_spells(shape))
            row("Curve", f"lifelines' {peer}", f"Simulated: {name}", f"{gap:.0e}")
    for on, gaps in {"The real tables": tied, "The same, with tied times parted": untied}.items():
        for figure, gap in zip(("AUC", "Brier score"), np.max(gaps, axis=0), strict=True):
            row(figure, "scikit-survival", on, f"{gap:.0e}")


if __name__ == "__main__":
    main()
