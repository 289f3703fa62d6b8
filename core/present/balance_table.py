"""Class counts before and after balancing, beside those of the test rows."""

from collections.abc import Sequence

from ..methods.balance.changes import BalanceCounts

BALANCE_TITLE = "Rows per class, before and after balancing"


def balance_caption(counts: BalanceCounts, held_out_rows: int) -> str:
    which = "These are the first fold's rows. " if sum(counts.test) < held_out_rows else ""
    return f"{which}Only training rows are balanced; test rows keep their natural shares."


def balance_rows(counts: BalanceCounts, classes: Sequence[str]) -> list[dict[str, str]]:
    return [
        {"Class": name, "Before": f"{counts.before[k]:,}", "After": f"{counts.after[k]:,}"}
        | ({"Weight": f"{counts.weights[k]:.2f}"} if counts.weights else {})
        | {"Test (untouched)": f"{counts.test[k]:,}"}
        for k, name in enumerate(classes)
    ]
