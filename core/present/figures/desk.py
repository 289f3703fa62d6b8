"""Charts for cut-offs, fairness, vintages and what-if."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from ...base.arrays import Floats
from ...data.preparation import CategoryPlan, Plan
from ...data.text import cell_text
from ...data.vintages import Vintage
from ...evaluation.fairness import FOUR_FIFTHS, Audit
from ...evaluation.intervals import share_of
from ...evaluation.profit import Profit
from ..wording import Words
from .style import (
    AS_SHARE,
    BLUE,
    FAINT,
    GREY,
    ORANGE,
    axis,
    band,
    bars,
    figure,
    height_for,
    label,
    line,
    named_axis,
    reference,
    values,
    whiskers,
)


def _dot(x: Any, y: Any, name: str) -> dict[str, Any]:
    return line([x], [y], name, ORANGE, mode="markers", marker={"size": 13})


def profit_curve(profit: Profit, words: Words) -> go.Figure:
    traces = [
        band(profit.shares, profit.profits, BLUE),
        line(profit.shares, values(profit.profits), "Held-out rows", BLUE),
        reference([0, 1], [profit.passing_all.value] * 2, words.pass_all.capitalize()),
        _dot(profit.passed_share, profit.at_cut_off.value, "The cut-off"),
    ]
    return figure(
        traces,
        axis(f"Share {words.passed}, safest first", **AS_SHARE),
        axis("Profit", hoverformat=",.0f"),
    )


def event_rate_curve(profit: Profit, words: Words) -> go.Figure:
    traces = [
        line(profit.shares, profit.event_rates, "Held-out rows", BLUE),
        _dot(profit.passed_share, profit.event_rate.value, "The cut-off"),
    ]
    y = axis(f"Event rate among the {words.passed}", rangemode="tozero", **AS_SHARE)
    return figure(traces, axis(f"Share {words.passed}, safest first", **AS_SHARE), y)


def pass_rates(audit: Audit, words: Words) -> go.Figure:
    rates = [group.passed for group in audit.groups]
    shades = [FAINT if group.is_small else BLUE for group in audit.groups]
    top = max(group.passed.value or 0 for group in audit.groups if group.name == audit.reference)
    traces = [
        bars(
            values(rates),
            words.passed.capitalize(),
            shades,
            across=True,
            error_x=whiskers(rates),
            showlegend=False,
        ),
        reference(
            [FOUR_FIFTHS * top] * 2,
            [-0.5, len(rates) - 0.5],
            "Four fifths of the best-placed group",
        ),
    ]
    y = named_axis([group.name for group in audit.groups], autorange="reversed")
    return figure(traces, axis(f"Share {words.passed}", **AS_SHARE), y, height_for(len(rates)))


def vintage_rates(found: Sequence[Vintage]) -> go.Figure:
    rates = [share_of(one.events, one.resolved) for one in found]
    traces = [
        bars([one.unresolved_share for one in found], "No outcome yet", GREY, opacity=0.45),
        line(
            list(range(len(found))),
            values(rates),
            "Event rate of the rest",
            ORANGE,
            mode="lines+markers",
            error_y=whiskers(rates, ORANGE),
        ),
    ]
    return figure(
        traces, named_axis([one.name for one in found], tickangle=-45), axis("Share", **AS_SHARE)
    )


def swept(
    plan: Plan, points: Sequence[Any], risks: Floats, now: Any, threshold: float | None
) -> go.Figure:
    if isinstance(plan, CategoryPlan):
        traces = [
            bars(
                risks,
                "This case",
                [ORANGE if point == now else BLUE for point in points],
                showlegend=False,
            )
        ]
        x, span = named_axis(map(cell_text, points), label(plan.name)), [-0.5, len(points) - 0.5]
    else:
        traces = [line(list(points), risks, "This case", BLUE)]
        if now is not None:
            traces.append(_dot(now, risks[list(points).index(now)], "Now"))
        x, span = axis(label(plan.name)), [points[0], points[-1]]
    if threshold is not None:
        traces.append(reference(span, [threshold] * 2, "The cut-off"))
    title = "Chance of the class" if threshold is None else "Risk"
    return figure(traces, x, axis(title, rangemode="tozero", **AS_SHARE), 320)
