"""A risk model's held-out results."""

import streamlit as st

from risklift.core.evaluation.metrics import METRICS
from risklift.core.evaluation.thresholds import RULES
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import performance
from risklift.core.present.findings import tested_on
from risklift.core.present.wording import words_for
from risklift.core.tasks.risk import tables
from risklift.core.tasks.risk.points import card_of, points_table, scale_text
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.tasks.survival.result import TimeResult

from . import display
from .balance import show_balance
from .buttons import table_download
from .clusters import show_clusters
from .learning import show_learning
from .time_results import show_time_evidence
from .two_stage import show_buckets


def show_risk_result(result: RiskResult, with_answer: bool = True) -> None:
    summary, threshold = result.summary, result.model.threshold
    two_classes = threshold is not None
    if with_answer:
        display.answer(result.finding())
    if summary.notice:
        st.warning(for_markdown(summary.notice))
    if isinstance(result, TimeResult):
        show_time_evidence(result)
    headline = ("auc", "pr_auc", "ks", "f1") if two_classes else ("auc", "accuracy", "f1", "mcc")
    display.figures(
        [
            (METRICS[name].label, summary.metrics[name], ".3f", METRICS[name].help)
            for name in headline
        ]
    )
    st.caption(
        for_markdown(
            tested_on(summary)
            + ("" if two_classes else " AUC, precision, recall and F1 are means over the classes.")
        )
    )
    series = performance.by_class(summary.classes, summary.curves)
    roc, precision, calibration, confusion = (*st.columns(2), *st.columns(2))
    with roc:
        display.chart(performance.roc(series), "ROC curve")
    with precision:
        display.chart(performance.precision_recall(series), "Precision and recall")
    with calibration:
        caption = "On the dashed line, a risk of 8% means 8 in 100."
        display.chart(performance.calibration(series), "Calibration", caption)
    with confusion:
        caption = "Each row is put in its likeliest class."
        if two_classes:
            rule = result.task.threshold.kind
            caption = (
                f"The model flags a risk of {threshold:.1%} or more{result.within}: {RULES[rule]}."
            )
            if rule != "fixed":
                caption += " For this matrix, it was chosen without the held-out rows."
        display.chart(
            performance.confusion(summary.confusion, summary.classes), "Confusion matrix", caption
        )
    display.grid(tables.metric_rows(summary))
    if not two_classes:
        display.grid(tables.class_rows(summary))
    if card := card_of(result.model):
        st.subheader("The scorecard")
        st.write(
            "Add one bin's points from each column to the starting points. "
            f"{scale_text(card, threshold, words_for(result.recipe.roles).flagged)}"
        )
        display.grid(points := points_table(result.model))
        table_download("Points table", "scorecard", lambda: points)
    show_balance(result)
    if summary.learning:
        show_learning(
            summary.learning, "From the final fit on all rows, before calibration and the cut-off."
        )
    if summary.clusters:
        show_clusters(summary)
    if summary.buckets:
        show_buckets(summary.buckets)
    display.notes(summary.notes)
