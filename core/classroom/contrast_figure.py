"""A mistake's figures beside the right ones."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ..present.figures.style import BLUE, ORANGE, axis, bars, figure, named_axis, values, whiskers
from .contrasts import Contrast


def contrasts(found: Sequence[Contrast]) -> go.Figure:
    sides = (
        ("Wrong", [one.wrong for one in found], ORANGE),
        ("Right", [one.right for one in found], BLUE),
    )
    traces = [
        bars(values(figures), name, shade, error_y=whiskers(figures))
        for name, figures, shade in sides
    ]
    x = named_axis(range(len(found))) | {"ticktext": [one.figure for one in found]}
    return figure(traces, x, axis("", hoverformat=".3f"), 320)
