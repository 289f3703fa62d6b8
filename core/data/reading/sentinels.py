"""Numbers such as -9 and 99999999, which often stand for "unknown"."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Flags, Floats
from .spelling import number_label

_NINES = re.compile(r"-?9+[789](\.9+)?")
_NEGATIVE_CODE = re.compile(r"-(1|9*[789])")
_FIRST_DAYS = np.array(["1899-12-30", "1899-12-31", "1900-01-01"], "datetime64[us]")
_MOST_CODES = 3  # at either end


def suspected_codes(distinct: Floats, rows_with: Callable[[float], int]) -> tuple[str, ...]:
    """The codes at either end of the sorted distinct values that stand apart from the rest."""
    codes: list[float] = []
    negatives = distinct[distinct < 0]
    are_few = len(negatives) <= _MOST_CODES < len(distinct) - len(negatives)
    if are_few and all(_NEGATIVE_CODE.fullmatch(number_label(value)) for value in negatives):
        codes += negatives.tolist()
    for outermost_first in (distinct, distinct[::-1]):
        for place, value in enumerate(outermost_first[:-2][:_MOST_CODES]):
            if not _NINES.fullmatch(number_label(value)):
                break
            # A value that recurs needs less of a gap to look deliberate.
            gap = 1.25 if rows_with(value) > 1 else 3
            if abs(value) >= gap * abs(outermost_first[place + 1]):
                codes += outermost_first[: place + 1].tolist()
    return tuple(number_label(code) for code in sorted(set(codes)))


def stand_in_dates(dates: NDArray[np.datetime64]) -> Flags:
    """Databases write 9999-12-31 for "not yet", and 1900-01-01 for "unknown"."""
    return np.asarray((dates >= np.datetime64("2999")) | np.isin(dates, _FIRST_DAYS))
