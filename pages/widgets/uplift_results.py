"""An uplift model's held-out results."""

import streamlit as st

from risklift.core.methods.uplift.column_tests import Selection
from risklift.core.present.escaping import for_markdown
from risklift.core.present.findings import tested_on
from risklift.core.project.view import Tabs
from risklift.core.tasks.uplift import figures, findings, tables
from risklift.core.tasks.uplift.result import UpliftResult
from risklift.core.tasks.uplift.verdict import MOST_OUTSIDE, OVERLAP

from . import display
from .inputs import lazy_tabs


def show_uplift_result(result: UpliftResult, with_answer: bool = True) -> None:
    summary = result.summary
    if with_answer:
        display.answer(result.finding())
    st.subheader("Can I trust it?")
    st.write(for_markdown(findings.arms(result.task, summary)))
    for place, (question, reply, detail) in zip(
        st.columns(3), findings.questions(summary), strict=True
    ):
        with place.container(border=True, height="stretch", gap=None):
            st.markdown(f"**{question}**")
            st.markdown(f"### {reply}", anchors=False)
            st.caption(for_markdown(detail))
    st.caption(for_markdown(findings.assumption(summary)))
    offer = (
        "Rank by risk instead, or plan a randomised pilot"
        if summary.verdict.doubts
        else "Choose whom to treat"
    )
    st.page_link("pages/targeting.py", label=offer, icon=":material/arrow_forward:")

    ranking, arms, classes = lazy_tabs(
        Tabs.UPLIFT, ["The ranking", "Treated against control", "Classes and columns"]
    )
    if ranking.open:
        with ranking:
            if not summary.verdict.comparable:
                st.warning(findings.NOT_COMPARABLE)
            curve, tenths = st.columns(2)
            with curve:
                ends_at = "average effect" if summary.curve else "raw difference"
                caption = (
                    f"It ends at the {ends_at} among the {summary.held_out_rows:,} rows that "
                    "were ranked."
                )
                display.chart(figures.qini(summary.curves), "Qini curve", caption)
            if summary.deciles:
                with tenths:
                    display.chart(figures.deciles(summary.deciles), "Uplift by tenth")
            display.chart(
                figures.top_decile(summary.top_decile, summary.everyone),
                "The four classes in the top tenth",
            )
    if arms.open:
        with arms:
            left, right = st.columns(2)
            with left:
                caption = (
                    f"{summary.verdict.outside_overlap:.0%} of rows had a chance under "
                    f"{OVERLAP:.0%} or over {1 - OVERLAP:.0%}. Above {MOST_OUTSIDE:.0%} of rows, "
                    "the arms are too unalike to compare."
                )
                display.chart(figures.overlap(summary.overlap), "Overlap", caption)
            with right:
                caption = "After weighting, differences should lie left of the dashed line."
                display.chart(figures.balance(summary.overlap), "How alike the arms are", caption)
    if classes.open:
        with classes:
            display.grid(tables.four_class_rows(summary.class_counts, summary.counts_after))
            show_selection(summary.selection, "model")
    st.caption(for_markdown(tested_on(summary)))
    display.notes(summary.notes)


def show_selection(selection: Selection | None, owner: str) -> None:
    if selection is None:
        return
    if selection.sizes:
        caption = f"Measured on folds of the {owner}'s training rows, so the test rows had no say."
        display.chart(figures.sweep(selection), "Qini as the weakest columns are dropped", caption)
    display.grid(tables.filter_rows(selection))
