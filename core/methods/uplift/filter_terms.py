"""The terms through which one column may act on the outcome, in each arm."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Flags, Floats, Integers
from ...data.preparation import CategoryPlan, Preparation, as_numbers

# A power of which less than this is left, once the lower ones are taken out, is rounding error.
LEAST_NEW_SHARE = 1e-9


@dataclass(frozen=True)
class Design:
    """A regression's data. A cell is one row, or all the rows that share their terms."""

    terms: Floats  # term by cell
    rows: Floats
    good: Floats  # how many of each cell's rows had the good outcome

    def products(self) -> Floats:
        return np.asarray((self.terms * self.rows) @ self.terms.T)


class RowDesign(Design):
    """Every cell is one row, which saves weighting the terms."""

    def products(self) -> Floats:
        # For so few and such long terms, dot products are quicker than a matrix product.
        return np.array([[first @ second for second in self.terms] for first in self.terms])


class Arms:
    """Splits columns into control and treated. Each design's terms can add up to a constant."""

    def __init__(self, treated: Flags | Integers, good: Flags | Integers) -> None:
        self._members = [np.flatnonzero(np.asarray(treated) == arm) for arm in (0, 1)]
        self._good = [np.asarray(good, dtype=float)[members] for members in self._members]
        self._ones = [np.ones(len(members)) for members in self._members]
        self._by_arm = np.concatenate(self._members)

    def designs(self, column: pd.Series[Any], order: int) -> tuple[Design, Design]:
        if pd.api.types.is_numeric_dtype(column) or pd.api.types.is_datetime64_any_dtype(column):
            terms = _polynomials(as_numbers(column)[self._by_arm], order)
            parts = np.hsplit(terms, [len(self._members[0])])
            control_rows, treated_rows = map(RowDesign, parts, self._ones, self._good, strict=True)
            return control_rows, treated_rows
        (plan,) = Preparation.learn(column.to_frame()).plans
        assert isinstance(plan, CategoryPlan)
        codes, size = plan.codes(column), plan.slots
        control, treated = (
            Design(
                np.eye(size),
                np.bincount(codes[members], minlength=size).astype(float),
                np.bincount(codes[members], good, minlength=size).astype(float),
            )
            for members, good in zip(self._members, self._good, strict=True)
        )
        return control, treated


def _polynomials(values: Floats, order: int) -> Floats:
    """Terms that span 1, x, x²… where there is a value, and one more that marks blanks.

    They are orthonormal, because sums of raw powers of dates or salaries lose every digit.
    """
    blank = np.isnan(values)
    present = len(values) - np.count_nonzero(blank)
    if not present:
        return np.ones((1, len(values)))
    terms = np.empty((order + 2, len(values)))
    terms[0] = 1 / np.sqrt(present)
    terms[0, blank] = 0
    # Measured from one of its own values, a constant is exactly zero.
    shifted = values - values[blank.argmin()]
    shifted[blank] = 0
    shifted -= shifted.sum() / present
    count = 1
    while count <= order:
        power = np.multiply(shifted, terms[count - 1], out=terms[count])
        whole = np.linalg.norm(power)
        for lower in terms[:count]:
            power -= (lower @ power) * lower
        new = np.linalg.norm(power)
        if new <= LEAST_NEW_SHARE * whole:
            break
        power *= 1 / new
        count += 1
    if present < len(values):
        terms[count] = blank / np.sqrt(len(values) - present)
        count += 1
    return terms[:count]
