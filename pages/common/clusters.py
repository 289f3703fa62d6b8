"""The genetic network's clusters."""

from core.output.figures.clusters import rows_by_cluster
from core.output.findings import CLUSTERS
from core.output.tables import cluster_rows
from core.study.result import RiskSummary

from . import display


def show_clusters(summary: RiskSummary) -> None:
    display.chart(
        rows_by_cluster(summary.clusters),
        "Clusters and their cut-offs",
        CLUSTERS,
    )
    display.grid(cluster_rows(summary))
