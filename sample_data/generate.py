"""`python -m risklift.sample_data.generate` writes the synthetic samples beside this file.

The seed draws the people. The rules that give their outcomes are the same for every seed.
"""

from pathlib import Path

import pandas as pd

from .bank import bank_extract
from .buckets import credit_buckets
from .dated_loans import dated_loans
from .firms import small_firms
from .loans import loan_book
from .personnel import personnel_export
from .retention import retention_programme


def as_csv(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False, lineterminator="\n").encode()


GENERATORS = {
    "synthetic_loan_book.csv": loan_book,
    "synthetic_retention_programme.csv": retention_programme,
    "synthetic_credit_buckets.csv": credit_buckets,
    "synthetic_bank_extract.csv": bank_extract,
    "synthetic_firms.csv": small_firms,
    "synthetic_personnel_export.csv": personnel_export,
    "synthetic_dated_loans.csv": dated_loans,
}

if __name__ == "__main__":
    for file, generate in GENERATORS.items():
        Path(__file__).with_name(file).write_bytes(as_csv(generate()))
