"""Results as rows of plain text, for pages and reports alike."""

from collections.abc import Sequence

from ..engine.recipe import Stage
from ..engine.result import RiskSummary
from ..evaluation.metrics import METRICS
from ..methods.uplift.classes import CLASSES, MEANINGS
from ..methods.uplift.column_tests import Selection
from ..tasks.uplift.grid_result import UpliftGrid
from ..tasks.uplift.targeting.segments import Segment
from ..tasks.uplift.treatments import Candidate
from .findings import points

Rows = list[dict[str, str]]
PLAIN = "Plain"  # a model with no selector and no sampler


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


def four_class_rows(counts: Sequence[int], resampled: Sequence[int] | None = None) -> Rows:
    return [
        {
            "Class": name,
            "Meaning": MEANINGS[k],
            "Rows": f"{counts[k]:,}",
            "Share": f"{counts[k] / sum(counts):.1%}",
        }
        | ({"After balancing": f"{resampled[k]:,}"} if resampled else {})
        for k, name in enumerate(CLASSES)
    ]


def filter_rows(selection: Selection) -> Rows:
    return [
        {
            "Column": test.column,
            "Score": figure_text(test.score, ".2f"),
            "p-value": test.skipped or figure_text(test.p_value, ".2g"),
            "Terms tested": str(test.freedom),
            "Kept": "Yes" if test.column in selection.kept else "",
        }
        for test in selection.tests
    ]


def segment_rows(segments: Sequence[Segment]) -> Rows:
    return [
        {
            "Who": segment.rule,
            "Rows": f"{segment.members.sum():,}",
            "Predicted": f"{segment.predicted * 100:+.1f} points",
            "Held-out effect (95%)": points(segment.effect),
        }
        for segment in segments
    ]


def candidate_rows(candidates: Sequence[Candidate]) -> list[dict[str, str | int]]:
    """The counts stay numbers, so that the table can be sorted by them."""
    return [
        {
            "Column": candidate.treatment.column,
            "Treated if": candidate.treatment.names[1],
            "Treated rows": candidate.treated,
            "Control rows": candidate.control,
            "Gap in the good rate (95% interval)": points(candidate.difference),
        }
        for candidate in candidates
    ]


def variant_name(stage: Stage) -> str:
    return " + ".join(stage.steps()[:-1]) or PLAIN


def uplift_grid_rows(grid: UpliftGrid) -> Rows:
    return [
        {
            "Classifier": cell.stage.steps()[-1],
            "Variant": variant_name(cell.stage),
            "Adjusted Qini": cell.error or cell.qini.text(),
            "Unadjusted Qini": cell.unadjusted_qini.text(),
            "Four-class accuracy": cell.accuracy.text(".1%"),
        }
        for cell in grid.cells
    ]


def figure_text(value: float | None, pattern: str = ".3f") -> str:
    return "" if value is None else f"{value:{pattern}}"
