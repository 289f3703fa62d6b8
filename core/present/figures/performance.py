"""Charts of a risk model's held-out results."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ...evaluation.curves import Curves
from .style import (
    AS_SHARE,
    axis,
    colour,
    figure,
    label,
    line,
    named_axis,
    reference,
    shaded_grid,
    values,
    whiskers,
)

# A name, its curves, and its colour.
Series = tuple[str, Curves, str]
_WHOLE = AS_SHARE | {"range": [0, 1.01]}


def by_class(classes: Sequence[str], curves: Sequence[Curves]) -> list[Series]:
    if len(classes) == 2:
        return [("Model", curves[0], colour(1))]
    return [(name, curves[k], colour(k)) for k, name in enumerate(classes)]


def roc(series: Sequence[Series]) -> go.Figure:
    traces = [line(c.false_alarms, c.recall, label(name), shade) for name, c, shade in series]
    traces.append(reference([0, 1], [0, 1], "Coin toss"))
    return figure(
        traces, axis("Non-events flagged", **_WHOLE), axis("Events flagged (recall)", **_WHOLE)
    )


def precision_recall(series: Sequence[Series]) -> go.Figure:
    traces = [line(c.recall, c.precision, label(name), shade) for name, c, shade in series]
    if len(rates := {c.precision[-1] for _, c, _ in series}) == 1:
        traces.append(reference([0, 1], [*rates] * 2, "Flagging at random"))
    return figure(traces, axis("Events flagged (recall)", **_WHOLE), axis("Precision", **_WHOLE))


def calibration(series: Sequence[Series]) -> go.Figure:
    traces, top = [], 0.0
    for name, curves, shade in series:
        predicted = [one.predicted for one in curves.calibration]
        observed = [one.observed for one in curves.calibration]
        errors = whiskers(observed, shade) if len(series) == 1 else None
        traces.append(
            line(
                predicted,
                values(observed),
                label(name),
                shade,
                mode="lines+markers",
                error_y=errors,
            )
        )
        top = max(top, *predicted)
    traces.append(reference([0, top], [0, top], "Perfect"))
    return figure(
        traces, axis("Predicted probability", **AS_SHARE), axis("Observed rate", **AS_SHARE)
    )


def confusion(counts: Sequence[Sequence[int]], classes: Sequence[str]) -> go.Figure:
    """Shaded by each true class's shares, so that a rare class is as easy to read."""
    rows = np.array(counts)
    shares = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1)
    pattern = "{:,}<br>{:.0%}" if len(classes) <= 5 else "{:,}"
    trace = shaded_grid(
        shares,
        [list(map(pattern.format, *pair, strict=True)) for pair in zip(rows, shares, strict=True)],
    )
    y = named_axis(classes, "True class", autorange="reversed")
    return figure(
        [trace],
        named_axis(classes, "Predicted class", tickangle=0 if len(classes) == 2 else -30),
        y,
    )
