"""One look for every chart: a colour-blind-safe palette that reads on light and dark."""

from collections.abc import Iterable, Sequence
from typing import Any

import plotly.graph_objects as go

from ...evaluation.intervals import Estimate
from ..escaping import for_chart

# Okabe and Ito's colours first, then Tol's.
BLUE, ORANGE, GREEN, GREY = "#1F83C4", "#D55E00", "#009E73", "#8A8F98"
FAINT = "rgba(138,143,152,0.35)"  # a grey that whiskers show through
PALETTE = (
    *(BLUE, ORANGE, GREEN, "#CC79A7", "#E69F00", "#56B4E9", "#999933", "#AA4499"),
    *("#44AA99", "#CC6677", "#7F6FD6", "#DDCC77", "#A0785A", "#88CCEE", GREY),
)
DIVERGING = ((0, BLUE), (0.5, "rgba(140,140,140,0.1)"), (1, ORANGE))
LIGHT_DIVERGING = ((0, "#56A8DD"), (0.5, "#F2F4F6"), (1, "#EE8A3C"))  # for dark text
SEQUENTIAL = ((0, "#EAF3FA"), (1, "#56A8DD"))  # light throughout, for dark text in either theme
CONFIG = {
    "displaylogo": False,
    "showSendToCloud": False,
    "modeBarButtons": [["toImage", "zoom2d", "pan2d", "resetScale2d"]],
}
LONGEST_LABEL = 44
AS_SHARE = {"tickformat": ".0%", "hoverformat": ".1%"}  # for an axis


def colour(position: int) -> str:
    """The colour of a class, or of a series. With two classes the event is always orange."""
    return PALETTE[position % len(PALETTE)]


def label(text: object) -> str:
    """A user's text, escaped, and cut in the middle if it would crowd out the chart."""
    whole, half = str(text), LONGEST_LABEL // 2
    return for_chart(
        whole if len(whole) <= LONGEST_LABEL else f"{whole[:half]}…{whole[1 - half :]}"
    )


def named_axis(names: Iterable[object], title: str = "", **more: Any) -> dict[str, Any]:
    """An axis of positions 0, 1, 2… under the given names.

    Plotly would take names such as "10" or "2020-01" for numbers and dates, and merge equal ones.
    """
    texts = [label(name) for name in names]
    ticks: dict[str, Any] = {
        "tickmode": "array",
        "tickvals": list(range(len(texts))),
        "ticktext": texts,
    }
    # Without this, Plotly hides names that come near the edge or each other.
    ticks["ticklabeloverflow"] = "allow"
    return {**ticks, "title": {"text": title}, "showgrid": False, "zeroline": False, **more}


def axis(title: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **more}


def figure(
    traces: Sequence[dict[str, Any]],
    x: dict[str, Any],
    y: dict[str, Any],
    height: int = 360,
    **layout: Any,
) -> go.Figure:
    base = {
        "xaxis": {"automargin": True, **x},
        "yaxis": {"automargin": True, **y},
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.02,
            "yanchor": "bottom",
            "traceorder": "normal",
        },
        "font": {"size": 13},
    }
    return go.Figure(list(traces), base | layout)


def line(x: Any, y: Any, name: str, shade: str, **more: Any) -> dict[str, Any]:
    style = {"color": shade, "width": 2.5}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name, "line": style, **more}


def reference(x: Any, y: Any, name: str) -> dict[str, Any]:
    """A dashed line for what could be had without a model."""
    return line(x, y, name, GREY, hoverinfo="skip") | {
        "line": {"color": GREY, "dash": "dash", "width": 1.5}
    }


def band(x: Sequence[float], estimates: Sequence[Estimate], shade: str) -> dict[str, Any]:
    """The 95% intervals along a line, as a shaded area."""
    y = [one.high for one in estimates] + [one.low for one in reversed(estimates)]
    area = {"fill": "toself", "fillcolor": shade, "opacity": 0.16, "line": {"width": 0}}
    return (
        line([*x, *reversed(x)], y, "95% interval", shade, hoverinfo="skip", showlegend=False)
        | area
    )


def values(estimates: Iterable[Estimate]) -> list[float | None]:
    return [one.value for one in estimates]


def whiskers(estimates: Sequence[Estimate], shade: str = GREY) -> dict[str, Any]:
    """The 95% intervals as error bars."""

    def gap(upper: float | None, lower: float | None) -> float | None:
        return None if upper is None or lower is None else upper - lower

    return {
        "array": [gap(one.high, one.value) for one in estimates],
        "arrayminus": [gap(one.value, one.low) for one in estimates],
        "color": shade,
        "thickness": 1.3,
        "width": 3,
    }


def bars(heights: Any, name: str, shade: Any, across: bool = False, **more: Any) -> dict[str, Any]:
    """Bars at positions 0, 1, 2… of a named axis."""
    along, up = ("y", "x") if across else ("x", "y")
    return {
        "type": "bar",
        "orientation": "h" if across else "v",
        along: list(range(len(heights))),
        up: heights,
        "name": name,
        "marker": {"color": shade},
        "hoverinfo": f"{up}+name",
        **more,
    }


def shaded_grid(shades: Any, texts: Any) -> dict[str, Any]:
    """Cells shaded from 0 to 1, each with its text."""
    return {
        "type": "heatmap",
        "z": shades,
        "text": texts,
        "texttemplate": "%{text}",
        "textfont": {"color": "#111111", "size": 14},
        "colorscale": SEQUENTIAL,
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 3,
        "ygap": 3,
    }


def height_for(rows: int, each: int = 26) -> int:
    return max(110 + rows * each, 200)
