"""The tables that come with Risklift. sample_data/README.md describes and credits them."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from .reading.read import read_path
from .table import Table
from .target import Target
from .time.timing import Timing

FOLDER = Path(__file__).parents[2] / "sample_data"


@dataclass(frozen=True)
class Sample:
    name: str
    title: str
    description: str
    file: str
    target: Target
    treatment: Target | None = None
    randomised: bool = False
    bucket: Target | None = None  # for the first of two stages; its classes are in order
    timing: Timing | None = None

    def read(self) -> Table:
        return read_path(FOLDER / self.file)


def _two_values(column: str, event: str, non_event: str) -> Target:
    return Target(column=column, events=(event,), non_events=(non_event,))


SAMPLES = (
    Sample(
        name="german-credit",
        title="German credit",
        description="1,000 real loans from a German bank, each judged a good or a bad risk.",
        file="german_credit.csv",
        target=_two_values("creditability", "bad", "good"),
    ),
    Sample(
        name="ibm-attrition",
        title="IBM attrition",
        description="1,470 fictional employees made up by IBM: who left, and who worked overtime.",
        file="ibm_attrition.csv",
        target=_two_values("Attrition", "Yes", "No"),
        treatment=_two_values("OverTime", "No", "Yes"),
    ),
    Sample(
        name="loan-book",
        title="Loan book (synthetic)",
        description="5,000 made-up consumer loans, of which about 13% went over 90 days late.",
        file="synthetic_loan_book.csv",
        target=_two_values("over_90_days_late", "Yes", "No"),
    ),
    Sample(
        name="retention-programme",
        title="Retention programme (synthetic)",
        description=(
            "6,000 made-up employees, a random half of them coached. "
            "Coaching keeps some and drives others away."
        ),
        file="synthetic_retention_programme.csv",
        target=_two_values("outcome", "Left", "Stayed"),
        treatment=_two_values("coaching", "Yes", "No"),
        randomised=True,
    ),
    Sample(
        name="credit-buckets",
        title="Credit buckets (synthetic)",
        description=(
            "5,000 made-up clients with no credit history: "
            "which of eight credit limits each was given, and who repaid."
        ),
        file="synthetic_credit_buckets.csv",
        target=_two_values("repayment", "bad", "good"),
        bucket=Target(
            column="credit_limit",
            classes=(
                *("under 5K", "5-10K", "10-20K", "20-30K"),
                *("30-50K", "50-70K", "70-100K", "over 100K"),
            ),
        ),
    ),
    Sample(
        name="bank-extract",
        title="Bank extract (synthetic)",
        description=(
            "3,000 made-up loans graded 1 to 5, in 66 columns, "
            "most of them constant or near copies of others."
        ),
        file="synthetic_bank_extract.csv",
        target=Target(column="quality_grade", events=("3", "4", "5"), non_events=("1", "2")),
    ),
    Sample(
        name="firms",
        title="Firms (synthetic)",
        description="2,500 made-up small firms: twelve financial ratios, and which went bankrupt.",
        file="synthetic_firms.csv",
        target=_two_values("bankrupt", "Yes", "No"),
    ),
    Sample(
        name="personnel-export",
        title="Personnel export (synthetic)",
        description=(
            "5,000 made-up staff with hire and exit dates, as an HR system exports them: "
            "who will resign in the next 12 months?"
        ),
        file="synthetic_personnel_export.csv",
        target=Target(
            column="exit_reason", events=("Resigned",), non_events=("Dismissed", "Retired")
        ),
        timing=Timing(start="hire_date", end="exit_date", as_of=date(2026, 6, 30)),
    ),
    Sample(
        name="dated-loans",
        title="Dated loans (synthetic)",
        description=(
            "6,000 made-up loans with start and end dates, in a growing book "
            "in which many are repaid early."
        ),
        file="synthetic_dated_loans.csv",
        target=Target(
            column="status",
            events=("Defaulted",),
            non_events=("Matured", "Repaid early", "Running"),
        ),
        timing=Timing(
            start="start_date", end="end_date", open=("Running",), as_of=date(2026, 6, 30)
        ),
    ),
)


def sample_named(name: str) -> Sample:
    return next(sample for sample in SAMPLES if sample.name == name)
