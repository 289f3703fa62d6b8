"""Ordered buckets, from a column of labels or by cutting a number."""

import re

import numpy as np

from ..base.errors import UserError
from .table import Table
from .target import MAX_CLASSES, Target
from .thresholded import band_names

BUCKETS = 6
_SIZES = {"": 1, "k": 1e3, "m": 1e6}


def bucket_columns(table: Table) -> list[str]:
    return [
        name
        for name, column in table.columns.items()
        if column.distinct >= 3
        and (
            column.kind == "number"
            or (column.kind == "category" and column.distinct <= MAX_CLASSES)
        )
    ]


def suggest_buckets(table: Table, column: str) -> Target:
    """Labels in the order of the amounts that they name, or round cuts at a number's quantiles."""
    found = table.columns[column]
    if found.kind != "number" or found.distinct <= 10:
        levels = list(table.labels(column).cat.categories)
        return Target(column=column, classes=tuple(sorted(levels, key=_amount)))
    values = table.frame[column].dropna().to_numpy()
    quantiles = np.quantile(values, np.arange(1, BUCKETS) / BUCKETS)
    for digits in (2, 4, 12):
        cuts = {float(f"{cut:.{digits}g}") for cut in quantiles}
        if len(cuts) == len(set(quantiles)):
            break
    return _cut_at(column, {cut for cut in cuts if values.min() < cut <= values.max()})


def parse_cuts(column: str, typed: str) -> Target:
    """Semicolons part the cuts. Without any, spaces do, or else commas."""
    typed = typed.strip(" ;,")
    parts = re.split(";" if ";" in typed else r",?\s+" if " " in typed else ",", typed)
    cuts = {part.strip(): _cut(part.strip().lower()) for part in parts}
    if unread := [part for part, cut in cuts.items() if cut is None]:
        raise UserError(
            f"The bucket cut “{unread[0]}” cannot be read; write plain numbers with semicolons "
            "between them, such as 5000; 10000; 20000."
        )
    return _cut_at(column, {cut for cut in cuts.values() if cut is not None})


def _cut(typed: str) -> float | None:
    """10,000 and 10 000 and 10k are ten thousand, and 2,5 is two and a half."""
    size = typed[-1] if typed.endswith(("k", "m")) else ""
    digits = typed.removesuffix(size).strip()
    if re.fullmatch(r"-?[1-9]\d{0,2}([,'\s]\d{3})+(\.\d+)?", digits):
        digits = re.sub(r"[,'\s]", "", digits)
    # A leading zero is a sign that a number was parted at its thousands.
    if not re.fullmatch(r"-?(0|[1-9]\d*)([.,]\d+)?", digits):
        return None
    return float(digits.replace(",", ".")) * _SIZES[size]


def _cut_at(column: str, cuts: set[float]) -> Target:
    if not 2 <= len(cuts) < MAX_CLASSES:
        raise UserError(
            f"“{column}” needs from 2 to {MAX_CLASSES - 1} different cuts to make buckets; change "
            "the cuts or the column."
        )
    ordered = tuple(sorted(cuts))
    return Target(column=column, cuts=ordered, classes=band_names(ordered))


def _amount(label: str) -> tuple[float, int]:
    """The last amount in a label, so that "under 5K" < "5-10K" < "70-100K" < "over 100K"."""
    amounts = re.findall(r"((?:^-)?\d[\d,]*(?:\.\d+)?)\s*([km]?)\b", label.lower())
    if not amounts:
        return np.inf, 0
    number, size = amounts[-1]
    side = bool(re.search(r"over|more|above|[>+]", label.lower())) - bool(
        re.match(r"under|less|below|<", label.lower())
    )
    return float(number.replace(",", "")) * _SIZES[size], side
