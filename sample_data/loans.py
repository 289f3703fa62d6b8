"""The synthetic loan book."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import expit

from .drawing import Levels, draw_categories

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


def loan_book(rows: int = 5_000, seed: int = 0) -> pd.DataFrame:
    """Consumer loans in 22 columns, 15 of them categories; about 13% go over 90 days late."""
    random = np.random.default_rng(seed)
    provinces = {
        name.strip(): (1 / (rank + 3), 0.4 * np.sin(2.4 * rank))
        for rank, name in enumerate(PROVINCES.split(","))
    }
    kinds, log_odds = draw_categories(random, {"province": provinces, **LOAN_CATEGORIES}, rows)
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
            "years_in_job": pd.Series(years_in_job).astype("Int64"),
            "monthly_income_m_vnd": np.where(income_withheld, np.nan, income.round(1)),
            "loan_amount_m_vnd": amount.astype(int),
            "term_months": term,
            "over_90_days_late": np.where(late, "Yes", "No"),
        }
    )
    for name, share in (("education", 0.03), ("years_in_job", 0.04)):
        book[name] = book[name].mask(random.random(rows) < share)
    return book
