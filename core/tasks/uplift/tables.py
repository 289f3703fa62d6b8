"""An uplift result as rows of plain text, for pages and reports alike."""

from collections.abc import Sequence

from ...evaluation.intervals import Estimate
from ...methods.uplift.column_tests import Selection
from ...methods.uplift.lgwum import CLASSES
from ...present.tables import Rows, figure_text, variant_name
from .cell import UpliftComparison
from .findings import points
from .targeting.segments import Segment
from .task import MEANINGS
from .treatments import Candidate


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


def uplift_grid_rows(grid: UpliftComparison) -> Rows:
    return [
        {
            "Classifier": cell.pipeline.steps()[-1]
            if cell.task.learner.takes_classifier
            else cell.label,
            "Variant": variant_name(cell.pipeline),
            "Adjusted Qini": cell.error or cell.metrics["qini"].text(),
            "Unadjusted Qini": cell.metrics.get("unadjusted_qini", Estimate()).text(),
            "Four-class accuracy": cell.metrics.get("accuracy", Estimate()).text(".1%"),
        }
        for cell in grid.cells
    ]
