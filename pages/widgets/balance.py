"""What the sampler did to the training rows."""

import streamlit as st

from risklift.core.present.balance_table import BALANCE_TITLE, balance_caption, balance_rows
from risklift.core.present.figures.balance import balance_picture
from risklift.core.tasks.risk.result import RiskResult

from . import display


def show_balance(result: RiskResult) -> None:
    summary, evidence = result.summary, result.evidence
    if summary.balance is None:
        return
    counts, chart = st.columns(2)
    with counts:
        st.markdown(f"**{BALANCE_TITLE}**")
        display.grid(balance_rows(summary.balance, summary.classes))
        st.caption(balance_caption(summary.balance, summary.held_out_rows))
    if evidence and (picture := evidence.balance):
        shown = len(picture.points)
        sample = f"A random {shown:,} of" if shown < picture.rows else "All"
        with chart:
            display.chart(
                balance_picture(picture, summary.classes),
                "Rows kept, dropped and made",
                f"{sample} {picture.rows:,} real and made rows, on two principal components that "
                f"hold {picture.variance_share:.0%} of the real rows' variance. "
                "A copy lies under its original.",
            )
