"""A comparison as sentences and rows of plain text."""

from collections import Counter

import numpy as np

from ..base.errors import counted
from ..engine.comparison_result import Cell, Comparison
from ..evaluation.metrics import METRICS
from ..methods.selection.catalogue import SELECTORS
from .tables import Rows, figure_text


def selector_name(cell: Cell) -> str:
    return SELECTORS[cell.stage.selector.name].label


def columns_kept(cell: Cell) -> float:
    return float(np.mean([len(trace.kept) for trace in cell.traces]))


def leanest_of_the_best(comparison: Comparison) -> Cell:
    """Of the cells that cannot be told from the leader, the one with the fewest columns."""
    return min(
        (cell for cell in comparison.ranked("auc") if cell.ties_for_the_lead("auc")),
        key=columns_kept,
    )


def selection_finding(comparison: Comparison) -> str:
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


def simplest_of_the_best(comparison: Comparison, metric: str) -> Cell:
    """Of the cells that cannot be told from the leader, the best of those with fewest steps."""
    ties = [cell for cell in comparison.ranked(metric) if cell.ties_for_the_lead(metric)]
    return min(ties, key=lambda cell: len(cell.stage.steps()))


def comparison_finding(comparison: Comparison, metric: str) -> str:
    if not (ranked := comparison.ranked(metric)):
        return "No cell has finished."
    best, ties = ranked[0], sum(cell.ties_for_the_lead(metric) for cell in ranked[1:])
    opening = (
        f"{best.stage.describe()} leads on {METRICS[metric].label} with "
        f"{best.metrics[metric].text()}"
    )
    if len(ranked) == 1:
        return f"{opening}."
    if ties:
        needless = (
            best.stage.sampler.name
            != "none"
            == simplest_of_the_best(comparison, metric).stage.sampler.name
        )
        rest = f"{ties} of the other {len(ranked) - 1} cannot be told from it"
        return f"{opening}, but {rest}{', so balancing has not clearly helped' * needless}."
    return f"{opening}, clearly ahead of the rest."


def standing(cell: Cell, metric: str, is_leader: bool) -> str:
    if is_leader:
        return "Leader"
    return f"{'Tie' if cell.ties_for_the_lead(metric) else 'Behind'}: {cell.behind[metric].text()}"


def leaderboard_rows(comparison: Comparison, metric: str) -> Rows:
    others = [name for name in ("auc", "pr_auc", "f1", "brier") if name != metric][:3]
    return [
        {
            "Cell": cell.stage.describe(),
            METRICS[metric].label: cell.metrics[metric].text(),
            "Gap to the leader": standing(cell, metric, not place),
            **{METRICS[name].label: figure_text(cell.metrics[name].value) for name in others},
            "Seconds a fold": f"{cell.seconds:.1f}",
        }
        for place, cell in enumerate(comparison.ranked(metric))
    ]


def failures(comparison: Comparison) -> list[str]:
    return [
        f"{cell.stage.describe()} failed. {cell.error}" for cell in comparison.cells if cell.error
    ]


def selector_rows(comparison: Comparison) -> Rows:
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


def reason_rows(comparison: Comparison, cell: Cell) -> Rows:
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
