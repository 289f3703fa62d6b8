"""A distinct, tidy name for each column."""

from collections.abc import Collection, Sequence

from ...base.errors import quoted
from ...base.reporter import note
from .spelling import fold, tidy


def name_columns(headers: Sequence[str], expected: Collection[str]) -> list[str]:
    """Blank headers become "Column 3", and repeats "Age (2)". Expected names lend their case."""
    tidied = [tidy(header) for header in headers]
    names: list[str] = []
    repeats = []
    for place, header in enumerate(tidied, start=1):
        name = stem = header or f"Column {place}"
        copy = 1
        while name in names or (name != header and name in tidied):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
        if copy > 1:
            repeats.append(name)
    if repeats:
        note(f"Repeated column names were numbered: {quoted(repeats)}.")

    unmatched = {fold(name): name for name in expected if name not in names}
    return [name if name in expected else unmatched.pop(fold(name), name) for name in names]
