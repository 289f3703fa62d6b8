"""The synthetic personnel export."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import expit

from .drawing import Array, Levels, draw_categories
from .exits import days_since_start, draw_exits, hump, true_risk

EXPORTED = np.datetime64("2026-06-30")
PURGED_BEFORE = np.datetime64("2019-01-01")
REASONS = ("Resigned", "Dismissed", "Retired")
# The effects are on the logarithm of the hazard of resigning.
PERSONNEL_CATEGORIES: Mapping[str, Levels] = {
    "gender": {"Female": (49, 0), "Male": (51, 0)},
    "department": {
        "Operations": (28, 0),
        "Sales": (21, 0.4),
        "Support": (18, 0.55),
        "IT": (16, 0.1),
        "Finance": (11, -0.35),
        "HR": (6, -0.2),
    },
    "location": {"Central": (38, 0), "North": (21, 0), "South": (18, 0), "Coast": (23, 0)},
    "work_pattern": {"Office": (50, 0.1), "Hybrid": (36, -0.15), "Remote": (14, 0)},
    "overtime": {"Yes": (27, 0.65), "No": (73, 0)},
    "hired_via": {"Advert": (52, 0), "Referral": (26, -0.4), "Agency": (22, 0)},
}


def personnel_export(rows: int = 5_000, seed: int = 0) -> pd.DataFrame:
    """Staff on 30 June 2026 and leavers since 2019, with dates and no ready-made outcome."""
    return personnel_with_truth(rows, seed)[0]


def personnel_with_truth(rows: int = 5_000, seed: int = 0) -> tuple[pd.DataFrame, Array]:
    """The same table, and the true chance of resigning in the next 12 months; NaN for leavers."""
    random = np.random.default_rng(seed)
    hires = 2 * rows + 50  # enough to outlast the purge
    kinds, effects = draw_categories(random, PERSONNEL_CATEGORIES, hires)
    watched = days_since_start(random, hires, years=24, growth=0.06)
    age_at_hire = 19 + 42 * random.beta(1.5, 2.7, hires)
    level = (1 + (age_at_hire - 22) / 14 + random.normal(0, 0.8, hires)).clip(1, 5).round()
    commute = (5 + random.gamma(2.2, 13, hires)).round()
    agency = kinds["hired_via"] == "Agency"

    effects += -0.2 * (level - 2)
    effects += 0.02 * (commute - 35).clip(0, 50) * (kinds["work_pattern"] != "Remote")

    def hazards(months: Array) -> list[Array]:
        age = age_at_hire + months / 12
        changing = -0.02 * (age - 35) + 0.8 * agency * np.exp(-months / 12)
        return [
            (0.0035 + 0.008 * hump(months, 10, 0.75)) * np.exp(effects + changing),
            (0.0008 + 0.004 * hump(months, 4, 0.5)) * np.where(agency, 1.6, 1),
            0.05 * expit((age - 64) / 1.3) * (age >= 55),
        ]

    days, cause = draw_exits(random, hazards, watched)
    hired = EXPORTED - watched.astype("timedelta64[D]")
    last_day = hired + days.astype("timedelta64[D]")
    years = days // 365.25
    # Pay rises by 3% each January, and by 1% for each year served. It has no effect on leaving.
    pay_rounds = pd.DatetimeIndex(last_day).year.to_numpy() - 2026
    salary = 24_000 * 1.3**level * random.lognormal(0, 0.1, hires) * 1.03**pay_rounds * 1.01**years
    # A review falls in the month before each anniversary.
    notice = random.integers(1, 30, hires)
    reviews = (days + notice) // 365.25
    reviewed = hired + (reviews * 365.25 - notice).astype("timedelta64[D]")

    staff = pd.DataFrame(
        {
            "hire_date": hired,
            "exit_date": pd.Series(last_day).where(cause >= 0),
            "exit_reason": pd.Series(np.array(REASONS)[cause]).where(cause >= 0),
            "birth_date": hired - (age_at_hire * 365.25).astype("timedelta64[D]"),
            **kinds,
            "job_level": level.astype(int),
            "annual_salary": salary.round(-2).astype(int),
            "commute_minutes": commute.astype(int),
            "tenure_years": (days / 365.25).round(1),
            "last_review_date": pd.Series(reviewed).where(reviews > 0),
        }
    )
    kept = np.flatnonzero(last_day >= PURGED_BEFORE)[:rows]
    kept = kept[np.argsort(hired[kept], kind="stable")]
    staff = staff.take(kept).reset_index(drop=True)
    staff.insert(0, "employee_id", [f"E{number:05}" for number in range(1, len(staff) + 1)])
    return staff, np.where(cause < 0, true_risk(hazards, days), np.nan)[kept]
