"""When two spellings mean the same thing, and the order in which labels are listed."""

import re
import unicodedata

# Missing in any column.
NO_VALUE = frozenset({"", "?", "n/a", "#n/a", "null", "\\n"})
# Missing among numbers and dates only: collateral "None" and region "NA" are real categories.
NO_NUMBER = NO_VALUE | {
    *("na", "n.a.", "nan", "nat", "none", "nil", "missing", "unknown", "<na>"),
    *(".", "..", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "inf", "-inf", "infinity", "-infinity"),
    *("0000-00-00", "0000-00-00 00:00:00", "00/00/0000", "00.00.0000"),
    *("#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"),
}
YES_WORDS, NO_WORDS = ("y", "yes", "t", "true"), ("n", "no", "f", "false")
_INVISIBLE = dict.fromkeys(map(ord, "\0\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"))


def tidy(text: str) -> str:
    """The text without padding and with single spaces inside; "1.0" becomes "1"."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", text)


def fold(text: str) -> str:
    """A key that is equal for spellings that differ only in case, padding or a last full stop."""
    key = unicodedata.normalize("NFKC", tidy(text)).casefold()
    return key[:-1] if key.endswith(".") and key[-2:-1].isalpha() else key


def number_label(number: float) -> str:
    """The number as a person would write it: 1.0 is "1"."""
    return repr(float(number) + 0.0).removesuffix(".0")


def natural_key(label: str) -> tuple[float, list[str]]:
    """Sorts numbers by value, and "2 years" before "10 years"."""
    is_number = re.fullmatch(r"-?\d+(\.\d+)?", label)
    parts = re.split(r"(\d+)", label.casefold())
    padded = [part.zfill(20) if part.isdigit() else part for part in parts]
    return (float(label) if is_number else float("inf"), padded)
