"""Setting up the first of two stages, and showing how it did."""

import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.data.buckets import bucket_columns, parse_cuts, suggest_buckets
from risklift.core.data.reading.spelling import number_label
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import performance
from risklift.core.project.draft import Draft
from risklift.core.tasks.risk.findings import bucket_finding
from risklift.core.tasks.risk.summary import BucketSummary
from risklift.core.tasks.risk.task import FirstStage

from . import display, settings
from .inputs import held, one_of, some_of, toggle


def first_stage_options(draft: Draft) -> None:
    about = (
        "A first model predicts an ordered bucket, such as a credit limit, and the risk model may "
        "use that prediction. New applicants need no bucket of their own."
    )
    draft.two_stages = toggle(
        "Predict a credit bucket first", "two stages", draft.two_stages, help=about
    )
    if not draft.two_stages:
        return
    table, first = draft.table, draft.first
    left, right = st.columns([1, 3])
    with left:
        columns = [name for name in bucket_columns(table) if name != draft.chosen_target().column]
        now = first.target.column if first else None
        column = one_of("Bucket", "bucket column", now, columns, placeholder="Choose a column")
    if column is None:
        return
    if first is None or column != first.target.column:
        draft.first = first = FirstStage(target=suggest_buckets(table, column))
    target = first.target
    with right:
        if target.cuts:
            now = "; ".join(map(number_label, target.cuts))
            about = "Each bucket runs from one of these up to the next."
            typed = held(st.text_input, "Cut at", "bucket cuts", now, help=about)
            try:
                target = target if typed == now else parse_cuts(column, typed)
            except UserError as error:
                st.error(for_markdown(error))
        else:
            levels = list(table.labels(column).cat.categories)
            classes = some_of("Buckets, lowest first", "bucket order", target.classes, levels)
            target = target.but(classes=classes)
    stage = settings.stage_steps("first", first.stage, "risk", prefix="Bucket")
    draft.first = FirstStage(target=target, stage=stage)


def show_buckets(found: BucketSummary) -> None:
    st.subheader("The first stage")
    st.write(for_markdown(bucket_finding(found)))
    display.figures(
        [
            ("Accuracy", found.accuracy, ".1%", "The share put in the right bucket."),
            (
                "Within one bucket",
                found.within_one,
                ".1%",
                f"Always naming one bucket gets {found.baseline_within_one:.0%} at best.",
            ),
            ("Macro F1", found.macro_f1, ".3f", "F1 averaged over the buckets."),
            ("Gain in AUC", found.auc_gain, "+z.3f", "Against the same risk model with no bucket."),
        ]
    )
    caption = f"Predicted from {', '.join(found.features)}."
    display.chart(performance.confusion(found.confusion, found.names), "Buckets, in order", caption)
