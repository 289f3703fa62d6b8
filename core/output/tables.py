"""Results as rows of plain text, for pages and reports alike."""

from ..evaluation.metrics import METRICS
from ..study.result import RiskSummary, UpliftSummary
from ..uplift.classes import CLASSES, MEANINGS

Rows = list[dict[str, str]]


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


def four_class_rows(summary: UpliftSummary) -> Rows:
    return [
        {
            "Class": name,
            "Meaning": meaning,
            "Rows": f"{count:,}",
            "Share": f"{count / summary.rows:.1%}",
        }
        for name, meaning, count in zip(CLASSES, MEANINGS, summary.class_counts, strict=True)
    ]


def figure_text(value: float | None, pattern: str = ".3f") -> str:
    return "" if value is None else f"{value:{pattern}}"
