"""The words in a column's name or in a value, however they were run together."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+")
_PROTECTED = {
    "sex or gender": "sex|gender|male|female",
    "race or ethnicity": "race|racial|ethnic|ethnicity",
    "religion": "religion|religious",
}


def words(text: str) -> list[str]:
    """“lastPymnt_DATE2” gives last, pymnt, date and 2."""
    return [word.casefold() for word in _WORD.findall(text)]


def mentions(text: str, pattern: str) -> bool:
    """Whether some run of whole words, joined by single spaces, matches the pattern."""
    return re.search(rf"\b(?:{pattern})\b", " ".join(words(text))) is not None


def reads_as(text: str, pattern: str) -> bool:
    """Whether all the words together match the pattern."""
    return re.fullmatch(pattern, " ".join(words(text))) is not None


def protected_trait(name: str) -> str | None:
    """The protected characteristic that a column is named for, if any."""
    return next((trait for trait, pattern in _PROTECTED.items() if mentions(name, pattern)), None)


def is_geography(name: str) -> bool:
    places = "zip|zipcode|post ?code|postal|state|province|region|county|city|district|country"
    return mentions(name, places)


def is_age(name: str) -> bool:
    return mentions(name, "age|yob|dob|birth|birthday|birthdate|born")
