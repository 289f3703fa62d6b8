"""When two spellings mean the same thing, and the order in which labels are listed."""

import re
import unicodedata


def tidy(text: str) -> str:
    """The text without padding, and with single spaces inside."""
    return " ".join(text.split())


def fold(text: str) -> str:
    """A key that is equal for spellings that differ only in letter case or padding."""
    return unicodedata.normalize("NFC", tidy(text)).casefold()


def number_label(number: float) -> str:
    """The number as a person would write it: 1.0 is "1"."""
    return repr(float(number) + 0.0).removesuffix(".0")


def natural_key(label: str) -> tuple[float, list[str]]:
    """Sorts numbers by value, and "2 years" before "10 years"."""
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", label)
    parts = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(label))]
    return (float(label) if is_number else float("inf"), parts)
