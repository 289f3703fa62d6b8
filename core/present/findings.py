"""Sentences that suit any task. They hold users' text as typed; escape them to show them."""

from ..data.target import Target
from ..engine.result import Summary


def tested_on(summary: Summary) -> str:
    return f"{summary.method}, tested on {summary.held_out_rows:,} rows: {summary.split}."


def balance_finding(target: Target, counts: list[int]) -> str:
    rows, ratio = sum(counts), max(counts) / min(counts)

    def share(label: int) -> str:
        held = f"{target.column} = {target.names[label]}"
        return f"{counts[label] / rows:.1%} of the {rows:,} rows have {held}"

    if ratio < 1.25:
        return f"The classes are about even: {share(-1)}."
    return (
        f"{share(counts.index(min(counts)))}, the rarest class: an imbalance of {ratio:.1f} to 1."
    )
