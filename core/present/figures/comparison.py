"""Charts of a comparison."""

import numpy as np
import plotly.graph_objects as go

from ...engine.comparison import AnyComparison
from ..tables import variant_name
from .style import figure, height_for, named_axis, shaded_grid


def cell_heatmap(comparison: AnyComparison, metric: str) -> go.Figure:
    cells = comparison.ranked(metric)
    variants = list(dict.fromkeys(variant_name(cell.pipeline) for cell in comparison.cells))
    models = list(dict.fromkeys(cell.pipeline.steps()[-1] for cell in comparison.cells))
    shades = np.full((len(variants), len(models)), np.nan)
    texts = [[""] * len(models) for _ in variants]
    widest = max(cells[-1].behind[metric].value or 0, 0.02)
    for cell in cells:
        row, column = (
            variants.index(variant_name(cell.pipeline)),
            models.index(cell.pipeline.steps()[-1]),
        )
        shades[row, column] = 1 - (cell.behind[metric].value or 0) / widest
        texts[row][column] = f"{cell.metrics[metric].value:.3f}" + " ★" * cell.ties_for_the_lead(
            metric
        )
    x, y = named_axis(models, side="top"), named_axis(variants, autorange="reversed")
    return figure([shaded_grid(shades, texts)], x, y, height_for(len(variants), 40))
