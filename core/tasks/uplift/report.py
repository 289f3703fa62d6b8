"""An uplift model's sections of the report."""

from ...engine.section import FINDING, LIMITS, RESULTS, Section
from ...present.figures import explanations
from . import figures, findings, tables
from .result import UpliftResult


def sections(result: UpliftResult) -> list[Section]:
    summary = result.summary
    answers = [
        {"Question": q, "Answer": a, "Figures": f} for q, a, f in findings.questions(summary)
    ]
    results = Section(RESULTS).table(
        tables.four_class_rows(summary.class_counts, summary.counts_after)
    )
    results.text(None if summary.verdict.comparable else findings.NOT_COMPARABLE)
    results.chart("Qini curve", figures.qini(summary.curves))
    if summary.deciles:
        results.chart("Uplift by tenth", figures.deciles(summary.deciles))
    results.chart("Overlap", figures.overlap(summary.overlap)).chart(
        "How alike the arms are", figures.balance(summary.overlap)
    )
    drivers = Section("Drivers").text(
        f"SHAP values of trees that imitate the model, and match {summary.fidelity:.0%} of "
        "its variation."
    )
    drivers.chart("What drives uplift", explanations.importance(summary.importances, "probability"))
    finding = (
        Section(FINDING)
        .text(result.finding())
        .text(findings.arms(result.task, summary))
        .table(answers)
    )
    return [finding, results, drivers, Section(LIMITS).text(findings.assumption(summary))]
