"""Class counts before and after balancing, beside those of the test rows."""

from collections.abc import Sequence

from ..balance.changes import BalanceCounts


def balance_rows(counts: BalanceCounts, classes: Sequence[str]) -> list[dict[str, str]]:
    return [
        {"Class": name, "Before": f"{counts.before[k]:,}", "After": f"{counts.after[k]:,}"}
        | ({"Weight": f"{counts.weights[k]:.2f}"} if counts.weights else {})
        | {"Test (untouched)": f"{counts.test[k]:,}"}
        for k, name in enumerate(classes)
    ]
