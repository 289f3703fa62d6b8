"""A risk result as rows of plain text, for pages and reports alike."""

from ...evaluation.metrics import METRICS
from ...present.tables import Rows, figure_text
from .summary import RiskSummary


def metric_rows(summary: RiskSummary) -> Rows:
    rows = []
    for name, metric in METRICS.items():
        held_out, training = summary.metrics[name], summary.training[name]
        gap = None if training is None or held_out.value is None else training - held_out.value
        rows.append(
            {
                "Metric": metric.label,
                "Held out (95% interval)": held_out.text(),
                "No model": figure_text(summary.baseline.get(name)),
                "Training": figure_text(training),
                "Gap": figure_text(gap, "+.3f"),
                "Meaning": metric.help,
            }
        )
    return rows


def class_rows(summary: RiskSummary) -> Rows:
    shown = ("auc", "precision", "recall", "f1")
    return [
        {"Class": name, "Rows": f"{count:,}"}
        | {METRICS[key].label: found[key].text() for key in shown}
        for name, count, found in zip(
            summary.classes, summary.class_counts, summary.by_class, strict=True
        )
    ]


def cluster_rows(summary: RiskSummary) -> Rows:
    """A column for each cluster: its size and cut-off, then its centre."""
    titles = ["Class", "Rows", "Rows kept", "Cut-off", "Fuzzifier"]
    names = list(dict.fromkeys(name for one in summary.clusters for name in one.centre))
    columns = {"Item": [*titles, *(f"Centre: {name}" for name in names)]}
    for number, one in enumerate(summary.clusters, 1):
        columns[f"Cluster {number}"] = [
            *(summary.classes[one.label], f"{one.rows:,}", f"{one.kept:,}"),
            *(f"{one.cut_off:.2f}", f"{one.fuzzifier:g}"),
            *(one.centre.get(name, "Too few rows") for name in names),
        ]
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
