"""What a time model has beyond a risk model's results: its forecast and its back-test."""

import streamlit as st

from risklift.core.evaluation.intervals import Estimate
from risklift.core.present.escaping import for_markdown
from risklift.core.tasks.survival import tables
from risklift.core.tasks.survival.result import TimeResult

from . import display


def show_time_evidence(result: TimeResult) -> None:
    summary = result.summary
    show_caveats(result)
    about = "Among the open rows, each scored by a model that did not train on it."
    shown = [(f"Expected in {for_markdown(summary.span)}", summary.forecast, ",.0f", about)]
    if test := summary.back_test:
        about = "A model that knew only what had happened one horizon ago, on the rows then open."
        shown += [
            ("Back-test: foreseen", test.foreseen, ",.0f", about),
            ("Back-test: actual", Estimate.of(test.events), ",.0f", about),
            ("Back-test: AUC", test.auc, ".3f", about),
        ]
    display.figures(shown)
    display.grid(tables.evidence_rows(summary))
    st.caption(tables.back_test_caveat(result.task.timing))
    st.subheader("On held-out people")
    st.caption(for_markdown(f"{tables.history_text(summary)} {tables.WINDOWS}"))


def show_caveats(result: TimeResult) -> None:
    if caveats := result.summary.caveats:
        st.info("  \n".join(map(for_markdown, caveats)))
