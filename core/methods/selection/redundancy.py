"""Columns that say nothing, or nothing that another does not."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...data.associations import SAMPLED_ROWS, associations
from ...data.splits import sample_rows

NEAR_COPY = 0.99


def empty_or_repeated(frame: pd.DataFrame, forced: Sequence[str]) -> dict[str, str]:
    """Constant columns and exact duplicates, with the reason. Forced columns are spared."""
    reasons: dict[str, str] = {}
    first_with: dict[bytes, str] = {}
    # Random weights make the sum of a column's hashes depend on their order.
    weights = np.random.default_rng(0).integers(2**63, size=len(frame), dtype=np.uint64) * 2 + 1
    for name in dict.fromkeys([*forced, *frame.columns]):
        hashes = pd.util.hash_pandas_object(frame[name], index=False).to_numpy()
        first = first_with.setdefault((hashes @ weights).tobytes(), name)
        if name in forced:
            continue
        if (hashes == hashes[0]).all():
            reasons[name] = "It holds the same value in every training row."
        elif first != name:
            reasons[name] = f"It is a duplicate of “{first}”."
    return reasons


def near_copies(
    frame: pd.DataFrame, forced: list[int], ranked: list[int], limit: float = NEAR_COPY
) -> dict[int, str]:
    """The ranked columns that go too closely with a forced or better one, with the reason."""
    order = forced + ranked
    if len(order) < 2:
        return {}
    sample = frame.iloc[sample_rows(len(frame), SAMPLED_ROWS), order]
    text = sample.select_dtypes(exclude=["number", "bool", "datetime", "datetimetz"]).columns
    links = associations(sample.astype(dict.fromkeys(text, "category"))).abs().to_numpy()
    standing, reasons = list(range(len(forced))), {}
    for place in range(len(forced), len(order)):
        closest = max(standing, key=links[place].__getitem__, default=None)
        if closest is not None and links[place, closest] > limit:
            reasons[order[place]] = (
                f"It says much the same as “{sample.columns[closest]}” "
                f"(correlation {links[place, closest]:.2f})."
            )
        else:
            standing.append(place)
    return reasons
