"""Charts for choosing whom to treat."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ....base.arrays import Floats
from ....present.figures.style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    axis,
    band,
    figure,
    line,
    reference,
    values,
)
from .plan import AT_RANDOM, STRATEGIES, TreatmentPlan
from .valuation import KINDS, kinds_of

MOST_DOTS = 2_000
KIND_COLOURS: Sequence[str] = (GREEN, BLUE, GREY, ORANGE)


def net_gain(plan: TreatmentPlan) -> go.Figure:
    traces = []
    for (basis, name), shade in zip(STRATEGIES.items(), (BLUE, ORANGE), strict=True):
        curve = plan.curve(basis)
        counts = [point.count for point in curve]
        traces.append(line(counts, values(point.net for point in curve), name, shade))
        if basis == plan.basis:
            known = [point for point in curve if point.net.value is not None]
            traces.append(band([one.count for one in known], [one.net for one in known], shade))
            traces.append(reference([0, counts[-1]], [0, curve[-1].net.value], AT_RANDOM))
    chosen = {
        "type": "scatter",
        "mode": "markers",
        "x": [plan.count],
        "y": [plan.outcome(plan.basis, plan.count).net.value],
        "name": "This plan",
        "marker": {"symbol": "diamond", "size": 14, "color": GREEN},
    }
    y = axis("Net gain", hoverformat=",.0f", zeroline=True, zerolinecolor=GREY)
    return figure([*traces, chosen], axis("People treated", tickformat=",d"), y, 340)


def kinds_map(uplift: Floats, risk: Floats, seed: int) -> go.Figure:
    """The dots are a sample; the counts in the legend are of everyone."""
    kinds = kinds_of(uplift, risk)
    drawn = np.random.default_rng(seed).permutation(len(kinds))[:MOST_DOTS]
    traces = []
    for kind, (name, shade) in enumerate(zip(KINDS, KIND_COLOURS, strict=True)):
        rows = drawn[kinds[drawn] == kind]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                # Plotly leaves a trace with no points out of the legend.
                "x": risk[rows] if len(rows) else [None],
                "y": uplift[rows] if len(rows) else [None],
                "name": f"{name}: {(kinds == kind).sum():,}",
                "marker": {"size": 6, "opacity": 0.7, "color": shade},
                "hovertemplate": "Risk %{x:.0%}, uplift %{y:+.1%}<extra></extra>",
            }
        )
    x = axis("Risk of a bad outcome if left alone", tickformat=".0%")
    y = axis("Predicted uplift", tickformat="+.0%", zeroline=True, zerolinecolor=GREY)
    return figure(traces, x, y, 420)
