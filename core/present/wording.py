"""The same decisions in a lender's words, an employer's, or plain ones."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..data.names import mentions


@dataclass(frozen=True)
class Words:
    passed: str
    flagged: str
    pass_all: str
    loss: str
    gain: str
    caveat: str


LOANS = Words(
    passed="accepted",
    flagged="refused",
    pass_all="accepting everyone",
    loss="Loss on a bad loan",
    gain="Gain on a good loan",
    caveat=(
        "A loan book holds only approved loans. These figures say how to tighten that policy, and "
        "nothing about the applicants who were turned away."
    ),
)
STAFF = Words(
    passed="left alone",
    flagged="flagged for attention",
    pass_all="leaving everyone alone",
    loss="Cost of missing a leaver",
    gain="Saving on a stayer left alone",
    caveat=(
        "This assumes that acting on a flag works. Uplift can tell whether it does, and for whom."
    ),
)
PLAIN = Words(
    passed="passed",
    flagged="flagged",
    pass_all="passing everyone",
    loss="Cost of a missed event",
    gain="Gain from a good case",
    caveat=f"If these are loans: {LOANS.caveat[0].lower()}{LOANS.caveat[1:]}",
)
_LOANS = (
    "loans?|credit\\w*|debt\\w*|default\\w*|mortgage|delinq\\w*|repay\\w*|bankrupt\\w*|collateral"
)
_STAFF = (
    "attrition|left|turnover|stayed|employees?|staff|over ?time"
    "|coach\\w*|promot\\w*|department|satisfaction"
)


def words_for(columns: Iterable[str]) -> Words:
    names = list(columns)
    loans, staff = (sum(mentions(name, pattern) for name in names) for pattern in (_LOANS, _STAFF))
    return LOANS if loans > staff else STAFF if staff > loans else PLAIN
