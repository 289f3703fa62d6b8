"""A risk model's sections of the report."""

from ...engine.section import FINDING, LIMITS, METHOD, RESULTS, Section
from ...evaluation.thresholds import RULES
from ...present import desk_tables
from ...present.balance_table import BALANCE_TITLE, balance_caption, balance_rows
from ...present.figures import desk, explanations, performance
from ...present.wording import words_for
from . import findings, tables
from .points import card_of, points_table, scale_text
from .result import RiskResult
from .summary import RiskSummary


def sections(result: RiskResult) -> list[Section]:
    summary, model, words = result.summary, result.model, words_for(result.recipe.roles)
    series = performance.by_class(summary.classes, summary.curves)
    metrics = [
        {k: v for k, v in row.items() if k != "Meaning"} for row in tables.metric_rows(summary)
    ]
    results = Section(RESULTS).table(metrics).chart("ROC curve", performance.roc(series))
    results.chart("Calibration", performance.calibration(series))
    results.chart("Confusion matrix", performance.confusion(summary.confusion, summary.classes))
    if summary.buckets:
        results.text(findings.bucket_finding(summary.buckets))
        results.chart(
            "Buckets", performance.confusion(summary.buckets.confusion, summary.buckets.names)
        )
    drivers = Section("Drivers").text(
        f"SHAP values on a sample of {summary.explained_rows:,} rows."
    )
    drivers.chart(
        "How much each column moves the score",
        explanations.importance(summary.importances, result.score_unit),
    )
    if card := card_of(model):
        rows = points_table(model).astype("str").fillna("").to_dict("records")
        drivers.table([{str(k): v for k, v in row.items()} for row in rows], "The scorecard")
        drivers.text(scale_text(card, model.threshold, words.flagged))
    cut_off, fairness = Section("Cut-off"), Section("Fairness")
    if model.threshold is None:
        results.table(tables.class_rows(summary))
    else:
        rule = result.task.threshold
        cut_off.text(
            f"Rows are {words.flagged} from a risk of {model.threshold:.1%}{result.within}: "
            f"{RULES[rule.kind]}."
        )
        if summary.profit:
            per = f", for each unit of “{rule.amount}”" if rule.amount else ""
            cut_off.text(f"{words.loss}: {rule.loss:,g}. {words.gain}: {rule.gain:,g}{per}.")
            cut_off.chart("Profit", desk.profit_curve(summary.profit, words))
        cut_off.table(desk_tables.band_rows(summary.bands), "Held-out rows by band of risk")
        for audit in summary.audits:
            fairness.text(desk_tables.audit_finding(audit, words))
            if desk_tables.large_groups(audit)[1:]:
                fairness.table(desk_tables.audit_rows(audit, words))
        fairness.text(
            None if summary.audits else "No column was audited, so nothing is known about fairness."
        )
    finding = Section(FINDING).text(result.finding()).text(summary.notice)
    if summary.profit and model.threshold is not None:
        finding.text(
            desk_tables.profit_finding(summary.profit, model.threshold, words, result.within)
        )
    limits = Section(LIMITS).text(
        f"Drivers describe the model, not cause and effect. {words.caveat}"
    )
    return [finding, _training_rows(summary), results, drivers, cut_off, fairness, limits]


def _training_rows(summary: RiskSummary) -> Section:
    """What a sampler, or the genetic network, did to the rows that were learnt from."""
    method = Section(METHOD)
    if summary.balance:
        about = balance_caption(summary.balance, summary.held_out_rows)
        method.text(f"{BALANCE_TITLE}. {about}")
        method.table(balance_rows(summary.balance, summary.classes))
    if summary.clusters:
        method.text(findings.CLUSTERS).table(tables.cluster_rows(summary))
    return method
