"""Charts of an uplift model's held-out results."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from ...evaluation.intervals import Estimate
from ...evaluation.qini import QiniCurve
from ...methods.uplift.column_tests import Selection
from ...methods.uplift.lgwum import CLASSES
from ...present.figures.style import (
    AS_SHARE,
    BLUE,
    GREY,
    ORANGE,
    axis,
    band,
    bars,
    colour,
    figure,
    height_for,
    line,
    named_axis,
    reference,
    values,
    whiskers,
)
from .overlap import Overlap
from .task import MEANINGS

TREATED_SHARE = axis("Share treated, best first", tickformat=".0%")


def qini(curves: Mapping[str, QiniCurve], shaded: bool = True) -> go.Figure:
    """Curves that end at the same effect; the first one carries the interval."""
    first = next(iter(curves.values()))
    traces = [band(first.shares, first.gains, colour(0))] if shaded else []
    traces += [
        line(curve.shares, values(curve.gains), name, colour(position))
        for position, (name, curve) in enumerate(curves.items())
    ]
    traces.append(reference([0, 1], [0, first.gains[-1].value], "At random"))
    y = axis("Extra good outcomes, as a share of all rows", tickformat=".1%", hoverformat=".2%")
    beside = {"legend": {"orientation": "v"}} if len(curves) > 3 else {}
    return figure(traces, TREATED_SHARE, y, 400, **beside)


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
    y = axis("Mean predicted probability", **AS_SHARE)
    return figure(traces, named_axis(CLASSES) | {"ticktext": names}, y)


def top_deciles(tops: Mapping[str, Sequence[float]]) -> go.Figure:
    traces = [
        bars(
            [shares[k] for shares in tops.values()],
            f"{name}: {MEANINGS[k]}",
            colour(k),
            across=True,
            texttemplate="%{x:.0%}",
        )
        for k, name in enumerate(CLASSES)
    ]
    x = axis("Mean predicted probability", **AS_SHARE)
    return figure(
        traces,
        x,
        named_axis(tops, autorange="reversed"),
        height_for(len(tops), 30),
        barmode="stack",
    )


def overlap(found: Overlap) -> go.Figure:
    middles = [(band + 0.5) / len(found.control) for band in range(len(found.control))]
    traces = [
        bars([count / sum(counts) for count in counts], name, shade) | {"x": middles}
        for name, counts, shade in (
            ("Controls", found.control, GREY),
            ("Treated", found.treated, BLUE),
        )
    ]
    x = axis("Chance of being treated, given the features", tickformat=".0%", range=[0, 1])
    return figure(traces, x, axis("Share of the arm", **AS_SHARE), 400)


def balance(found: Overlap) -> go.Figure:
    shown = dict(list(found.balance.items())[:12])
    traces = [
        line(
            [pair[k] for pair in shown.values()],
            list(range(len(shown))),
            name,
            shade,
            mode="markers",
            marker={"size": 10},
        )
        for k, (name, shade) in enumerate((("Raw", ORANGE), ("Weighted", BLUE)))
    ]
    traces.append(reference([0.1, 0.1], [-0.5, len(shown) - 0.5], "Alike enough"))
    x = axis(
        "Difference between the arms, in standard deviations", rangemode="tozero", hoverformat=".2f"
    )
    return figure(traces, x, named_axis(shown, autorange="reversed", showgrid=True), 400)


def sweep(selection: Selection) -> go.Figure:
    kept = selection.qinis[selection.sizes.index(len(selection.kept))]
    traces = [
        line(
            selection.sizes,
            values(selection.qinis),
            "Adjusted Qini",
            BLUE,
            mode="lines+markers",
            error_y=whiskers(selection.qinis),
        ),
        line(
            [len(selection.kept)],
            [kept.value],
            "Chosen",
            ORANGE,
            mode="markers",
            marker={"size": 14},
        ),
    ]
    x = axis("Columns kept", tickvals=selection.sizes, autorange="reversed")
    return figure(traces, x, axis("Qini", hoverformat=".3f"))
