"""Finding the columns that went on changing until each row's exit.

With one row per person, a leaver's values date from the exit and a stayer's from today. Pay that
rises each year then seems to keep people. A real cause also ties a column to the time served, but
in another way: through the martingale residuals, which say who left sooner than was to be expected.
So each column is regressed on those, the start date and the time served. The last has no effect on
a column that stood still, however strong a cause it is.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from ...base.arrays import Flags, Floats, Integers
from ..preparation import as_numbers
from ..splits import sample_rows
from .columns import grain_of
from .timeline import Timeline
from .timing import EVENT, LEFT_OUT, OPEN, OTHER
from .winding import Pace

MOST_ROWS = 25_000
FEWEST_ROWS = 30
FALSE_ALARMS = 0.01  # over all the columns of a file
# A drift's size is in standard deviations of the column, for one of the time served. It takes more
# to set a column aside than to wind it back.
TO_WIND, TO_SET_ASIDE = 0.08, 0.16
# Without dates, drift cannot be told from a change in who started, and winding back such a change
# would spoil every risk. So nothing is wound, and only a number that rises, as those that build
# up with service do, is set aside at the usual size.
TO_SET_ASIDE_UNDATED = 0.4
STOPS_AT_EXIT = 0.8  # the share of a column's variance that time explains
FEWEST_VALUES = 20  # with fewer, a value that is wound back is not one that the column could have
STRONG = 0.9  # standard deviations between the events' mean and the others'
MOST_LEVELS = 12
MOST_BANDS = 12


@dataclass(frozen=True)
class Drift:
    pace: Pace | None  # None if it cannot be wound back
    inflation: Pace | None = None  # brings a leaver's value to the terms of the as-of date
    stops: bool = False  # it is little more than the time served


def find_drifts(frame: pd.DataFrame, timeline: Timeline) -> dict[str, Drift]:
    rows = np.flatnonzero(timeline.spells.kind != LEFT_OUT)
    rows = rows[sample_rows(len(rows), MOST_ROWS)]
    if timeline.spells.by_period or len(rows) < FEWEST_ROWS or frame.columns.empty:
        return {}
    frame, count = frame.take(rows), len(frame.columns)
    by_service = _Test(timeline, rows, count, timeline.spells.recorded[rows])
    found = {name: by_service.drift_of(frame[name]) for name in frame.columns}
    if timeline.as_of is not None:
        # A change of managers, or a survey that only recent staff took, follows the calendar.
        ago = np.log1p((timeline.as_of - timeline.standing.recorded[rows]) / 6)
        by_era = _Test(timeline, rows, count, ago)
        for name in [name for name, drift in found.items() if drift is None]:
            found[name] = Drift(None) if by_era.shifts(frame[name]) else None
    return {name: drift for name, drift in found.items() if drift}


@dataclass(frozen=True)
class _Fit:
    served: float  # the slope on the time served, for a given start
    start: float
    z: float
    size: float
    explained: float
    residuals: Floats


class _Test:
    def __init__(self, timeline: Timeline, rows: Integers, columns: int, clock: Floats) -> None:
        spells = timeline.spells.take(rows)
        self._clock, self._columns, self._kind = clock, columns, spells.kind
        is_open = spells.kind == OPEN
        start = timeline.standing.recorded[rows] - spells.recorded
        self._dated = timeline.as_of is not None
        # Without dates, only the open rows show the slope, and only over their own times.
        shown = self._clock if self._dated else self._clock[is_open]
        self._reach = float(shown.std()) if len(shown) else 0.0
        trend = _trends(start) if self._dated else []
        times = np.column_stack([self._clock, *trend, np.ones(len(rows))])
        residuals = [
            _martingales(spells.entry, spells.stop, spells.kind == kind) for kind in (EVENT, OTHER)
        ]
        self._design, self._times = np.hstack([times, *residuals]), times.shape[1]
        self._solver = np.linalg.pinv(self._design)

    def shifts(self, column: pd.Series[float]) -> bool:
        """Whether its values, any of its levels or its blanks move enough to set it aside."""
        if not isinstance(column.dtype, pd.CategoricalDtype):
            values = as_numbers(column)
            tried = [values] * bool((~np.isnan(values)).sum() >= FEWEST_ROWS)
            tried += [np.isnan(values) * 1.0] * bool(np.isnan(values).any())
        else:
            codes = column.cat.codes.to_numpy() + 1
            levels = np.argsort(-np.bincount(codes), kind="stable")[:MOST_LEVELS]
            tried = [*((codes == level) * 1.0 for level in levels), self._by_level(codes)]
        return any(self._shifts(self._fit(one), len(tried)) for one in tried)

    def _by_level(self, codes: Integers) -> Floats:
        """Many small levels as one number: each one's mean clock, in the other half of the rows."""
        centred, found = self._clock - self._clock.mean(), np.zeros(len(codes))
        for half in (np.arange(len(codes)) % 2 == side for side in (0, 1)):
            sums, sizes = (
                np.bincount(codes[half], one, codes.max() + 1) for one in (centred[half], None)
            )
            found[~half] = (sums / (sizes + 2))[codes[~half]]
        return found

    def drift_of(self, column: pd.Series[float]) -> Drift | None:
        if isinstance(column.dtype, pd.CategoricalDtype):
            return Drift(None) if self.shifts(column) else None
        values = as_numbers(column)
        known = values[~np.isnan(values)]
        if len(known) < FEWEST_ROWS:
            return None
        fits = {False: self._fit(values)}
        if known.min() > 0:
            fits[True] = self._fit(np.log(values))
        # Growth by a share is told from growth by an amount by which leaves an even spread.
        grows = False
        if any(self._moves(fit, TO_WIND) for fit in fits.values()):
            grows = min(fits, key=lambda scale: abs(self._fit(abs(fits[scale].residuals)).z))
        fit = fits[grows]
        if fits[False].explained > STOPS_AT_EXIT and abs(fits[False].size) > 0.5:
            return Drift(None, stops=True)
        if len(known) < len(values) and self._shifts(self._fit(np.isnan(values) * 1.0)):
            return Drift(None)
        if self._dated and self._turns_at_the_event(values, fits[False]):
            return Drift(None)
        count = len(np.unique(known))
        if not self._dated or count < FEWEST_VALUES:
            builds_up = count > 2 and fit.size > 0 and self._moves(fit, TO_SET_ASIDE)
            return Drift(None) if builds_up or self._shifts(fit) else None
        if not self._moves(fit, TO_WIND):
            return None
        if self._shifts(self._fit(abs(fit.residuals))):  # its spread drifts too
            return Drift(None)
        pace = Pace(rate=fit.served - fit.start, grows=grows, grain=grain_of(known))
        return Drift(pace, Pace(rate=fit.start, grows=grows))

    def _turns_at_the_event(self, values: Floats, fit: _Fit) -> bool:
        """A cause that strong would leave fewer and fewer of its cases open as time is served.

        A score that falls at the default, or days in arrears, do not, and so show a slope.
        """
        events, others = (values[flags] for flags in (self._kind == EVENT, self._kind != EVENT))
        if min(np.count_nonzero(~np.isnan(one)) for one in (events, others)) < 2:
            return False
        gap = (np.nanmean(events) - np.nanmean(others)) / (np.nanstd(values) or 1)
        return bool(
            abs(gap) > STRONG and fit.z * np.sign(gap) > -NormalDist().inv_cdf(FALSE_ALARMS)
        )

    def _shifts(self, fit: _Fit, tests: int = 1) -> bool:
        return self._moves(fit, TO_SET_ASIDE if self._dated else TO_SET_ASIDE_UNDATED, tests)

    def _moves(self, fit: _Fit, size: float, tests: int = 1) -> bool:
        bar = -NormalDist().inv_cdf(FALSE_ALARMS / 2 / self._columns / tests)
        return abs(fit.z) > bar and abs(fit.size) > size

    def _fit(self, values: Floats) -> _Fit:
        known = ~np.isnan(values)
        design, solver = self._design, self._solver
        if not known.all():
            design = design[known]
            solver = np.linalg.pinv(design.T @ design, 1e-12) @ design.T
        centred = values[known] - values[known].mean()
        slopes, spread = solver @ centred, centred.std() or 1
        residuals = np.full(len(values), np.nan)
        residuals[known] = centred - design @ slopes
        # White's standard error, and never less than the plain one.
        squares = residuals[known] ** 2
        error = np.sqrt(max(solver[0] ** 2 @ squares, solver[0] @ solver[0] * squares.mean()))
        by_time = design[:, : self._times] @ slopes[: self._times]
        return _Fit(
            served=float(slopes[0]),
            start=float(slopes[1]) if self._dated else 0,
            z=float(slopes[0] / (error or 1e-12)),
            size=float(slopes[0] * self._reach / spread),
            explained=float(1 - (centred - by_time).var() / spread**2),
            residuals=residuals,
        )


def _trends(start: Floats) -> list[Floats]:
    """A line, and bends that are apart from it: who starts may change in any slow way."""
    centred = start - start.mean()
    powers = np.vander(centred / (centred.std() or 1), int(np.clip(len(start) ** 0.2, 3, 7)), True)
    return [centred, *np.linalg.qr(powers).Q.T[2:] * np.sqrt(len(start))]


def _martingales(entry: Floats, stop: Floats, ended: Flags) -> Floats:
    """Exits seen less exits expected, in bands of time served, since causes may wax and wane."""
    times, counts = np.unique(stop[ended], return_counts=True)
    if not len(times):
        return np.zeros((len(stop), 0))
    at_risk = np.searchsorted(np.sort(entry), times) - np.searchsorted(np.sort(stop), times)
    hazard = np.append(0, np.cumsum(counts / np.maximum(at_risk, 1)))
    count = int(np.clip(np.sqrt(counts.sum()) / 4, 1, MOST_BANDS))
    edges = np.unique(np.quantile(stop[ended], np.arange(1, count) / count))
    lows, highs = np.append(0, edges), np.append(edges, np.inf)

    def until(time: Floats) -> Floats:
        return np.asarray(hazard[np.searchsorted(times, time, side="right")])

    inside = (stop[:, None] > lows) & (stop[:, None] <= highs) & ended[:, None]
    return np.asarray(inside - until(stop[:, None].clip(lows, highs)) + until(lows))
