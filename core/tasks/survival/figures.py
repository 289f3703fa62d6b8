"""Charts of time: forecasts, one case's curve, and the history that they rest on."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...base.arrays import Floats
from ...evaluation.incidence import Incidence
from ...evaluation.intervals import Estimate
from ...present.figures.style import (
    AS_SHARE,
    BLUE,
    FAINT,
    ORANGE,
    axis,
    band,
    bars,
    colour,
    figure,
    height_for,
    label,
    line,
    named_axis,
    values,
    whiskers,
)


def by_mark(names: Sequence[str], found: Sequence[Estimate], title: str) -> go.Figure:
    trace = bars(values(found), title, ORANGE, error_y=whiskers(found))
    return figure(
        [trace], named_axis(names), axis(title, hoverformat=",.1f"), 300, showlegend=False
    )


def by_group(names: Sequence[str], found: Sequence[Estimate], title: str) -> go.Figure:
    trace = bars(values(found), title, ORANGE, across=True, error_x=whiskers(found))
    y = named_axis(names, autorange="reversed")
    return figure(
        [trace], axis(title, hoverformat=",.1f"), y, height_for(len(names)), showlegend=False
    )


def case_curves(marks: Floats, curves: Mapping[str, Floats], unit: str) -> go.Figure:
    traces = [
        line([0, *marks], [0, *curve], name, shade)
        for (name, curve), shade in zip(curves.items(), (ORANGE, BLUE), strict=False)
    ]
    x = axis(label(f"{unit[0].upper()}{unit[1:]} ahead"))
    return figure(traces, x, axis("Chance of the event by then", **AS_SHARE), 300)


def incidences(
    times: Floats, found: Mapping[str, Incidence], unit: str, surviving: bool
) -> go.Figure:
    traces = []
    for place, (name, one) in enumerate(found.items()):
        known = ~np.isnan(one.value)
        shares = np.array([one.value, one.low, one.high])[:, known]
        value, *bounds = 1 - shares if surviving else shares
        if len(found) <= 4:
            estimates = list(map(Estimate.of, value, *bounds, strict=True))
            traces.append(band(times[known].tolist(), estimates, colour(place)))
        traces.append(line(times[known], value, label(name), colour(place)))
    title = "Share still there" if surviving else "Share that has had the event"
    return figure(traces, _served(unit), axis(title, **AS_SHARE), showlegend=len(found) > 1)


def exits(names: Sequence[str], events: Floats, others: Floats, unit: str) -> go.Figure:
    traces = [bars(events, "The event", ORANGE)]
    traces += [bars(others, "Other exits", FAINT)] * bool(others.any())
    x = named_axis(names, _served(unit)["title"]["text"])
    return figure(traces, x, axis("Exits"), 320, barmode="stack")


def rates(names: Sequence[str], found: Sequence[Estimate], unit: str, span: str) -> go.Figure:
    trace = bars(values(found), "Rate", ORANGE, error_y=whiskers(found))
    y = axis(label(f"Events per 100, in {span}"), hoverformat=".1f")
    return figure([trace], named_axis(names, _served(unit)["title"]["text"]), y, 320)


def _served(unit: str) -> dict[str, Any]:
    return axis(label(f"{unit[0].upper()}{unit[1:]} served"))
