"""Three survival libraries, each asked for the chance of the event given the time served.

RISKLIFT_PEER_CACHE may name a folder that keeps their risks. It notices a change of rows or
settings, but not of the code here or of the libraries.
"""

import os
from dataclasses import dataclass

import numpy as np
import pandas as pd
from hazardous import SurvivalBoost
from joblib import Memory
from lifelines import CoxPHFitter
from sklearn.ensemble import HistGradientBoostingClassifier
from sksurv.ensemble import RandomSurvivalForest
from sksurv.util import Surv

from .time_simulations import AS_OF, HORIZON, features_of, months_between

STEPS = 24  # within a horizon, when causes are combined


@dataclass(frozen=True)
class Cases:
    """Times are in horizons since each case's start."""

    X: np.ndarray
    entry: np.ndarray
    time: np.ndarray
    cause: np.ndarray  # 0 is still open, 1 the event, 2 another exit

    def take(self, rows):
        return Cases(self.X[rows], self.entry[rows], self.time[rows], self.cause[rows])

    def until(self, last):
        return Cases(self.X, self.entry, self.time.clip(max=last), self.cause * (self.time <= last))

    def causes(self):
        return [self.cause == cause for cause in np.unique(self.cause[self.cause > 0])]

    def ahead(self, served):
        """The next horizon, or the last well-observed one for those who would outrun it."""
        last = max(np.quantile(self.time, 0.98) - 1, 0)
        return np.minimum(served, last)[:, None] + np.linspace(0, 1, STEPS + 1)


def encoded(frame, training=slice(None)):
    """One-hot categories. A blank number gets a marker and the training rows' median."""
    numbers = frame.select_dtypes("number")
    blanks = numbers.isna().loc[:, lambda blank: blank.any()].add_suffix(" blank")
    filled = frame.fillna(numbers.iloc[training].median())
    return pd.get_dummies(filled).join(blanks).to_numpy(dtype=float)


def horizons_between(first, last):
    return months_between(first, last).to_numpy() / HORIZON


def cases_of(export):
    """A simulated export. The peers are told the day of any purge, which Risklift has to find."""
    frame = export.frame
    return Cases(
        encoded(features_of(export)),
        horizons_between(frame["start"], export.since or frame["start"]).clip(0),
        horizons_between(frame["start"], frame["end"].fillna(AS_OF)),
        frame["reason"].map({"quit": 1, "other": 2}).fillna(0).to_numpy(dtype=int),
    )


def _incidence(cumulative_hazards):
    """The first cause's incidence, from each cause's cumulative hazard over the horizon."""
    steps = np.diff(cumulative_hazards, axis=2)
    total = steps.sum(axis=0)
    ending = np.exp(total - total.cumsum(axis=1)) * -np.expm1(-total)
    return (ending * steps[0] / np.maximum(total, 1e-12)).sum(axis=1)


def _interpolated(times, curves, at):
    place = np.interp(at, times, np.arange(len(times)))
    below = np.minimum(place.astype(int), len(times) - 2)
    low, high = (np.take_along_axis(curves, below + step, axis=1) for step in (0, 1))
    return low + (place - below) * (high - low)


def _breslow(cases, ended, ratios, at):
    times = np.sort(cases.time[ended])

    def from_then_on(moments):
        order = np.argsort(moments)
        sums = np.append(ratios[order][::-1].cumsum()[::-1], 0)
        return sums[np.searchsorted(moments[order], times)]

    at_risk = from_then_on(cases.time) - from_then_on(cases.entry)
    return np.append(0, np.cumsum(1 / at_risk))[np.searchsorted(times, at, side="right")]


def cox(cases, X, served, ridge=30):
    """A model for each cause, with delayed entry and a light ridge penalty.

    lifelines' baseline hazard ignores delayed entry, which makes its risks far too low on purged
    files, so Breslow's estimate is worked out here from its coefficients. With delayed entry on
    over 5,000 rows, those are fitted on times rounded to a 24th of the horizon, for speed.
    """
    varies = cases.X.std(axis=0) > 0
    frame = pd.DataFrame(cases.X[:, varies]).add_prefix("x").assign(time=cases.time)
    entry = "entry" if cases.entry.any() else None
    if entry:
        frame["entry"] = cases.entry
        if len(frame) > 5_000:
            frame["entry"] = np.floor(cases.entry * STEPS)
            frame["time"] = np.floor(cases.time * STEPS) + 1
    hazards = []
    for ended in cases.causes():
        model = CoxPHFitter(penalizer=ridge / len(frame))
        model.fit(frame.assign(ended=ended), "time", "ended", entry_col=entry)
        centre = cases.X.mean(axis=0)
        known, new = (
            np.exp((rows - centre)[:, varies] @ model.params_.to_numpy()) for rows in (cases.X, X)
        )
        hazards.append(new[:, None] * _breslow(cases, ended, known, cases.ahead(served)))
    return _incidence(hazards)


def fit_forest(cases, ended, leaf, trees=100, features=0.33, most_rows=None, n_jobs=1):
    """Times are in twelfths of the horizon, since its cost grows with the distinct times."""
    months = np.where(cases.cause > 0, np.ceil(cases.time * 12), np.round(cases.time * 12))
    return RandomSurvivalForest(
        trees,
        min_samples_leaf=leaf,
        max_features=features,
        max_samples=most_rows and min(most_rows, len(months)),
        n_jobs=n_jobs,
        random_state=0,
    ).fit(cases.X, Surv.from_arrays(ended, np.maximum(months, 0.5) / 12))


def forest(cases, X, served, **settings):
    """A forest for each cause."""
    hazards = []
    for ended in cases.causes():
        model = fit_forest(cases, ended, **settings)
        curves = model.predict_survival_function(X, return_array=True)
        curves = np.pad(-np.log(curves.clip(1e-9)), ((0, 0), (1, 0)))
        hazards.append(
            _interpolated(np.append(0, model.unique_times_), curves, cases.ahead(served))
        )
    return _incidence(hazards)


class _BinnedOnce(HistGradientBoostingClassifier):
    def _bin_data(self, X, sample_weight, is_training_data):
        if not hasattr(self, "_first_bins"):
            self._first_bins = self._bin_mapper.fit(X)
        self._bin_mapper = self._first_bins
        return self._bin_mapper.transform(X)


class _Boost(SurvivalBoost):
    """Keeps its first round's bins, and holds no rows out.

    SurvivalBoost calls `fit` once a round. scikit-learn 1.9 then finds weighted quantiles afresh,
    which takes most of the time and shifts the bins under the earlier trees.
    """

    def _build_base_estimator(self):
        settings = super()._build_base_estimator().get_params()
        return _BinnedOnce(**settings | {"early_stopping": False, "random_state": 0})


def boost(cases, X, served, **settings):
    """Censoring weights are Kaplan and Meier's, as in the Brier score and the simulations."""
    model = _Boost(
        ipcw_strategy="kaplan-meier",
        hard_zero_fraction=0.01,
        show_progressbar=False,
        random_state=0,
        **settings,
    )
    model.fit(cases.X, pd.DataFrame({"event": cases.cause, "duration": cases.time}))
    if not served.any():
        return model.predict_proba(X, 1.0)[:, 1]
    # Its public methods take one time for all rows, and each row here has its own.
    at = cases.ahead(served)[:, [0, -1]]
    now, then = (model.estimator_.predict_proba(np.column_stack([one, X])) for one in at.T)
    return ((then[:, 1] - now[:, 1]) / now[:, 0]).clip(0, 1)


def landmarks(cases, watched):
    """Those who were open at each whole horizon before the export, with their time served.

    Their clocks start again on that day, so a peer that has no delayed entry can use the long
    servers of a purged file. `watched` is the time from each start to the export.
    """
    parts = []
    for ago in np.arange(1, watched.max()):
        then = watched - ago
        # The margin is for leap days, which would lose the day of the purge itself.
        open_then = (cases.entry <= then + 0.005) & (then >= 0) & (then < cases.time)
        some, then = cases.take(open_then), then[open_then]
        parts.append((np.column_stack([some.X, then]), some.time - then, some.cause))
    X, time, cause = (np.concatenate(part) for part in zip(*parts, strict=True))
    return Cases(X, np.zeros(len(time)), time, cause)


@Memory(os.environ.get("RISKLIFT_PEER_CACHE"), verbose=0).cache
def peer_risks(peer, cases, X, served, settings):
    return peer(cases, X, served, **settings)
