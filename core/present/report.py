"""The report to hand over. It is made from the summary, which holds no rows."""

from ..base.errors import counted, quoted
from ..engine.result import Result, RiskResult, RiskSummary, UpliftResult
from ..evaluation.thresholds import RULES
from ..methods.models.catalogue import MODELS
from ..methods.uplift.catalogue import UPLIFT_METHODS
from ..store.recipe_file import recipe_text
from ..tasks.risk.points import card_of, points_table, scale_text
from ..tasks.uplift import figures as uplift
from . import desk_tables, findings, tables
from .balance_table import BALANCE_TITLE, balance_caption, balance_rows
from .figures import desk, explanations, performance
from .report_page import Section, page
from .wording import words_for

_LIMITS = (
    "The figures hold for rows like those in the file, at the time that they were recorded.",
    "Intervals are 95%, and cover the luck of the held-out rows but not of the training rows.",
    (
        "Column roles were suggested from the whole table. Everything else was learnt from "
        "training rows only."
    ),
)


def report(result: Result) -> str:
    summary = result.summary
    own = _risk_sections(result) if isinstance(result, RiskResult) else _uplift_sections(result)
    first, *middle, limits = own
    data = Section("Data and exclusions").text(
        f"The model was built on {counted(summary.rows, 'row')} of “{summary.data_name}”, and uses "
        f"{quoted(summary.features, limit=20)}. {_definitions(result)}"
    )
    method = Section("Method").text(
        f"{summary.method}. {_about(result)} It was tested on "
        f"{counted(summary.held_out_rows, 'held-out row')}: "
        f"{summary.split}. The saved model was then fitted on all rows."
    )
    if isinstance(result, RiskResult):
        _add_training_rows(method, result.summary)
    record = Section("Recipe, data hash and versions").items(
        [
            f"SHA-256 of the data: {summary.data_digest}",
            (
                "Trained with "
                f"{', '.join(f'{name} {version}' for name, version in summary.versions.items())}."
            ),
            (
                "To reproduce the figures, save the text below as recipe.toml and run: "
                "risklift run "
                "recipe.toml FILE"
            ),
        ]
    )
    sections = [
        first,
        data.items(summary.notes),
        method,
        *middle,
        limits.items(_LIMITS),
        record.code(recipe_text(result.recipe)),
    ]
    return page(f"{result.task.kind.capitalize()} model for {summary.data_name}", sections)


def _definitions(result: Result) -> str:
    target = result.task.target if isinstance(result, RiskResult) else result.task.outcome
    sides = (" or ".join(f"“{value}”" for value in values) for values in reversed(target.groups))
    return f"It tells rows where “{target.column}” is {' from those where it is '.join(sides)}."


def _about(result: Result) -> str:
    if isinstance(result, RiskResult):
        return MODELS[result.task.stage.model.name].help
    return UPLIFT_METHODS[result.task.method.name].help


def _add_training_rows(method: Section, summary: RiskSummary) -> None:
    """What a sampler, or the genetic network, did to the rows that were learnt from."""
    if summary.balance:
        about = balance_caption(summary.balance, summary.held_out_rows)
        method.text(f"{BALANCE_TITLE}. {about}")
        method.table(balance_rows(summary.balance, summary.classes))
    if summary.clusters:
        method.text(findings.CLUSTERS).table(tables.cluster_rows(summary))


def _risk_sections(result: RiskResult) -> list[Section]:
    summary, model, words = result.summary, result.model, words_for(result.recipe.roles)
    series = performance.by_class(summary)
    metrics = [
        {k: v for k, v in row.items() if k != "Meaning"} for row in tables.metric_rows(summary)
    ]
    results = Section("Held-out results").table(metrics).chart("ROC curve", performance.roc(series))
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
        explanations.importance(summary.importances, explanations.score_unit(len(summary.classes))),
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
            f"Rows are {words.flagged} from a risk of {model.threshold:.1%}: {RULES[rule.kind]}."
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
    finding = Section("Finding").text(findings.finding(result)).text(summary.notice)
    if summary.profit and model.threshold is not None:
        finding.text(desk_tables.profit_finding(summary.profit, model.threshold, words))
    limits = Section("Limits").text(
        f"Drivers describe the model, not cause and effect. {words.caveat}"
    )
    return [finding, results, drivers, cut_off, fairness, limits]


def _uplift_sections(result: UpliftResult) -> list[Section]:
    summary = result.summary
    answers = [
        {"Question": q, "Answer": a, "Figures": f} for q, a, f in findings.questions(summary)
    ]
    results = Section("Held-out results").table(
        tables.four_class_rows(summary.class_counts, summary.counts_after)
    )
    results.text(None if summary.verdict.comparable else findings.NOT_COMPARABLE)
    results.chart("Qini curve", uplift.qini(summary.curves))
    if summary.deciles:
        results.chart("Uplift by tenth", uplift.deciles(summary.deciles))
    results.chart("Overlap", uplift.overlap(summary.overlap)).chart(
        "How alike the arms are", uplift.balance(summary.overlap)
    )
    drivers = Section("Drivers").text(
        f"SHAP values of trees that imitate the model, and match {summary.fidelity:.0%} of "
        "its variation."
    )
    drivers.chart("What drives uplift", explanations.importance(summary.importances, "probability"))
    finding = (
        Section("Finding").text(findings.finding(result)).text(findings.arms(result)).table(answers)
    )
    return [finding, results, drivers, Section("Limits").text(findings.assumption(summary))]
