"""Putting a new file's percentages on the training file's scale: 13.5% may be 13.5 or 0.135."""

from dataclasses import replace

import numpy as np

from ..base.reporter import note
from ..data.table import Table
from ..study.result import Summary

LARGEST_FRACTION = 1.5  # that nine rows in ten stay under
FEW_ROWS = 20


def on_training_scale(table: Table, summary: Summary) -> Table:
    """Only where one file has % signs and the other has plain numbers small enough to be shares."""
    rescaled = {}
    for name, spread in summary.spreads.items():
        is_signed = table.columns[name].is_percentage
        if is_signed == (name in summary.percentages) or not spread.edges:
            continue
        values = table.frame[name]
        old, new = np.abs(spread.edges).max(), values.abs().quantile(0.9)
        plain, signed = (old, new) if is_signed else (new, old)
        # A few rows may all be low by chance, so their size is no evidence.
        is_far = signed > 10 * plain or (is_signed and values.count() < FEW_ROWS)
        if 0 < plain <= LARGEST_FRACTION and is_far:
            rescaled[name] = (values / 100 if is_signed else values * 100).round(12)
            example = "13.5% counts as 0.135" if is_signed else "0.135 counts as 13.5%"
            note(f"In “{name}”, {example}, to match the training file.")
    as_read = {name: table.frame[name] for name in rescaled}
    return replace(table, frame=table.frame.assign(**rescaled), rescaled=as_read)
