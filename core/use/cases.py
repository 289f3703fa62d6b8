"""Finding one case in a table."""

from ..data.table import Table
from ..engine.result import Explanation


def risky_row(sample: Explanation, table: Table, identifier: str | None) -> int:
    """A risky case to start from, but not an extreme one, nor one that no ID would find."""
    rows = sample.frame.index[sample.contributions[:, 0].sum(axis=1).argsort()]
    if identifier and (named := table.frame[identifier].take(rows).notna()).any():
        rows = rows[named]
    return int(rows[len(rows) * 17 // 20])
