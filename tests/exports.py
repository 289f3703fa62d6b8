"""Personnel files with a known truth, in each of the three shapes that tell the time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

AS_OF = pd.Timestamp("2024-12-31")
YEAR = 365.25


@dataclass
class Staff:
    frame: pd.DataFrame  # with hired, left and why
    truth: pd.Series  # the chance of quitting within a year; NaN for those who have left

    def as_durations(self):
        frame = self.frame
        months = (frame["left"].fillna(AS_OF) - frame["hired"]).dt.days / YEAR * 12
        timed = frame.assign(months=months.round(2), why=frame["why"].fillna("active"))
        return timed.drop(columns=["hired", "left"])

    def as_periods(self, months=3, years=5):
        """A row for each period's end, up to that of the period in which the person left."""
        ends = pd.date_range(end=AS_OF, periods=12 * years // months, freq=f"{months}ME")
        frame = self.frame.merge(pd.DataFrame({"period": ends}), how="cross")
        begins = frame["period"] - pd.offsets.MonthEnd(months)
        frame = frame[(frame["hired"] <= frame["period"]) & ~(frame["left"] <= begins)]
        why = frame["why"].where(frame["left"] <= frame["period"], "active")
        return frame.assign(why=why).drop(columns="left").reset_index(drop=True)


def staff(rows=3000, seed=0, effect=1.0, other_rate=0.0, years=10, early=1.0):
    """The yearly rate of quitting is constant, but `early` times as high in the first year."""
    random = np.random.default_rng(seed)
    mood, pay = random.normal(size=(2, rows))
    team = random.choice(["desk", "floor", "road"], rows)
    rate = 0.12 * np.exp(effect * (-0.6 * mood - 0.3 * pay + 0.5 * (team == "road")))
    watched = random.integers(1, years * 365, rows)
    lot = random.exponential(size=rows) / rate
    quits = np.where(lot < early, lot / early, lot - early + 1)
    other = random.exponential(size=rows) / other_rate if other_rate else np.full(rows, np.inf)
    days = np.ceil(np.minimum(quits, other).clip(0, 100) * YEAR)
    hired, gone = AS_OF - pd.to_timedelta(watched, "D"), days <= watched
    frame = pd.DataFrame(
        {
            "staff_id": [f"S{number:05}" for number in range(rows)],
            "hired": hired,
            "left": (hired + pd.to_timedelta(days, "D")).where(gone),
            "why": pd.Series(np.where(quits < other, "quit", "retired")).where(gone),
            "mood": mood.round(2),
            "pay": (40_000 * np.exp(0.25 * pay)).round(-1),
            "team": team,
        }
    )
    first = (1 - watched / YEAR).clip(0, 1)
    truth, there = np.zeros(rows), np.ones(rows)
    for own, length in ((rate * early, first), (rate, 1 - first)):
        ending = there * -np.expm1(-(own + other_rate) * length)
        truth, there = truth + ending * own / (own + other_rate), there - ending
    return Staff(frame, pd.Series(truth).where(~gone))


def renamed(frame):
    """With names that say nothing, and the new name of each old one."""
    names = {name: f"c{place}" for place, name in enumerate(frame.columns, 1)}
    return frame.rename(columns=names), names


def read_sheets(workbook, sheet):
    return pd.read_excel(workbook, sheet, engine="openpyxl")
