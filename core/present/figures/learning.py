"""Charts of a model's learning."""

import plotly.graph_objects as go

from ...methods.models.learning import Learning
from .style import axis, colour, figure, line, reference


def learning_curve(learning: Learning, title: str) -> go.Figure:
    lines = learning.charts[title]
    traces = [
        line(learning.steps, values, name, colour(k))
        for k, (name, values) in enumerate(lines.items())
    ]
    heights = [value for values in lines.values() for value in values]
    if learning.kept is not None and heights:
        traces.append(reference([learning.kept] * 2, [min(heights), max(heights)], "Kept"))
    return figure(traces, axis(learning.axis), axis(""), 280)
