"""Made-up personnel exports in which each person's true chance of quitting is known."""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pandas as pd

from risklift.sample_data.exits import DAYS_IN_MONTH, days_since_start, draw_exits, hump, true_risk

AS_OF = pd.Timestamp("2025-12-31")
HORIZON = 12
REASONS = ("quit", "other")
DEPARTMENTS = {"operations": 30, "sales": 22, "support": 18, "it": 15, "finance": 10, "legal": 5}


def choose(random, shares, rows):
    weights = np.array(list(shares.values()))
    return random.choice(list(shares), rows, p=weights / weights.sum())


def staff(random, rows):
    """Eleven columns, fixed at the start. Each shape leaves several of them without effect."""
    z = 0.9 * random.normal(size=(7, rows)) + 0.44 * random.normal(size=rows)
    return {
        "pay": (40_000 * np.exp(0.35 * z[0])).round(-2),
        "engagement": (6 + 1.5 * z[1]).clip(0, 10).round(1),
        "commute": (30 * np.exp(-0.5 * z[2])).round(),
        "hours": (40 + 5 * z[3]).round(),
        "rating": (3 + z[4]).clip(1, 5).round(),
        "test_score": (100 + 15 * z[5]).round(),
        "team_size": np.ceil(8 * np.exp(0.5 * z[6])),
        "department": choose(random, DEPARTMENTS, rows),
        "site": choose(random, {f"site {letter}": 1 for letter in "ABCDEFGH"}, rows),
        "contract": choose(random, {"permanent": 70, "agency": 30}, rows),
        "gender": choose(random, {"female": 1, "male": 1}, rows),
    }


@dataclass(frozen=True)
class Shape:
    # Each takes the columns, and gives the monthly hazard as a function of the months served.
    event: Callable
    competing: Callable | None = None
    years: float = 8  # since the first start
    growth: float = 0.05  # in starts, a year
    kept_years: int | None = None  # those who left before then are purged
    people: Callable = staff


def by_level(column, **effects):
    return sum(effect * (column == level) for level, effect in effects.items())


def proportional(baseline, effect):
    def hazard(x):
        ratio = np.exp(effect(x))
        return lambda months: baseline(months) * ratio

    return hazard


def _constant(months):
    return 0.009


def _early_peak(months):
    return 0.005 + 0.016 * hump(months, 8, 0.7)


def _departments(x):
    return by_level(x.department, sales=0.35, support=0.5, finance=-0.3, legal=-0.4)


def _linear(x):
    numbers = -0.28 * (x.engagement - 6) + 0.012 * (x.commute - 34) + 0.05 * (x.hours - 40)
    return numbers - 0.12 * (x.pay / 10_000 - 4.2) + _departments(x)


def _curved(x):
    pay = -1.1 * np.log(x.pay / 40_000)
    engagement = -0.6 * np.tanh((x.engagement - 5.5) / 1.5)
    hours = 0.25 * (((x.hours - 39) / 5) ** 2).clip(0, 6)
    return pay + engagement + hours + 0.12 * (x.rating - 3) ** 2 + _departments(x) - 0.4


def _stepped(x):
    steps = 0.9 * (x.engagement < 4.5) + 0.7 * (x.commute > 45) + 0.6 * (x.hours >= 46)
    return steps - 0.5 * (x.pay > 50_000) + 0.4 * (x.contract == "agency") - 0.45


def _interacting(x):
    stretched = 0.3 * ((x.hours - 40) / 5 * (6 - x.engagement) / 1.5).clip(-3, 3)
    underpaid = 0.9 * ((x.rating >= 4) & (x.pay < 40_000))
    travelling = 0.6 * np.log(x.commute / 30) * np.isin(x.department, ["sales", "support"])
    return stretched + underpaid + travelling - 0.22 * (x.engagement - 6) + 0.5 * _departments(x)


def _crossing_groups(x):
    """Agency staff quit far more than the others at first, and less after two years."""
    ratio, agency = np.exp(0.8 * _linear(x)), x.contract == "agency"
    return lambda months: (
        ratio * np.where(agency, 0.004 + 0.03 * np.exp(-months / 12), 0.006 + months / 15_000)
    )


def _crossing_slopes(x):
    """A high test score holds people at first, and takes them away later."""
    ratio, score = np.exp(_interacting(x)), (x.test_score - 100) / 15
    return lambda months: 0.009 * ratio * np.exp(score * (0.35 - np.exp(-months / 15)))


_dismissal = proportional(
    lambda months: 0.003 + 0.006 * np.exp(-months / 6),
    lambda x: -0.5 * (x.rating - 3) + 0.4 * (x.contract == "agency"),
)
_transfer = proportional(
    lambda months: 0.003 + months / 12_000,
    lambda x: 0.025 * (x.test_score - 100) + 0.15 * (x.engagement - 6),
)

# Cox's model is exactly right for the first two.
DEVELOPED_ON = {
    "constant, linear": Shape(proportional(_constant, _linear)),
    "early peak, linear, purged, competing": Shape(
        proportional(_early_peak, _linear), _dismissal, years=12, kept_years=5
    ),
    "crossing, linear": Shape(_crossing_groups, growth=0.15),
    "early peak, curved, purged": Shape(proportional(_early_peak, _curved), years=10, kept_years=4),
    "constant, stepped, competing": Shape(
        proportional(_constant, _stepped), _transfer, years=6, growth=0.25
    ),
    "crossing, interacting, purged, competing": Shape(
        _crossing_slopes, _dismissal, years=10, kept_years=6
    ),
}


@dataclass(frozen=True)
class Export:
    frame: pd.DataFrame
    truth: pd.Series  # the chance of quitting within the horizon; NaN unless the row is open
    question: dict  # the keywords for `risklift.train`
    since: pd.Timestamp | None = None  # earlier exits are missing


def simulate(people, shape, seed):
    """A row for each of `people`, counted after any purge, with a start, an end and a reason."""
    random = np.random.default_rng(seed)
    since = AS_OF - pd.DateOffset(years=shape.kept_years) if shape.kept_years else None
    rows = 2 * people + 50 if since else people
    columns = shape.people(random, rows)
    causes = [
        cause(SimpleNamespace(**columns)) for cause in (shape.event, shape.competing) if cause
    ]

    def hazards(months):
        return [cause(months) for cause in causes]

    watched = days_since_start(random, rows, shape.years, shape.growth)
    days, cause = draw_exits(random, hazards, watched)
    start = AS_OF - pd.to_timedelta(watched, unit="D")
    frame = pd.DataFrame(
        {
            "start": start,
            "end": (start + pd.to_timedelta(days, unit="D")).where(cause >= 0),
            "reason": pd.Series(np.array(REASONS)[cause]).where(cause >= 0),
            **columns,
            "truth": np.where(cause < 0, true_risk(hazards, days, HORIZON), np.nan),
        }
    )
    if since:
        frame = frame[~(frame["end"] < since)].head(people).reset_index(drop=True)
    frame.insert(0, "person", [f"P{number:06}" for number in range(people)])
    question = _question(start="start", end="end", target="reason", as_of=str(AS_OF.date()))
    return Export(frame.drop(columns="truth"), frame["truth"], question, since)


def _question(**columns):
    return {**columns, "event": "quit", "horizon": HORIZON}


def months_between(first, last):
    return (last - first).dt.days / DAYS_IN_MONTH


def features_of(export):
    return export.frame.drop(columns=["person", "start", "end", "reason"])


def as_durations(export):
    """Months served and a status. Without dates a purge cannot be undone, so only those who
    started after it are kept."""
    frame = export.frame
    if export.since:
        frame = frame[frame["start"] >= export.since]
    months = months_between(frame["start"], frame["end"].fillna(AS_OF)).round(2)
    frame = frame.assign(months=months, status=frame["reason"].fillna("active"))
    return Export(
        frame.drop(columns=["start", "end", "reason"]).reset_index(drop=True),
        export.truth[frame.index].reset_index(drop=True),
        _question(duration="months", target="status", open="active"),
    )


def as_months(export, months=48):
    """A row for each person and each of the last `months` in which they served, dated at the
    month's end and with their status then. Only the last month's open rows have a truth."""
    ends = pd.date_range(end=AS_OF, periods=months, freq="ME")
    if export.since:
        ends = ends[ends > export.since]
    people = export.frame[~(export.frame["end"] <= ends[0] - pd.offsets.MonthEnd())]
    first, last = ends.searchsorted(people["start"]), ends.searchsorted(people["end"].fillna(AS_OF))
    frame = people.loc[people.index.repeat(last - first + 1)]
    month = ends[np.repeat(first, last - first + 1) + frame.groupby(level=0).cumcount().to_numpy()]
    is_last = ~frame.index.duplicated(keep="last")
    truth = export.truth[frame.index].where(is_last)
    status = frame["reason"].where(is_last).fillna("active").to_numpy()
    frame = frame.drop(columns=["end", "reason"]).reset_index(drop=True)
    frame.insert(1, "month", month)
    frame.insert(2, "status", status)
    question = _question(id="person", period="month", start="start", target="status", open="active")
    return Export(frame, truth.reset_index(drop=True), question)


FILE_SHAPES = {"dates": lambda export: export, "durations": as_durations, "months": as_months}


def shapes_named(which="development"):
    from .time_kept_aside import KEPT_ASIDE

    choices = {
        "development": DEVELOPED_ON,
        "kept-aside": KEPT_ASIDE,
        "both": DEVELOPED_ON | KEPT_ASIDE,
    }
    if which not in choices:
        raise SystemExit(f"Choose the shapes: {', '.join(choices)}.")
    return choices[which]
