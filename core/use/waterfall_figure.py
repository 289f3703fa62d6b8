"""One case's waterfall as a chart."""

import numpy as np
import plotly.graph_objects as go

from ..data.text import chance_text
from ..present.figures.explanations import LOG_ODDS
from ..present.figures.style import BLUE, GREY, ORANGE, axis, bars, figure, height_for, named_axis
from .waterfall import Waterfall


def waterfall_figure(found: Waterfall, unit: str = LOG_ODDS) -> go.Figure:
    moves = np.array([step.contribution for step in found.steps])
    starts = found.start + np.cumsum(moves) - moves
    steps = bars(moves, "", [ORANGE if move > 0 else BLUE for move in moves], across=True) | {
        "y": np.arange(len(moves)) + 1,
        "base": starts,
        "text": [f"{move:+.2f}" for move in moves],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "text",
    }
    ends = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [found.start, found.end],
        "y": [0, len(moves) + 1],
        "text": [f" {found.start:.2f}", f" {found.end:.2f} ({chance_text(found.probability)})"],
        "textposition": "middle right",
        "marker": {"symbol": "diamond", "size": 12, "color": GREY},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    names = ["The average case", *(step.label for step in found.steps), "This case"]
    low, high = min(*starts, found.end), max(*starts, found.end)
    room = max(high - low, 0.1)
    x = axis(
        f"{unit.capitalize()}: further right is likelier",
        range=[low - 0.15 * room, high + 0.35 * room],
    )
    y = named_axis(names, autorange="reversed")
    return figure([steps, ends], x, y, height_for(len(names)), showlegend=False)
