"""Text that can be read in two ways: 1,234 and 03/04/2021."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Flags

Way = Literal["usual", "other"]
_OVERWHELMING = 20  # so that one slip of the finger neither settles a column nor puts it in doubt


@dataclass(frozen=True)
class Readings:
    """Each text's value both ways, and NaN or NaT where it cannot be read that way."""

    usual: NDArray[Any]  # with a decimal point, or with the day first
    other: NDArray[Any]  # with a decimal comma, or with the month first
    hint: Way | None = None  # what the look of the column says, where no single cell settles it

    @cached_property
    def readable(self) -> Flags:
        return np.asarray(~(np.isnan(self.usual) & np.isnan(self.other)))

    @cached_property
    def doubtful(self) -> Flags:
        """The texts that have two different values."""
        both = ~np.isnan(self.usual) & ~np.isnan(self.other)
        return np.asarray(both & (self.usual != self.other))

    @cached_property
    def proven(self) -> Way | None:
        """The way that the column's own cells show to be right."""
        usual = np.count_nonzero(self.readable & np.isnan(self.other))
        other = np.count_nonzero(self.readable & np.isnan(self.usual))
        if max(usual, other) * _OVERWHELMING < np.count_nonzero(self.doubtful):
            return None
        if usual > other * _OVERWHELMING:
            return "usual"
        return "other" if other > usual * _OVERWHELMING else None

    def values(self, way: Way) -> NDArray[Any]:
        """The values, with the doubtful texts read this way."""
        first, second = (self.usual, self.other) if way == "usual" else (self.other, self.usual)
        return np.where(np.isnan(first), second, first)
