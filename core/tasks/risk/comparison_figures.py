"""Charts of a comparison of risk models."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ...engine.pipeline import Pipeline
from ...present.figures.performance import Series
from ...present.figures.style import axis, colour, figure, height_for, line, named_axis, shaded_grid
from .cell import RiskCell, RiskComparison
from .selector_tables import columns_kept, selector_name

MOST_COLUMNS = 60
MOST_CURVES = 6


def column_grid(comparison: RiskComparison) -> go.Figure:
    """How often each selector kept each column, the most kept first."""
    cells = [cell for cell in comparison.ranked("auc") if cell.pipeline.selects]
    shares = np.array(
        [[cell.share_choosing(name) for cell in cells] for name in comparison.columns]
    )
    order = np.argsort(-shares.sum(axis=1), kind="stable")[:MOST_COLUMNS]
    texts = [[f"{share:.0%}" if share else "" for share in row] for row in shares[order]]
    x = named_axis(map(selector_name, cells), side="top")
    y = named_axis([comparison.columns[i] for i in order], autorange="reversed")
    return figure([shaded_grid(shares[order], texts)], x, y, height_for(len(order), 24))


def score_by_size(cells: Sequence[RiskCell]) -> go.Figure:
    """The cells must share one kind of score. Each line is the mean over the folds."""
    traces = []
    for position, cell in enumerate(cells):
        # Folds differ in level and in the sizes that they tried, so each is traced between its own.
        paths = [dict(sorted(zip(trace.sizes, trace.scores, strict=True))) for trace in cell.traces]
        sizes = sorted({size for path in paths for size in path})
        means = np.mean(
            [np.interp(sizes, list(path), list(path.values())) for path in paths], axis=0
        )
        kept = columns_kept(cell)
        star = {"symbol": "star", "size": 16}
        traces.append(
            line(
                [kept],
                [np.interp(kept, sizes, means)],
                "Kept",
                colour(position),
                mode="markers",
                marker=star,
                showlegend=False,
            )
        )
        traces.append(
            line(sizes, means, selector_name(cell), colour(position), mode="lines+markers")
        )
    y = axis(f"{cells[0].traces[0].score_name} on inner folds", hoverformat=".4f")
    return figure(traces, axis("Columns"), y, showlegend=True)


def cell_series(comparison: RiskComparison, metric: str, first: Pipeline) -> list[Series]:
    """Curves for one cell and the best of the rest; more could not be told apart."""
    cells = sorted(comparison.ranked(metric), key=lambda cell: cell.pipeline != first)[:MOST_CURVES]
    return [(cell.pipeline.describe(), cell.curves[0], colour(k)) for k, cell in enumerate(cells)]
