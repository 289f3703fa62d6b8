"""A time model's sections of the report: a risk model's, with its forecast and evidence."""

from ...engine.section import FINDING, LIMITS, RESULTS, Section
from ..risk import report as risk
from . import figures, tables
from .result import TimeResult


def sections(result: TimeResult) -> list[Section]:
    summary = result.summary
    shared = {section.title: section for section in risk.sections(result)}
    shared[FINDING].text(tables.history_text(summary)).items(summary.caveats)
    evidence = Section(RESULTS).table(tables.evidence_rows(summary))
    evidence.text(f"Every risk is the chance of the event{result.within}. {tables.WINDOWS}")
    evidence.text(tables.back_test_caveat(result.task.timing))
    shared[RESULTS].parts[:0] = evidence.parts
    shared[LIMITS].text(
        "The forecast covers only the cases that are open now, and assumes that the coming "
        "horizon is like the past."
    )
    forecast = Section("Forecast")
    if summary.open_rows:
        chart = figures.by_mark(result.mark_names, summary.by_mark, "Expected events")
        forecast.chart("Expected events, with 95% intervals", chart)
    return [*[forecast] * bool(forecast.parts), *shared.values()]
