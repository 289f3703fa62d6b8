"""What the sampler did to the training rows."""

import streamlit as st

from core.output.balance_table import balance_rows
from core.output.figures.balance import balance_picture
from core.study.result import RiskResult

from . import display


def show_balance(result: RiskResult) -> None:
    summary, evidence = result.summary, result.evidence
    if summary.balance is None:
        return
    counts, chart = st.columns(2)
    with counts:
        st.markdown("**Rows per class, before and after balancing**")
        display.grid(balance_rows(summary.balance, summary.classes))
        one_of_several = sum(summary.balance.test) < summary.held_out_rows
        st.caption(
            ("These are the first fold's rows. " if one_of_several else "")
            + "Only training rows are balanced; test rows keep their natural shares."
        )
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
