"""An uplift model's held-out results."""

import streamlit as st

from core.output import tables
from core.output.escaping import for_markdown
from core.output.figures import uplift as figures
from core.output.findings import finding
from core.study.result import UpliftResult

from . import display


def show_uplift_result(result: UpliftResult) -> None:
    summary, metrics = result.summary, result.summary.metrics
    display.answer(finding(result))
    display.figures(
        [
            (
                "Average effect",
                metrics["effect"],
                "+.1%",
                "The gain in the chance of a good outcome.",
            ),
            ("Qini", metrics["qini"], ".3f", "The area between the curve and the random line."),
            ("Unadjusted Qini", metrics["unadjusted_qini"], ".3f", "Right only if randomised."),
        ]
    )
    st.caption(
        for_markdown(
            f"{summary.method}, tested on {summary.held_out_rows:,} rows: {summary.split}."
        )
    )
    curve, tenths, top, counts = (*st.columns(2), *st.columns(2))
    with curve:
        display.chart(figures.qini({"By uplift": summary.curve}), "Qini curve")
    with tenths:
        display.chart(figures.deciles(summary.deciles), "Uplift by decile")
    with top:
        display.chart(figures.top_decile(summary.top_decile, summary.everyone), "The top decile")
    with counts:
        st.markdown("**The four classes**")
        display.grid(tables.four_class_rows(summary))
    display.notes(summary.notes)
