"""The synthetic samples. `python sample_data/generate.py` writes them beside this file.

The seed draws the people. The rules that give their outcomes are the same for every seed.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

Array = NDArray[Any]
# A category's values, each with its relative frequency and what it adds to the log-odds.
Levels = Mapping[str, tuple[float, float]]

PROVINCES = """Ho Chi Minh City, Ha Noi, Hai Phong, Da Nang, Can Tho, Binh Duong, Dong Nai,
    Thanh Hoa, Nghe An, An Giang, Hai Duong, Dak Lak, Thai Binh, Bac Giang, Nam Dinh, Tien Giang,
    Kien Giang, Long An, Dong Thap, Gia Lai, Quang Nam, Binh Dinh, Phu Tho, Bac Ninh, Quang Ninh,
    Thai Nguyen, Lam Dong, Ha Tinh, Ben Tre, Son La, Hung Yen, Khanh Hoa, Binh Thuan, Quang Ngai,
    Ca Mau, Soc Trang, Tay Ninh, Vinh Phuc, Ba Ria-Vung Tau, Thua Thien Hue, Vinh Long, Binh Phuoc,
    Tra Vinh, Ninh Binh, Bac Lieu, Quang Binh, Ha Giang, Phu Yen, Ha Nam, Hoa Binh, Yen Bai,
    Tuyen Quang, Lang Son, Lao Cai, Hau Giang, Dak Nong, Quang Tri, Dien Bien, Ninh Thuan, Kon Tum,
    Cao Bang, Lai Chau, Bac Kan"""

LOAN_CATEGORIES: Mapping[str, Levels] = {
    "gender": {"Female": (47, 0), "Male": (53, 0)},
    "marital_status": {"Married": (61, 0), "Single": (31, 0.15), "Divorced": (8, 0.3)},
    "education": {
        "Primary": (9, 0.3),
        "Secondary": (40, 0.1),
        "College": (22, 0),
        "Degree": (29, -0.3),
    },
    "occupation": {
        "Office": (24, -0.2),
        "Factory": (22, 0.1),
        "Trader": (17, 0.3),
        "Farmer": (13, 0.2),
        "Civil servant": (10, -0.6),
        "Driver": (8, 0.4),
        "Teacher": (6, -0.5),
    },
    "employment": {
        "Permanent": (48, -0.3),
        "Fixed term": (22, 0.1),
        "Own business": (22, 0.2),
        "Casual": (8, 0.7),
    },
    "housing": {"Owner": (46, -0.25), "Family": (33, 0), "Renting": (21, 0.35)},
    "area": {"Urban": (56, 0), "Rural": (44, 0)},
    "purpose": {
        "Motorbike": (25, 0),
        "Appliance": (21, -0.1),
        "Home repair": (17, -0.2),
        "Business": (16, 0.2),
        "Medical": (8, 0.4),
        "Education": (7, -0.3),
        "Refinance": (6, 0.7),
    },
    "collateral": {
        "None": (55, 0.3),
        "Vehicle": (25, 0),
        "Property": (15, -0.6),
        "Deposit": (5, -1.2),
    },
    "channel": {
        "Branch": (41, -0.2),
        "Dealer": (27, 0.1),
        "App": (22, 0.1),
        "Telesales": (10, 0.5),
    },
    "customer": {"New": (58, 0.2), "Returning": (42, -0.3)},
    "credit_history": {
        "Clean": (56, -0.6),
        "No record": (27, 0.3),
        "Late once": (12, 1.0),
        "Often late": (5, 2.0),
    },
    "income_verified": {"Yes": (62, -0.2), "No": (38, 0.2)},
    "insured": {"Yes": (35, 0), "No": (65, 0)},
}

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


def loan_book(rows: int = 5_000, seed: int = 0) -> pd.DataFrame:
    """Consumer loans in 22 columns, 15 of them categories; about 13% go over 90 days late."""
    random = np.random.default_rng(seed)
    provinces = {
        name.strip(): (1 / (rank + 3), 0.4 * np.sin(2.4 * rank))
        for rank, name in enumerate(PROVINCES.split(","))
    }
    kinds, log_odds = _draw(random, {"province": provinces, **LOAN_CATEGORIES}, rows)
    age = (20 + random.gamma(3.5, 4.8, rows)).clip(20, 70).round()
    income = random.lognormal(2.3, 0.45, rows) * (1 + (age - 20) / 100)
    income *= np.where(kinds["education"] == "Degree", 1.35, 1)
    income *= np.where(kinds["area"] == "Urban", 1.15, 0.85)
    term = random.choice([6, 12, 18, 24, 36, 48], rows, p=[0.08, 0.27, 0.17, 0.25, 0.16, 0.07])
    amount = (income * term * random.lognormal(-1.6, 0.5, rows)).clip(3).round()
    years_in_job = np.floor((age - 18) * random.beta(1.2, 3.5, rows))
    burden = amount / term / income
    unverified = kinds["income_verified"] == "No"
    income_withheld = unverified & (random.random(rows) < 0.15)

    log_odds += -2.8 + 1.1 * np.log(burden / 0.2) - 0.07 * years_in_job.clip(0, 10)
    log_odds += 0.7 * (age < 25) + 0.6 * income_withheld
    # Combinations that a linear model cannot see.
    log_odds += 1.5 * ((burden > 0.3) & (kinds["collateral"] == "None"))
    log_odds += 1.3 * (unverified & (kinds["channel"] == "App") & (kinds["customer"] == "New"))
    log_odds += 1.2 * ((kinds["occupation"] == "Farmer") & (term <= 12))
    late = random.random(rows) < expit(log_odds)

    book = pd.DataFrame(
        {
            "loan_id": [f"L{number:06}" for number in range(1, rows + 1)],
            "age": age.astype(int),
            **kinds,
            "years_in_job": pd.array(years_in_job, dtype="Int64"),
            "monthly_income_m_vnd": np.where(income_withheld, np.nan, income.round(1)),
            "loan_amount_m_vnd": amount.astype(int),
            "term_months": term,
            "over_90_days_late": np.where(late, "Yes", "No"),
        }
    )
    for name, share in (("education", 0.03), ("years_in_job", 0.04)):
        book[name] = book[name].mask(random.random(rows) < share)
    return book


def retention_programme(rows: int = 6_000, seed: int = 0) -> pd.DataFrame:
    """Staff, of whom a random half were offered coaching, and whether they stayed a year."""
    return retention_with_truth(rows, seed)[0]


def retention_with_truth(rows: int = 6_000, seed: int = 0) -> tuple[pd.DataFrame, Array]:
    """The same table, and what coaching truly adds to each person's chance of staying."""
    random = np.random.default_rng(seed)
    kinds, leaving = _draw(random, STAFF_CATEGORIES, rows)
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


def as_csv(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False, lineterminator="\n").encode()


def _draw(
    random: np.random.Generator, categories: Mapping[str, Levels], rows: int
) -> tuple[dict[str, Array], Array]:
    """A column for each category, and the sum of their effects on each row."""
    columns, log_odds = {}, np.zeros(rows)
    for name, levels in categories.items():
        weights, effects = np.array(list(levels.values())).T
        drawn = random.choice(len(levels), rows, p=weights / weights.sum())
        columns[name] = np.array(list(levels))[drawn]
        log_odds += effects[drawn]
    return columns, log_odds


GENERATORS = {
    "synthetic_loan_book.csv": loan_book,
    "synthetic_retention_programme.csv": retention_programme,
}

if __name__ == "__main__":
    for file, generate in GENERATORS.items():
        Path(__file__).with_name(file).write_bytes(as_csv(generate()))
