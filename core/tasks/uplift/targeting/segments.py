"""A few groups that differ in predicted uplift, described in the table's own units."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ....base.arrays import Flags, Floats, Integers
from ....base.errors import quoted
from ....data.preparation import as_numbers
from ....data.profiles import banded
from ....data.text import cell_text
from ....evaluation.intervals import Estimate
from ....evaluation.qini import mean_of
from ....methods.uplift.nuisance import Nuisance

DEPTH = 2
LEAST_SHARE = 0.05
FEWEST_ROWS = 30
# A split must account for this share of all the variation in predicted uplift.
LEAST_GAIN = 0.02
ROWS_TO_GROW = 10_000
CUTS = 20


@dataclass(frozen=True, eq=False)
class Segment:
    rule: str
    members: Flags
    predicted: float
    effect: Estimate


@dataclass(frozen=True)
class _Split:
    gain: float
    column: str
    cut: float | None = None  # numbers below it go left, and blanks right
    levels: tuple[str, ...] = ()  # or else these categories go left


def find_segments(
    frame: pd.DataFrame, uplift: Floats, nuisance: Nuisance, groups: Integers
) -> list[Segment]:
    """The leaves of a shallow regression tree on predicted uplift, highest first."""
    growing = np.zeros(len(frame), dtype=bool)
    growing[np.random.default_rng(0).permutation(len(frame))[:ROWS_TO_GROW]] = True
    fewest = max(FEWEST_ROWS, LEAST_SHARE * growing.sum())
    least_gain = max(LEAST_GAIN * float(uplift.var()), 1e-10) * growing.sum()
    scores = nuisance.doubly_robust_scores()

    def leaves(members: Flags, rules: dict[tuple[str, int], str], depth: int) -> Iterator[Segment]:
        if depth < DEPTH:
            rows, values = frame[members & growing], uplift[members & growing]
            splits = [_best_split(rows[name], values, fewest) for name in frame]
            if (best := max(splits, key=lambda split: split.gain)).gain > least_gain:
                for way, (side, rule) in enumerate(_sides(best, frame[best.column], members)):
                    # A narrower rule on the same column takes the place of the wider one.
                    key = (best.column, 0 if best.cut is None else way)
                    yield from leaves(side, rules | {key: rule}, depth + 1)
                return
        has_both_arms = np.ptp(nuisance.treated[members]) > 0
        effect = mean_of(scores, groups, members.astype(float)) if has_both_arms else Estimate()
        rule = ", and ".join(rules.values()) or "Everyone"
        yield Segment(rule, members, float(uplift[members].mean()), effect)

    return sorted(leaves(np.ones(len(frame), dtype=bool), {}, 0), key=lambda one: -one.predicted)


def _best_split(column: pd.Series[Any], uplift: Floats, fewest: float) -> _Split:
    name, centred = str(column.name), uplift - uplift.mean()
    bands, labels = banded(column, CUTS)
    sizes, sums = (np.bincount(bands, weights, len(labels)) for weights in (None, centred))
    order = np.flatnonzero(sizes)
    is_category = isinstance(column.dtype, pd.CategoricalDtype)
    if is_category:
        order = order[np.argsort(sums[order] / sizes[order], kind="stable")]
    left, left_sum = np.cumsum(sizes[order])[:-1], np.cumsum(sums[order])[:-1]
    right = len(uplift) - left
    gains = left_sum**2 * len(uplift) / (left * right) * (np.minimum(left, right) >= fewest)
    if not gains.any():
        return _Split(0, name)
    end = int(gains.argmax()) + 1
    if is_category:
        return _Split(gains.max(), name, levels=tuple(column[np.isin(bands, order[:end])].unique()))
    # With only blanks on the right, the cut lies above every number.
    above = as_numbers(column)[bands == order[end]]
    return _Split(gains.max(), name, cut=float(np.nan_to_num(above, nan=np.inf).min()))


def _sides(split: _Split, column: pd.Series[Any], members: Flags) -> list[tuple[Flags, str]]:
    if split.cut is None:
        left = column.isin(split.levels).to_numpy()
        return [
            (side, f"{split.column} is {_either(column[side])}")
            for side in (members & left, members & ~left)
        ]
    values = as_numbers(column)
    if np.isinf(split.cut):
        left, texts = ~np.isnan(values), ("given", "blank")
    else:
        cut = column.iloc[int((values == split.cut).argmax())]
        if pd.api.types.is_datetime64_any_dtype(column):
            left, texts = values < split.cut, (f"before {cell_text(cut)}", f"from {cell_text(cut)}")
        else:
            # The rule is applied as it is worded, after rounding.
            left = values < float(cell_text(cut).replace(",", ""))
            texts = (f"under {cell_text(cut)}", f"{cell_text(cut)} or more")
            if not (members & left).any() or left[members].all():
                left, texts = values < split.cut, (f"under {cut}", f"{cut} or more")
        if np.isnan(values[members]).any():
            texts = (texts[0], f"{texts[1]} or blank")
    sides = (members & left, members & ~left)
    return [(side, f"{split.column} is {text}") for side, text in zip(sides, texts, strict=True)]


def _either(column: pd.Series[Any]) -> str:
    counts = column.value_counts(dropna=False)
    levels = [cell_text(level) for level in counts.index[counts > 0]]
    return quoted(levels, limit=4, last="or")
