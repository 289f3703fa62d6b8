"""What a column's name says about when its value is known."""

from ..names import mentions

_PAYMENT = r"(?:re)?payments?|pa?yme?nts?|pmts?|paid"
_PRINCIPAL = r"principal|pri?nc\w*|capital"
_ENDING = (
    r"exit|termination|leaving|resignation|separation|departure|dismissal|attrition|churn"
    r"|default|closure|closing|payoff"
)
_AFTER_THE_OUTCOME = {
    "collecting a debt that has gone wrong": (
        r"recover\w+|writ\w+ off|writeoff|charged? off|chargeoff|repossess\w+|foreclos\w+"
        r"|provision\w*|impairment|workout|days (?:past due|overdue|late|in arrears)|^dpd"
    ),
    "relief for a borrower in trouble": (
        rf"settlement|hardship|deferral|forbearance|restructur\w+|(?:{_PAYMENT}) (?:plan|holiday)"
    ),
    "repayments on the loan itself": (
        rf"(?:total|last|latest|next|final|amount) (?:re)?(?:{_PAYMENT})|(?:{_PAYMENT}) to date"
        rf"|(?:rec|received|repaid|collected) (?:{_PRINCIPAL}|int|interest|late fees?)"
        rf"|(?:{_PRINCIPAL}|interest|fees?) (?:received|(?:re)?paid|collected|outstanding)"
        rf"|(?:out|outstanding|remaining) (?:{_PRINCIPAL})|accrued interest"
    ),
    "a credit check made later": (
        r"(?:last|latest|updated|refreshed) (?:fico|(?:credit|bureau) (?:score|pull|check))"
    ),
    "how the loan or the job ended": (
        rf"(?:{_ENDING}) (?:date|reason|type|interview|survey)|(?:date|reason) (?:of |for )?"
        rf"(?:{_ENDING}|left)|severance|notice (?:given|date)|last (?:working )?day|rehire\w*"
    ),
}
# Words that place a column in the person's record from before the decision.
_HISTORY = r"prev|previous|prior|past(?! due)|ever|since|within|history|historical|before"
_SET_BY_THE_LENDER = (
    r"(?:int|interest|loan) rate|apr|(?<!job )(?<!pay )(?<!salary )(?:sub ?)?grade"
    r"|risk (?:band|tier)"
    r"|install?ment(?: amount| amt)?$|monthly (?:re)?payment|(?:funded|approved) (?:amount|amn?t)"
)


def recorded_afterwards(name: str) -> str | None:
    """The later event that the name points to, if any."""
    if mentions(name, _HISTORY):
        return None
    topics = _AFTER_THE_OUTCOME.items()
    return next((topic for topic, pattern in topics if mentions(name, pattern)), None)


def set_by_lender(name: str) -> bool:
    return mentions(name, _SET_BY_THE_LENDER)
