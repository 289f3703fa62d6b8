"""Charts of SHAP values."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...base.arrays import Floats
from ...data.profiles import banded
from ...data.text import BLANK, cell_text
from ..escaping import for_chart
from .style import BLUE, GREY, ORANGE, axis, bars, figure, height_for, label, named_axis

MOST_COLUMNS = 15
LOG_ODDS = "log-odds"


def importance(weights: Mapping[str, float], unit: str = LOG_ODDS) -> go.Figure:
    shown = dict(list(weights.items())[:MOST_COLUMNS])
    trace = bars(list(shown.values()), "", BLUE, across=True, texttemplate="%{x:.3f}")
    x = axis(f"Mean size of contribution ({unit})", hoverformat=".3f")
    return figure([trace], x, named_axis(shown, autorange="reversed"), height_for(len(shown)))


def beeswarm(frame: pd.DataFrame, contributions: Floats, unit: str = LOG_ODDS) -> go.Figure:
    """One dot per row and column; contributions is rows × columns."""
    order = np.argsort(-np.abs(contributions).mean(axis=0), kind="stable")[:MOST_COLUMNS]
    columns = [frame.iloc[:, position] for position in order]
    x = contributions[:, order].T.ravel()
    y = np.concatenate(
        [row + _swarm(contributions[:, i], float(np.ptp(x))) for row, i in enumerate(order)]
    )
    heights = np.concatenate([_heights(column) for column in columns])
    texts = np.array([for_chart(cell_text(value)) for column in columns for value in column])
    ranked = ~np.isnan(heights)
    scale = {
        "tickvals": [0, 1],
        "ticktext": ["Low", "High"],
        "thickness": 10,
        "len": 130,
        "lenmode": "pixels",
    }
    coloured = {
        "color": heights[ranked],
        "colorscale": ((0, BLUE), (0.5, "#B08FC0"), (1, ORANGE)),
        "cmin": 0,
        "cmax": 1,
        "colorbar": scale | {"title": {"text": "Value"}},
    }
    traces = [
        _dots(x[ranked], y[ranked], texts[ranked], coloured) | {"showlegend": False},
        _dots(x[~ranked], y[~ranked], texts[~ranked], {"color": GREY})
        | {"name": "A category or a blank: point at a dot to see which", "showlegend": True},
    ]
    y_axis = named_axis(frame.columns[order], autorange="reversed")
    x_axis = axis(f"Contribution ({unit})", zeroline=True, zerolinecolor=GREY)
    return figure(traces, x_axis, y_axis, height_for(len(order), 30))


def dependence(column: pd.Series[Any], contributions: Floats, unit: str = LOG_ODDS) -> go.Figure:
    texts = np.array([for_chart(cell_text(value)) for value in column])
    y = axis(f"Contribution ({unit})", zeroline=True, zerolinecolor=GREY)
    if isinstance(column.dtype, pd.CategoricalDtype):
        bands, names = banded(column)
        present, places = np.unique(bands, return_inverse=True)
        jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(places))
        dots = _dots(places + jitter, contributions, texts, {"color": BLUE}, shown="y")
        return figure([dots], named_axis([names[band] for band in present], label(column.name)), y)
    blank = column.isna().to_numpy()
    traces = [
        _dots(column[~blank], contributions[~blank], texts[~blank], {"color": BLUE}, shown="y")
    ]
    if not blank.any():
        return figure(traces, axis(label(column.name)), y)
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, blank.sum())
    traces.append(
        _dots(jitter, contributions[blank], texts[blank], {"color": GREY}, "y") | {"xaxis": "x2"}
    )
    aside = named_axis([BLANK], domain=[0.9, 1], range=[-1, 1], anchor="y")
    return figure(
        traces, axis(label(column.name), domain=[0, 0.87]), y, xaxis2=aside, showlegend=False
    )


def _dots(x: Any, y: Any, texts: Any, marker: dict[str, Any], shown: str = "x") -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "text": texts,
        "marker": {"size": 6, "opacity": 0.75, **marker},
        "hovertemplate": f"%{{text}}: %{{{shown}:+.3f}}<extra></extra>",
    }


def _heights(column: pd.Series[Any]) -> Floats:
    """Each value's rank from 0 to 1; NaN for categories and blanks."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return np.full(len(column), np.nan)
    ranks = column.rank()
    return ((ranks - ranks.min()) / max(ranks.max() - ranks.min(), 1)).to_numpy(dtype=float)


def _swarm(x: Floats, span: float) -> Floats:
    """Offsets that stack dots with nearly the same x above and below their row."""
    cells = pd.Series(np.round(x / max(span, 1e-9) * 100))
    turn = cells.groupby(cells).cumcount().to_numpy()
    layers = (turn + 1) // 2 * np.where(turn % 2, 1, -1)
    return np.asarray(0.38 * layers / max(np.abs(layers).max(), 4))
