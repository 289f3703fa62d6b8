"""The genetic network's clusters."""

from risklift.core.present.figures.clusters import rows_by_cluster
from risklift.core.tasks.risk.findings import CLUSTERS
from risklift.core.tasks.risk.summary import RiskSummary
from risklift.core.tasks.risk.tables import cluster_rows

from . import display


def show_clusters(summary: RiskSummary) -> None:
    display.chart(
        rows_by_cluster(summary.clusters),
        "Clusters and their cut-offs",
        CLUSTERS,
    )
    display.grid(cluster_rows(summary))
