"""A time result as rows of plain text, for pages and reports alike."""

from ...data.time.timing import Timing
from ...present.tables import Rows
from .summary import TimeSummary

WINDOWS = (
    "A row here is one held-out case over one horizon that was watched to its end, so a case "
    "with a long history gives several."
)


def evidence_rows(summary: TimeSummary) -> Rows:
    def row(test: str, rows: str, auc: str, brier: str = "") -> dict[str, str]:
        return {"Test": test, "What it covers": rows, "AUC (95%)": auc, "Brier (95%)": brier}

    metrics, rows = summary.metrics, []
    if test := summary.back_test:
        rows.append(
            row("Back-test", f"The {test.rows:,} cases open one horizon ago", test.auc.text())
        )
    every = f"{summary.held_out_rows:,} fully observed windows, at any time served"
    first = f"The first {summary.span} of watching, weighted for censoring"
    return [
        *rows,
        row("Held-out people", every, metrics["auc"].text(), metrics["brier"].text()),
        row("Held-out people", first, summary.entry_auc.text(), summary.entry_brier.text()),
    ]


def back_test_caveat(timing: Timing) -> str:
    return (
        "With one row each, every test rests on values as they are now, or were at the exit; a "
        "column that changed because of the exit would flatter them."
    ) * (not timing.period)


def history_text(summary: TimeSummary) -> str:
    since = f" since {summary.since}" * bool(summary.since)
    others = f" and {summary.other_exits:,} other exits" * bool(summary.other_exits)
    return f"It learnt from {summary.events:,} events{others}{since}."
