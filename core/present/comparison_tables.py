"""A comparison as sentences and rows of plain text."""

from ..engine.comparison import AnyComparison, Cell, Comparison
from ..engine.pipeline import NO_SAMPLER
from .tables import Rows, figure_text

_ONLY_IF_ASKED = ("mcc", "g_mean")  # a leaderboard has room for four figures


def simplest_of_the_best[C: Cell](comparison: Comparison[C], metric: str) -> C:
    """Of the cells that cannot be told from the leader, the best of those with fewest steps."""
    ties = [cell for cell in comparison.ranked(metric) if cell.ties_for_the_lead(metric)]
    return min(ties, key=lambda cell: len(cell.pipeline.steps()))


def comparison_finding(comparison: AnyComparison, metric: str) -> str:
    if comparison.caveat:
        return comparison.caveat
    if not (ranked := comparison.ranked(metric)):
        return "No cell has finished."
    best, ties = ranked[0], sum(cell.ties_for_the_lead(metric) for cell in ranked[1:])
    opening = (
        f"{comparison.name_of(best)} leads on {comparison.metrics[metric].label} with "
        f"{best.metrics[metric].text()}"
    )
    if len(ranked) == 1:
        return f"{opening}."
    if ties:
        simplest = simplest_of_the_best(comparison, metric)
        needless = best.pipeline.sampler != NO_SAMPLER == simplest.pipeline.sampler
        rest = f"{ties} of the other {len(ranked) - 1}" if ranked[2:] else "the other"
        balancing = ", so balancing has not clearly helped" * needless
        return f"{opening}, but {rest} cannot be told from it{balancing}."
    return f"{opening}, clearly ahead of the rest."


def standing(cell: Cell, metric: str, is_leader: bool) -> str:
    if is_leader:
        return "Leader"
    return f"{'Tie' if cell.ties_for_the_lead(metric) else 'Behind'}: {cell.behind[metric].text()}"


def leaderboard_rows(comparison: AnyComparison, metric: str) -> Rows:
    others = [name for name in comparison.metrics if name not in (metric, *_ONLY_IF_ASKED)][:3]
    return [
        {
            "Cell": comparison.name_of(cell),
            comparison.metrics[metric].label: cell.metrics[metric].text(),
            "Gap to the leader": standing(cell, metric, not place),
            **{
                comparison.metrics[name].label: figure_text(cell.metrics[name].value)
                for name in others
            },
            "Seconds a fold": f"{cell.seconds:.1f}",
        }
        for place, cell in enumerate(comparison.ranked(metric))
    ]


def failures(comparison: AnyComparison) -> list[str]:
    return [
        f"{comparison.name_of(cell)} failed. {cell.error}"
        for cell in comparison.cells
        if cell.error
    ]
