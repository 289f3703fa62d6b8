"""Charts of an uplift model's held-out results."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from ...evaluation.intervals import Estimate
from ...uplift.classes import CLASSES, MEANINGS
from ...uplift.qini import QiniCurve
from .style import (
    BLUE,
    GREY,
    ORANGE,
    axis,
    band,
    bars,
    colour,
    figure,
    label,
    line,
    named_axis,
    reference,
    values,
    whiskers,
)

TREATED_SHARE = axis("Share treated, best first", tickformat=".0%")


def qini(curves: Mapping[str, QiniCurve], shaded: bool = True) -> go.Figure:
    """Curves that end at the same effect; the first one carries the interval."""
    first = next(iter(curves.values()))
    traces = [band(first.shares, first.gains, colour(0))] if shaded else []
    traces += [
        line(curve.shares, values(curve.gains), label(name), colour(position))
        for position, (name, curve) in enumerate(curves.items())
    ]
    traces.append(reference([0, 1], [0, first.gains[-1].value], "At random"))
    y = axis("Extra good outcomes, as a share of all rows", tickformat=".1%", hoverformat=".2%")
    return figure(traces, TREATED_SHARE, y, 400)


def deciles(effects: Sequence[Estimate]) -> go.Figure:
    shades = [ORANGE if (effect.value or 0) < 0 else BLUE for effect in effects]
    trace = bars(values(effects), "Uplift", shades, error_y=whiskers(effects))
    gaps = [
        {
            "x": place,
            "y": 0,
            "text": "Not estimable",
            "textangle": -90,
            "showarrow": False,
            "yanchor": "bottom",
        }
        for place, effect in enumerate(effects)
        if effect.value is None
    ]
    x = named_axis(
        range(1, len(effects) + 1), "Tenth of the ranking, best first", range=[-0.6, 9.6]
    )
    y = axis("Gain in the chance of a good outcome", tickformat="+.0%", hoverformat="+.1%")
    return figure([trace], x, y, 400, annotations=gaps)


def top_decile(top: Sequence[float], everyone: Sequence[float]) -> go.Figure:
    traces = [
        bars(list(shares), name, shade, texttemplate="%{y:.0%}")
        for name, shares, shade in (("Top tenth", top, BLUE), ("Everyone", everyone, GREY))
    ]
    names = [
        f"{name}<br>{meaning.replace(', ', ',<br>')}"
        for name, meaning in zip(CLASSES, MEANINGS, strict=True)
    ]
    y = axis("Mean predicted probability", tickformat=".0%", hoverformat=".1%")
    return figure(traces, named_axis(CLASSES) | {"ticktext": names}, y)
