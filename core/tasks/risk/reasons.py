"""Each row's strongest reasons, in plain words."""

from typing import Any

import numpy as np
import pandas as pd

from ...base.reporter import progress
from ...base.threads import threads
from ...data.preparation import Plan
from ...data.text import cell_text
from .model import RiskModel

REASONS = 3
ROWS_AT_ONCE = 1_000
STEPS_A_SECOND = 4e8
SECONDS_A_ROW = 2e-5


def expected_seconds(model: RiskModel, rows: int) -> float:
    steps = model.classifier.explaining_steps()
    return rows * (steps / STEPS_A_SECOND / threads() + SECONDS_A_ROW)


def reasons(model: RiskModel, frame: pd.DataFrame, doing: str) -> pd.DataFrame:
    """The columns that raise the risk most or, with several classes, the likeliest class."""
    pieces, plans = [], model.classifier.preparation.plans
    for start in range(0, len(frame), ROWS_AT_ONCE):
        progress(start / len(frame), doing)
        inputs = model.inputs(frame.iloc[start : start + ROWS_AT_ONCE])
        contributions = model.classifier.contributions(inputs)
        rows = np.arange(len(inputs))
        moves = contributions[rows, model.classifier.raw(inputs).argmax(axis=1)]
        order = np.argsort(-moves, axis=1, kind="stable")[:, :REASONS]
        texts = np.full((len(inputs), REASONS), "", dtype=object)
        for position in map(int, np.unique(order)):
            row, rank = np.nonzero((order == position) & (moves[:, [position]] > 0))
            texts[row, rank] = _phrases(inputs.iloc[row, position], plans[position])
        pieces.append(texts)
    names = [f"reason {rank + 1}" for rank in range(REASONS)]
    return pd.DataFrame(np.vstack(pieces) if pieces else None, frame.index, names, dtype="str")


def _phrases(values: pd.Series[Any], plan: Plan) -> list[str]:
    # Where training had no blanks, the risk comes from the stand-in and not from being blank.
    stands_in = values.isna() & (not plan.blanks)
    return [
        f"{values.name} is {cell_text(value)}" + ", so a usual value stands in" * is_stand_in
        for value, is_stand_in in zip(values, stands_in, strict=True)
    ]
