"""What each cluster's cut-off kept."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ...methods.models.clusters import Cluster
from .style import BLUE, GREY, axis, bars, figure, named_axis


def rows_by_cluster(clusters: Sequence[Cluster]) -> go.Figure:
    traces = [
        bars([one.kept for one in clusters], "Kept", BLUE),
        bars([one.rows - one.kept for one in clusters], "Beyond the cut-off", GREY),
    ]
    names = named_axis(range(1, len(clusters) + 1), "Cluster")
    return figure(traces, names, axis("Rows"), 280, barmode="stack")
