"""Finding one case in a table."""

import pandas as pd

from ..base.errors import UserError
from ..engine.result import Explanation


def risky_row(sample: Explanation, cases: pd.DataFrame, identifier: str | None) -> int:
    """A risky case to start from, but not an extreme one, nor one that no ID would find."""
    if cases.index.empty:
        raise UserError("Every row of the file has ended, so there is no case to pick.")
    rows = sample.frame.index[sample.contributions[:, 0].sum(axis=1).argsort()]
    rows = rows[rows.isin(cases.index)] if rows.isin(cases.index).any() else cases.index
    if identifier and (named := cases[identifier].loc[rows].notna().to_numpy()).any():
        rows = rows[named]
    return int(rows[len(rows) * 17 // 20])
