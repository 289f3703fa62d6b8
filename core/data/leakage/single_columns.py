"""Single columns that give the answer away."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Integers
from ..preparation import as_numbers
from ..table import Table
from ..target import MIN_CLASS_ROWS, MIN_ROWS, Target, class_of_rows

MIN_TELLING_ROWS = 20
PURITY = 0.98
SEPARATING_AUC = 0.98
_BY_CHANCE = 1e-6
_SAMPLED_PER_CLASS = 2_000
_MAX_BINS = 50


def find_leaks(table: Table, target: Target, columns: Iterable[str]) -> dict[str, str]:
    """The columns that give the target away, each with the evidence as a clause."""
    classes = class_of_rows(table, target)
    return leaks_of_classes(table, classes, target.column, target.names, columns)


def leaks_of_classes(
    table: Table, classes: Integers, source: str, names: Sequence[str], columns: Iterable[str]
) -> dict[str, str]:
    """For classes with these names, which were read from the column `source`; -1 is left out."""
    sizes = np.bincount(classes[classes >= 0], minlength=len(names))
    if sizes.sum() < MIN_ROWS or sizes.min() < MIN_CLASS_ROWS:
        return {}
    rows = np.flatnonzero(classes >= 0)
    classes = classes[rows]
    sample = sample_per_class(classes, _SAMPLED_PER_CLASS)
    found = {}
    for name in columns:
        values = as_codes_or_numbers(table.frame[name])[rows]
        values[np.isnan(values)] = np.inf  # a blank is a value like any other here
        ordered = table.columns[name].kind != "category"
        if evidence := _evidence(values, ordered, classes, sizes, sample, source, names):
            found[name] = evidence
    return found


def as_codes_or_numbers(column: pd.Series[Any]) -> Floats:
    """Numbers as they are, dates as days, categories as their codes; blanks as NaN."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = column.cat.codes.to_numpy()
        return np.where(codes < 0, np.nan, codes)
    return as_numbers(column)


def sample_per_class(classes: Integers, most: int) -> Integers:
    """Up to `most` rows of each class, shuffled within it. AUC does not depend on class shares."""
    random = np.random.default_rng(0)
    members = (np.flatnonzero(classes == number) for number in range(classes.max() + 1))
    return np.concatenate([random.permutation(rows)[:most] for rows in members])


def _evidence(
    values: Floats,
    ordered: bool,
    classes: Integers,
    sizes: Integers,
    sample: Integers,
    source: str,
    names: Sequence[str],
) -> str | None:
    levels, codes = np.unique(values[sample], return_inverse=True)
    counts = _cross_count(codes, classes[sample], len(levels), len(sizes))
    if _is_recoding(counts):
        return f"it is “{source}” in another form"
    for number in np.argsort(sizes):
        usual = levels[(counts.sum(axis=1) - counts[:, number]).argmax()]
        unusual = values != usual
        total, hits = np.count_nonzero(unusual), np.count_nonzero(unusual & (classes == number))
        if _is_telling(int(total), int(hits), int(sizes[number]), len(values)):
            return (
                f"of the {total:,} rows where it departs from the other rows' usual value, "
                f"{hits / total:.0%} are “{names[number]}”"
            )
    bins = _binned(codes, counts) if ordered and len(levels) > _MAX_BINS else codes
    if (auc := _held_out_auc(bins, classes[sample], len(sizes))) >= SEPARATING_AUC:
        return f"on its own it separates the classes almost perfectly (AUC {auc:.2f})"
    return None


def _cross_count(codes: Integers, classes: Integers, levels: int, class_count: int) -> Integers:
    cells = np.bincount(codes * class_count + classes, minlength=levels * class_count)
    return cells.reshape(levels, class_count)


def _is_recoding(counts: Integers) -> bool:
    """Knowing the class removes nearly every error in guessing the column's value."""
    errors_without = counts.sum() - counts.sum(axis=1).max()
    errors_with = counts.sum() - counts.max(axis=0).sum()
    return bool(errors_without > 0 and errors_with <= (1 - PURITY) * errors_without)


def _is_telling(total: int, hits: int, class_size: int, rows: int) -> bool:
    """Whether `hits` of `total` rows in one class is too pure to be an honest predictor."""
    share = class_size / rows
    if total < MIN_TELLING_ROWS or share**total > _BY_CHANCE:
        return False
    if share <= 0.5:
        return hits >= PURITY * total
    # Pockets of safe cases are natural, so the larger class asks for more: most of its rows,
    # and strays that are rare even beside the other classes' small share.
    return hits >= class_size / 2 and total - hits <= 2 * (1 - PURITY) * (1 - share) * total


def _binned(codes: Integers, counts: Integers) -> Integers:
    """Bins that hold equal weight when every class weighs the same, so a rare class has its own."""
    weights = (counts / counts.sum(axis=0)).mean(axis=1)
    bins: Integers = ((weights.cumsum() - weights / 2) * _MAX_BINS).astype(int)[codes]
    return bins


def _held_out_auc(bins: Integers, classes: Integers, class_count: int) -> float:
    """Rank the bins on half of the rows, score the other half; the mean over halves and classes."""
    halves = [
        _cross_count(bins[start::2], classes[start::2], int(bins.max()) + 1, class_count)
        for start in (0, 1)
    ]
    scores = []
    for learn, test in (halves, halves[::-1]):
        rates = (learn + learn.sum(axis=0) / learn.sum()) / (learn.sum(axis=1, keepdims=True) + 1)
        for number in range(class_count):
            _, rank = np.unique(rates[:, number], return_inverse=True)
            inside = np.bincount(rank, test[:, number])
            outside = np.bincount(rank, test.sum(axis=1)) - inside
            beaten = outside.cumsum() - outside / 2
            scores.append(inside @ beaten / (inside.sum() * outside.sum()))
    return float(np.mean(scores))
