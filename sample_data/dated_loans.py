"""The synthetic loan book with dates."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from .drawing import Array, Levels, draw_categories
from .exits import days_since_start, draw_exits, hump, true_risk

EXPORTED = np.datetime64("2026-06-30")
# The effects are on the logarithm of the hazard of default.
DATED_LOAN_CATEGORIES: Mapping[str, Levels] = {
    "product": {"Personal": (48, 0.2), "Car": (32, -0.35), "Home repair": (20, -0.1)},
    "region": {"North": (22, 0), "South": (27, 0), "East": (19, 0.3), "West": (32, 0)},
    "channel": {"Branch": (38, -0.15), "Online": (40, 0), "Broker": (22, 0)},
    "housing": {"Owner": (44, -0.25), "Renting": (41, 0.2), "Family": (15, 0)},
}
TERMS = {12: 0.08, 24: 0.22, 36: 0.34, 48: 0.2, 60: 0.16}


def dated_loans(rows: int = 6_000, seed: int = 0) -> pd.DataFrame:
    """Six years of a growing book on 30 June 2026, with each loan's dates and how it ended."""
    return dated_loans_with_truth(rows, seed)[0]


def dated_loans_with_truth(rows: int = 6_000, seed: int = 0) -> tuple[pd.DataFrame, Array]:
    """The same table, and the true chance of default in the next 12 months; NaN once ended."""
    random = np.random.default_rng(seed)
    kinds, effects = draw_categories(random, DATED_LOAN_CATEGORIES, rows)
    watched = np.sort(days_since_start(random, rows, years=6, growth=0.22))[::-1]
    started = EXPORTED - watched.astype("timedelta64[D]")
    term = random.choice(list(TERMS), rows, p=list(TERMS.values()))
    # For one year the lender took weaker applicants.
    loose = pd.DatetimeIndex(started).year.to_numpy() == 2023
    score = (random.normal(680, 60, rows) - 30 * loose).clip(450, 850).round()
    income = random.lognormal(10.6, 0.4, rows).round(-2)
    amount = (income * (term / 36) ** 0.6 * random.lognormal(-1.4, 0.5, rows)).clip(1_000).round(-2)
    debt = (random.beta(3, 7, rows) * 0.9).round(2)
    rate = (9.5 - (score - 680) / 30 + random.normal(0, 1.5, rows)).clip(3).round(1)
    broker = kinds["channel"] == "Broker"

    effects += -0.011 * (score - 680) + 4.5 * (debt - 0.3).clip(0)
    effects += 0.35 * np.log(amount / income / 0.25)
    repaying = np.exp(0.006 * (score - 680) + 0.12 * (rate - 9.5))

    def hazards(months: Array) -> list[Array]:
        running = months < term
        early = 0.9 * broker * np.exp(-months / 12)
        return [
            running * (0.0008 + 0.0042 * hump(months, 13, 0.65)) * np.exp(effects + early),
            running * 0.011 * -np.expm1(-months / 8) * repaying,
        ]

    due = pd.Series(pd.DatetimeIndex(started))
    for months in TERMS:
        due[term == months] += pd.DateOffset(months=months)
    full_term = (due - started).dt.days.to_numpy()
    days, cause = draw_exits(random, hazards, np.minimum(watched, full_term))
    status = np.select(
        [cause == 0, cause == 1, days == full_term],
        ["Defaulted", "Repaid early", "Matured"],
        "Running",
    )
    running = status == "Running"

    book = pd.DataFrame(
        {
            "loan_id": [f"L{number:05}" for number in range(1, rows + 1)],
            "start_date": started,
            "end_date": pd.Series(started + days.astype("timedelta64[D]")).mask(running),
            "status": status,
            "amount": amount.astype(int),
            "term_months": term,
            "interest_rate": rate,
            "credit_score": score.astype(int),
            "annual_income": income.astype(int),
            "debt_to_income": debt,
            **kinds,
        }
    )
    return book, np.where(running, true_risk(hazards, days), np.nan)
