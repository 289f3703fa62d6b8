"""Synthetic clients with no credit history: a credit limit bucket, then repayment."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import expit

from .drawing import Levels, draw_categories

BUCKET_SHARES = {
    "under 5K": 0.014,
    "5-10K": 0.060,
    "10-20K": 0.289,
    "20-30K": 0.312,
    "30-50K": 0.164,
    "50-70K": 0.070,
    "70-100K": 0.045,
    "over 100K": 0.046,
}

# Here an effect is on the client's standing with the lender, which sets the limit.
CLIENT_CATEGORIES: Mapping[str, Levels] = {
    "gender": {"Female": (36, 0), "Male": (64, 0)},
    "marital_status": {"Married": (64, 0), "Single": (28, 0), "Divorced": (8, 0)},
    "education": {"School": (34, -0.08), "Diploma": (27, 0), "Degree": (39, 0.08)},
    "housing": {"Owner": (44, 0.2), "Family": (27, 0), "Renting": (29, -0.12)},
    "profession": {
        "Clerk": (24, 0),
        "Trader": (18, 0.05),
        "Labourer": (17, -0.2),
        "Teacher": (13, 0),
        "Driver": (10, -0.15),
        "Engineer": (8, 0.2),
        "Manager": (6, 0.3),
        "Doctor": (4, 0.4),
    },
    "employer_type": {
        "Private": (42, 0),
        "State": (27, 0.15),
        "Self": (21, -0.1),
        "Informal": (10, -0.35),
    },
    "region": {"Capital": (38, 0), "Delta": (27, 0), "Coast": (17, 0), "South": (18, 0)},
    "has_car": {"Yes": (31, 0.25), "No": (69, 0)},
    "club_member": {"Yes": (14, 0.25), "No": (86, 0)},
    "banked": {"Yes": (58, 0.1), "No": (42, 0)},
}


def credit_buckets(rows: int = 5_000, seed: int = 0) -> pd.DataFrame:
    """An ID, 17 columns known of a new client, one of eight credit limits, and repayment."""
    random = np.random.default_rng(seed)
    kinds, standing = draw_categories(random, CLIENT_CATEGORIES, rows)
    age = (21 + random.gamma(3.5, 5, rows)).clip(21, 70).round()
    dependants = random.poisson(np.where(kinds["marital_status"] == "Single", 0.4, 2))
    years_at_address = np.floor(age * random.beta(1.2, 3.5, rows))
    years_in_job = np.floor((age - 18) * random.beta(1.4, 3, rows))
    income = random.lognormal(8.8 + 0.5 * standing + 0.008 * (age - 38), 0.45)
    income *= np.where(kinds["region"] == "Capital", 1.15, 1)
    spent = expit(random.normal(0.1 + 0.15 * dependants, 0.55))
    savings = income * (1 - spent) * random.lognormal(1.5, 0.9, rows)

    # The lender ranks clients by spare income and standing, and by judgement not on file.
    merit = np.log(income * (1 - spent)) + standing + 0.12 * np.log(savings)
    merit += 0.02 * years_in_job.clip(0, 15) + random.normal(0, 0.25, rows)
    cuts = np.quantile(merit, np.cumsum(list(BUCKET_SHARES.values()))[:-1])
    bucket = np.searchsorted(cuts, merit)

    log_odds = -0.7 + 3 * (spent - 0.6) - 0.9 * standing - 0.3 * np.log(savings / income)
    log_odds += 0.5 * (age < 27) - 0.04 * years_at_address.clip(0, 15)
    log_odds += 0.8 * ((kinds["housing"] == "Renting") & (dependants >= 3))
    bad = random.random(rows) < expit(log_odds)

    clients = pd.DataFrame(
        {
            "client_id": [f"C{number:06}" for number in range(1, rows + 1)],
            "age": age.astype(int),
            "dependants": dependants,
            **kinds,
            "years_at_address": pd.Series(years_at_address).astype("Int64"),
            "years_in_job": years_in_job.astype(int),
            "monthly_income": income.round(-1).astype(int),
            "monthly_expenses": (income * spent).round(-1).astype(int),
            "savings": pd.array(savings.round(-2), dtype="Int64"),
            "credit_limit": np.array(list(BUCKET_SHARES))[bucket],
            "repayment": np.where(bad, "bad", "good"),
        }
    )
    for name, share in (("years_at_address", 0.03), ("savings", 0.04)):
        clients[name] = clients[name].mask(random.random(rows) < share)
    return clients
