"""A synthetic extract from a bank's loan system, most of whose columns say nothing new."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from .drawing import Levels, draw_categories

ACCOUNT_CATEGORIES: Mapping[str, Levels] = {
    "product": {"Micro": (38, 0.3), "Salary": (30, -0.5), "Working": (22, 0.2), "Home": (10, -0.3)},
    "sector": {
        "Trade": (36, 0.1),
        "Services": (27, 0),
        "Farming": (21, 0.3),
        "Industry": (16, -0.1),
    },
    "branch": {f"B{number:02}": (1, 0) for number in range(1, 13)},
    "payment_method": {"Debit": (55, -0.3), "Cash": (30, 0.3), "Transfer": (15, 0)},
}
# Fields that the system exports whether or not the bank uses them.
CONSTANTS = {
    "bank_code": "017",
    "currency": "IDR",
    "country": "ID",
    "rate_type": "F",
    **dict.fromkeys(
        ("syndicated", "offshore", "related_party", "subsidised", "securitised", "revolving"), "N"
    ),
    **{f"fee_{number:02}": "0" for number in range(1, 11)},
    **{f"spare_{number:02}": "0" for number in range(1, 21)},
}
GRADE_CUTS = (1.0, 2.3, 2.9, 3.5)  # on the log-odds scale of the borrower's strain


def bank_extract(rows: int = 3_000, seed: int = 0) -> pd.DataFrame:
    """66 columns: an ID, 13 distinct facts, 11 near copies of them, 40 constants and a grade."""
    random = np.random.default_rng(seed)
    kinds, strain = draw_categories(random, ACCOUNT_CATEGORIES, rows)
    income = random.lognormal(2.2, 0.6, rows)
    term = random.choice([12, 24, 36, 48, 60], rows, p=[0.2, 0.3, 0.25, 0.15, 0.1])
    limit = (income * term * random.lognormal(-1.5, 0.6, rows)).clip(2).round()
    facts = {
        "loan_amount": limit,
        "term_months": term,
        "months_on_book": np.ceil(term * random.beta(1.5, 2, rows)),
        "interest_rate": random.normal(13, 2.5, rows).clip(5).round(1),
        "monthly_income": income.round(1),
        "collateral_value": (limit * random.lognormal(0.2, 0.7, rows)).round(),
        "deposit_balance": random.lognormal(1.5, 1.2, rows).round(1),
        "years_as_customer": random.gamma(2, 3, rows).round(),
        "other_loans": random.poisson(1.1, rows),
    }

    strain += 1.1 * np.log(limit / term / income / 0.22) + 0.15 * (facts["interest_rate"] - 13)
    strain -= 0.5 * np.log1p(facts["deposit_balance"]) + 0.07 * facts["years_as_customer"]
    strain += 0.4 * facts["other_loans"] + 0.6 * (facts["collateral_value"] < limit)
    grade = 1 + np.searchsorted(GRADE_CUTS, strain + random.logistic(size=rows))

    # Each is a multiple of one fact, give or take a few per cent.
    echoes = {
        "approved_amount": ("loan_amount", 1.05),
        "disbursed_amount": ("loan_amount", 0.97),
        "insured_amount": ("loan_amount", 0.8),
        "term_days": ("term_months", 30.4),
        "days_on_book": ("months_on_book", 30.4),
        "effective_rate": ("interest_rate", 1.08),
        "annual_income": ("monthly_income", 12),
        "net_income": ("monthly_income", 0.85),
        "appraised_value": ("collateral_value", 1.1),
        "forced_sale_value": ("collateral_value", 0.7),
        "average_deposit": ("deposit_balance", 1),
    }
    copies = {
        name: (facts[fact] * factor * random.lognormal(0, 0.03, rows)).round(1)
        for name, (fact, factor) in echoes.items()
    }
    extract = pd.DataFrame(
        {
            "account_id": [f"A{number:06}" for number in range(1, rows + 1)],
            **kinds,
            **facts,
            **copies,
            **CONSTANTS,
            "quality_grade": grade,
        }
    )
    return extract.convert_dtypes()  # whole numbers are written without a decimal point
