"""Setting up the first of two stages, and showing how it did."""

import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.data.buckets import bucket_columns, suggest_buckets
from risklift.core.data.reading.spelling import number_label
from risklift.core.data.target import Target
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import performance
from risklift.core.project.project import Project
from risklift.core.project.settings import BucketSettings
from risklift.core.tasks.risk.findings import bucket_finding
from risklift.core.tasks.risk.summary import BucketSummary

from . import display, settings
from .inputs import one_of, some_of, text, toggle


def first_stage_options(project: Project) -> None:
    about = (
        "A first model predicts an ordered bucket, such as a credit limit, and the risk model may "
        "use that prediction. New applicants need no bucket of their own."
    )
    bucket = project.risk.bucket
    wanted = toggle("Predict a credit bucket first", "two stages", bucket.wanted, help=about)
    bucket = _bucket(project, bucket.but(wanted=True)) if wanted else bucket.but(wanted=False)
    project.risk = project.risk.but(bucket=bucket)


def _bucket(project: Project, bucket: BucketSettings) -> BucketSettings:
    table, target = project.table, bucket.target
    left, right = st.columns([1, 3])
    with left:
        answer = project.risk.chosen_target().column
        columns = [name for name in bucket_columns(table) if name != answer]
        now = target.column if target else None
        column = one_of("Bucket", "bucket column", now, columns, placeholder="Choose a column")
    if column is None:
        return bucket.but(target=None, unread_cuts=None)
    if target is None or column != now:
        target = suggest_buckets(table, column)
        bucket = bucket.but(target=target, unread_cuts=None)
    with right:
        if target.cuts:
            bucket = _cuts(bucket, target)
        else:
            levels = list(table.labels(column).cat.categories)
            classes = some_of("Buckets, lowest first", "bucket order", target.classes, levels)
            bucket = bucket.but(target=target.but(classes=classes))
    return bucket.but(
        pipeline=settings.pipeline_steps("first", bucket.pipeline, "risk", prefix="Bucket")
    )


def _cuts(bucket: BucketSettings, target: Target) -> BucketSettings:
    now = bucket.unread_cuts
    if now is None:
        now = "; ".join(map(number_label, target.cuts))
    about = "Each bucket runs from one of these up to the next."
    if (typed := text("Cut at", f"cuts of {target.column}", now, help=about)) != now:
        bucket = bucket.with_cuts(typed)
    try:
        bucket.first_stage()
    except UserError as error:
        st.error(for_markdown(error))
    return bucket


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
