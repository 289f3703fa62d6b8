"""Single values as people read them."""

from typing import Any

import pandas as pd

from .reading.spelling import number_label

BLANK, OTHER = "(blank)", "(other)"


def short_number(number: float) -> str:
    """A number for a label: four significant digits, but every digit before the point."""
    if abs(number) >= 10_000:
        return f"{number:,.0f}"
    return number_label(float(f"{number:.4g}"))


def cell_text(value: Any) -> str:
    """One value of a table, for a label."""
    if pd.isna(value):
        return "blank"
    if isinstance(value, pd.Timestamp):
        return f"{value:%Y-%m-%d}"
    return value if isinstance(value, str) else short_number(value)


def chance_text(probability: float) -> str:
    """A probability that is never rounded to a certainty."""
    if probability > 0.999:
        return "over 99.9%"
    return "under 0.1%" if probability < 0.001 else f"{probability:.1%}"
