"""Charts of the table itself."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...data.profiles import Breakdown
from ...evaluation.intervals import share_of
from ..escaping import for_chart
from .style import (
    AS_SHARE,
    DIVERGING,
    LIGHT_DIVERGING,
    ORANGE,
    axis,
    bars,
    colour,
    figure,
    height_for,
    label,
    named_axis,
    reference,
    values,
    whiskers,
)


def class_counts(names: Sequence[str], counts: Sequence[int]) -> go.Figure:
    texts = [f"{count:,} ({count / sum(counts):.1%})" for count in counts]
    shades = [colour(position) for position in range(len(names))]
    trace = bars(list(counts), "Rows", shades, across=True, text=texts, textposition="outside")
    x = axis("Rows", range=[0, max(counts) * 1.25])
    return figure([trace], x, named_axis(names, autorange="reversed"), height_for(len(names), 34))


def counts_by_band(found: Breakdown, classes: Sequence[str]) -> go.Figure:
    traces = [bars(found.counts[:, k], label(name), colour(k)) for k, name in enumerate(classes)]
    return figure(traces, _band_axis(found), axis("Rows"), barmode="stack")


def rates_by_band(found: Breakdown, classes: Sequence[str]) -> go.Figure:
    """The event rate in each band or, with more than two classes, every class's share."""
    sizes = found.counts.sum(axis=1)
    x = _band_axis(found)
    if len(classes) > 2:
        shares = found.counts / sizes[:, None]
        traces = [bars(shares[:, k], label(name), colour(k)) for k, name in enumerate(classes)]
        return figure(traces, x, axis("Share of rows", tickformat=".0%"), barmode="stack")
    rates = [share_of(events, size) for events, size in zip(found.counts[:, 1], sizes, strict=True)]
    overall = found.counts[:, 1].sum() / sizes.sum()
    traces = [
        bars(values(rates), "Event rate, with its 95% interval", ORANGE, error_y=whiskers(rates)),
        reference([-0.5, len(sizes) - 0.5], [overall] * 2, "All rows"),
    ]
    return figure(traces, x, axis("Event rate", **AS_SHARE))


def blanks(shares: pd.DataFrame, classes: Sequence[str]) -> go.Figure:
    traces = [
        bars(shares[k].to_numpy(), label(name), colour(k), across=True)
        for k, name in enumerate(classes)
    ]
    x = axis("", side="top", **AS_SHARE)  # the chart can be far taller than the screen
    y = named_axis(shares.index, autorange="reversed")
    drawn = figure(traces, x, y, height_for(len(shares), 14 + 7 * len(classes)))
    return drawn.update_layout(legend={"yref": "container", "y": 1, "yanchor": "top"})


def heatmap(matrix: pd.DataFrame) -> go.Figure:
    """It grows with the number of columns, so that every row keeps a name that can be read."""
    count = len(matrix)
    names = [for_chart(name) for name in matrix.columns]
    trace = {
        "type": "heatmap",
        "z": matrix.to_numpy(dtype=np.float32).round(2),
        "x": names,
        "y": names,
        "zmin": -1,
        "zmax": 1,
        "colorscale": LIGHT_DIVERGING if count <= 16 else DIVERGING,
        "textfont": {"color": "#111111"},
        "colorbar": {"len": 260, "lenmode": "pixels", "y": 1, "yanchor": "top", "thickness": 12},
        "hovertemplate": "%{y}<br>%{x}<br>%{z:.2f}<extra></extra>",
        "texttemplate": "%{z:.2f}" if count <= 16 else "",
    }
    font = {"size": 12 if count <= 40 else 10}
    # Past what fits across, the names stand on the rows alone; columns come in the same order.
    x = named_axis(matrix.columns, tickfont=font, tickangle=-60, showticklabels=count <= 70)
    y = named_axis(matrix.columns, tickfont=font, autorange="reversed")
    by_name = {"type": "category", "tickvals": names}
    return figure([trace], x | by_name, y | by_name, max(480, 170 + count * 13))


def _band_axis(found: Breakdown) -> dict[str, Any]:
    crowded = len("".join(found.bands)) > 45
    return named_axis(found.bands, label(found.column), tickangle=-45 if crowded else 0)
