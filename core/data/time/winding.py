"""Columns that move with time, and their values at another moment."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.values import Value


class Pace(Value):
    """How much a column gains in one unit of time, or its logarithm if it `grows`."""

    rate: float
    grows: bool = False
    # Values are rounded as the file's are. Otherwise their last digits would show a model which
    # were recorded at an exit and which were worked out.
    grain: float = 0

    def after(self, values: Floats, time: Floats | float) -> Floats:
        moved = values * np.exp(self.rate * time) if self.grows else values + self.rate * time
        return np.asarray(np.round(moved / self.grain) * self.grain if self.grain else moved)


def wound(frame: pd.DataFrame, paces: Mapping[str, Pace], by: Floats | float) -> pd.DataFrame:
    """The rows as they were, or will be, that long after they were recorded."""
    moved = {
        name: pace.after(frame[name].to_numpy(dtype=float), by)
        for name, pace in paces.items()
        if name in frame.columns
    }
    return frame.assign(**moved)
