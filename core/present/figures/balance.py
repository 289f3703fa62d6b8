"""The rows that a sampler kept, dropped and made."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ...methods.balance.changes import FATES, BalancePicture
from .style import axis, colour, figure, label

# In the order of drawing within a class, so that the real rows in use lie on top.
MARKS = {
    "dropped": {"symbol": "x-thin-open", "opacity": 0.4},
    "made": {"symbol": "diamond-open", "opacity": 0.55},
    "kept": {"symbol": "circle", "opacity": 0.7},
}


def balance_picture(picture: BalancePicture, classes: Sequence[str]) -> go.Figure:
    # The class with most real rows goes first, or it would bury the rare ones.
    real = np.bincount(picture.labels[picture.fates != FATES.index("made")], minlength=len(classes))
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": points[:, 0],
            "y": points[:, 1],
            "name": f"{label(classes[k])}: {fate}",
            "marker": {"color": colour(k), "size": 6, **marks},
            "hoverinfo": "name",
        }
        for k in np.argsort(-real, kind="stable").tolist()
        for fate, marks in MARKS.items()
        if len(
            points := picture.points[(picture.labels == k) & (picture.fates == FATES.index(fate))]
        )
    ]
    bare = {"showticklabels": False, "zeroline": False}
    return figure(traces, axis("First component", **bare), axis("Second component", **bare), 400)
