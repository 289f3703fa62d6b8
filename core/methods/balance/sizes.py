"""Class sizes as people write and read them."""

import re
from collections.abc import Iterable

import numpy as np

from ...base.arrays import Integers
from ...base.errors import UserError

MOST_ROWS_ADDED = 2_000_000


def parse_sizes(text: str, counts: Integers, order: str = "one for each class") -> Integers:
    """One chosen size for each of the classes that now have these counts."""
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != len(counts) or not all(re.fullmatch("[1-9][0-9]{0,11}", p) for p in parts):
        raise UserError(
            f"The class sizes “{text}” do not fit; give {len(counts)} whole numbers above zero, "
            f"{order}, with commas between them."
        )
    sizes = np.array([int(part) for part in parts])
    if sizes.sum() > counts.sum() + MOST_ROWS_ADDED:
        raise UserError(
            f"The class sizes “{text}” would add over {MOST_ROWS_ADDED:,} rows; make them smaller."
        )
    return sizes


def counts_text(counts: Iterable[int]) -> str:
    return " / ".join(f"{count:,}" for count in counts)
