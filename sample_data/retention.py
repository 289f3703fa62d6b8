"""The synthetic retention programme."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import expit

from .drawing import Array, Levels, draw_categories

STAFF_CATEGORIES: Mapping[str, Levels] = {
    "gender": {"Female": (48, 0), "Male": (52, 0)},
    "department": {
        "Sales": (24, 0.3),
        "Operations": (24, 0),
        "Support": (19, 0.35),
        "IT": (17, -0.1),
        "Finance": (10, -0.3),
        "HR": (6, -0.2),
    },
    "work_pattern": {"Office": (45, 0.1), "Hybrid": (40, -0.1), "Remote": (15, 0)},
    "overtime": {"Yes": (28, 0.6), "No": (72, 0)},
}


def retention_programme(rows: int = 6_000, seed: int = 0) -> pd.DataFrame:
    """Staff, of whom a random half were offered coaching, and whether they stayed a year."""
    return retention_with_truth(rows, seed)[0]


def retention_with_truth(rows: int = 6_000, seed: int = 0) -> tuple[pd.DataFrame, Array]:
    """The same table, and what coaching truly adds to each person's chance of staying."""
    random = np.random.default_rng(seed)
    kinds, leaving = draw_categories(random, STAFF_CATEGORIES, rows)
    age = (21 + random.gamma(3, 5.5, rows)).clip(21, 65).round()
    tenure = ((age - 20) * random.beta(1.3, 2.8, rows)).round(1)
    level = (1 + tenure / 6 + random.normal(0.3, 0.8, rows)).clip(1, 5).round()
    pay_gap = random.normal(0, 0.12, rows)
    overtime = kinds["overtime"] == "Yes"
    engagement = (random.normal(6.4, 1.8, rows) - 0.6 * overtime).clip(1, 10).round(1)
    performance = random.choice([1, 2, 3, 4, 5], rows, p=[0.04, 0.14, 0.46, 0.26, 0.1])
    commute = random.gamma(2.5, 13, rows).round()

    leaving += -1.0 - 0.35 * (engagement - 6) - 0.06 * tenure.clip(0, 12) - 2.5 * pay_gap
    leaving += 0.008 * (commute - 30) * (kinds["work_pattern"] != "Remote")
    # Coaching holds on to the disengaged and to newcomers. It drives off some of the long-serving,
    # and some of those on overtime, for whom it is one more demand.
    helps = 1.5 * expit(1.5 * (5.5 - engagement)) + 0.9 * expit(2 * (3 - tenure))
    harms = 0.9 * expit(tenure - 9) + 0.8 * overtime
    stays_alone, stays_coached = expit(-leaving), expit(-leaving + helps - harms)
    coached = random.permutation(rows) < rows // 2
    stayed = random.random(rows) < np.where(coached, stays_coached, stays_alone)

    staff = pd.DataFrame(
        {
            "employee_id": [f"E{number:06}" for number in range(1, rows + 1)],
            "age": age.astype(int),
            **kinds,
            "job_level": level.astype(int),
            "tenure_years": tenure,
            "annual_salary": (22_000 * 1.3**level * np.exp(pay_gap)).round(-2).astype(int),
            "engagement_score": np.where(random.random(rows) < 0.03, np.nan, engagement),
            "performance_rating": performance,
            "commute_minutes": commute.astype(int),
            "coaching": np.where(coached, "Yes", "No"),
            "outcome": np.where(stayed, "Stayed", "Left"),
        }
    )
    return staff, stays_coached - stays_alone
