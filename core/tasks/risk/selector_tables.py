"""A comparison of selectors as sentences and rows of plain text."""

from collections import Counter

import numpy as np

from ...base.errors import counted
from ...methods.selection.catalogue import SELECTORS
from ...present.comparison_tables import standing
from ...present.tables import Rows, figure_text
from .cell import RiskCell, RiskComparison


def selector_name(cell: RiskCell) -> str:
    return SELECTORS[cell.pipeline.selector.name].label


def columns_kept(cell: RiskCell) -> float:
    return float(np.mean([len(trace.kept) for trace in cell.traces]))


def leanest_of_the_best(comparison: RiskComparison) -> RiskCell:
    """Of the cells that cannot be told from the leader, the one with the fewest columns."""
    return min(
        (cell for cell in comparison.ranked("auc") if cell.ties_for_the_lead("auc")),
        key=columns_kept,
    )


def selection_finding(comparison: RiskComparison) -> str:
    if not (ranked := comparison.ranked("auc")):
        return "No selector finished."
    best, lean = ranked[0], leanest_of_the_best(comparison)
    opening = (
        f"“{selector_name(lean)}” keeps about {columns_kept(lean):.0f} of "
        f"{counted(len(comparison.columns), 'column')}, for a held-out AUC of "
        f"{lean.metrics['auc'].text()}"
    )
    if len(ranked) == 1:
        return f"{opening}."
    if lean is best:
        ties = sum(cell.ties_for_the_lead("auc") for cell in ranked[1:])
        rank = f"which ties for the lead with {counted(ties, 'other')}" if ties else "the best here"
        return f"{opening}, {rank}."
    return f"{opening}, which cannot be told from the best, “{selector_name(best)}”."


def selector_rows(comparison: RiskComparison) -> Rows:
    rows = []
    for place, cell in enumerate(comparison.ranked("auc")):
        counts, auc = np.array(cell.confusion) / comparison.repeats, cell.metrics["auc"]
        mistakes = {"Accuracy": figure_text(cell.metrics["accuracy"].value)}
        if len(counts) == 2:
            mistakes = {"False +": f"{counts[0, 1]:,.0f}", "False −": f"{counts[1, 0]:,.0f}"}
        rows.append(
            {
                "Selector": selector_name(cell),
                "AUC": auc.text(),
                "Gap to the leader": standing(cell, "auc", not place),
                "Train − test": figure_text((cell.training["auc"] or 0) - (auc.value or 0), "+.3f"),
                **mistakes,
                "Columns": f"{round(columns_kept(cell), 1):g}",
                **({"Stability": f"{cell.stability:.2f}"} if cell.stability is not None else {}),
                "Seconds": f"{cell.selecting_seconds:.2f}",
            }
        )
    return rows


def reason_rows(comparison: RiskComparison, cell: RiskCell) -> Rows:
    """Each column, most often kept first, with the commonest kind of reason for dropping it."""
    rows = []
    for name in sorted(comparison.columns, key=cell.share_choosing, reverse=True):
        reasons = Counter(trace.dropped[name] for trace in cell.traces if name in trace.dropped)
        why = reasons.most_common(1)[0][0] if reasons else ""
        rows.append(
            {
                "Column": name,
                "Kept in": f"{cell.share_choosing(name):.0%} of folds",
                "Why dropped": why,
            }
        )
    return rows
