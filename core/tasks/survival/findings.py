"""A time result in plain words. The sentences hold users' text as typed."""

from datetime import timedelta

import pandas as pd

from ...base.arrays import Floats
from ...base.errors import counted, quoted
from ...data.calendar import day_at, month_at
from ...data.target import HAS_A_DATE, Target
from ...data.text import short_number
from ...data.time.columns import MONTHS
from ...data.time.timeline import Timeline
from ...data.time.timing import OTHER, span_text
from .summary import TimeSummary


def event_text(target: Target) -> str:
    if target.events == (HAS_A_DATE,):
        return f"a date in “{target.column}”"
    return f"“{target.column}” = {quoted(target.events, limit=4, last='or')}"


def forecast_finding(target: Target, summary: TimeSummary) -> str:
    if not summary.open_rows:
        return "No row is still open, so there is nothing to forecast until new rows are scored."
    when = f" on {summary.as_of}" * bool(summary.as_of)
    return (
        f"Of the {counted(summary.open_rows, 'case')} open{when}, {summary.forecast.text(',.0f')} "
        f"are expected to end with {event_text(target)} within {summary.span}."
    )


def evidence_finding(summary: TimeSummary) -> str:
    if (test := summary.back_test) is None:
        why = "Too little came before the last horizon" if summary.as_of else "There is no calendar"
        auc = summary.metrics["auc"]
        return f"{why} for a back-test; on held-out people the AUC is {auc.text('.2f')}."
    when = f"on {test.start}" if test.start else f"{summary.span} ago"
    verdict = ", so the past has been a poor guide" * test.missed
    return (
        f"In a back-test, a model built {when} foresaw {test.foreseen.text(',.0f')} events where "
        f"{test.events:,} came{verdict}; its AUC was {test.auc.text('.2f')}."
    )


def driver_finding(summary: TimeSummary) -> str:
    if (summary.metrics["auc"].low or 0) <= 0.5:
        return "Its order of risk cannot be told from a coin toss."
    return f"It leans most on {quoted(list(summary.importances)[:3])}."


def mark_names(summary: TimeSummary, marks: Floats) -> list[str]:
    """Each stretch up to a mark: a calendar month where it is about one, or else its bounds."""
    starts = [0.0, *marks[:-1]]
    if summary.as_of is None or summary.unit != MONTHS:
        return [
            f"{short_number(a)} to {short_number(b)}" for a, b in zip(starts, marks, strict=True)
        ]
    first = month_at(summary.as_of + timedelta(days=1))
    if marks[0] == 1 and abs(first - round(first)) < 0.1:
        return [f"{day_at(round(first) + start):%b %Y}" for start in starts]
    if marks[0] == 1:
        return [f"to {summary.as_of + pd.DateOffset(months=int(mark)):%Y-%m-%d}" for mark in marks]
    return [f"to {day_at(month_at(summary.as_of) + mark)}" for mark in marks]


def question_text(target: Target, timeline: Timeline, horizon: float) -> str:
    when = "" if timeline.as_of is None else f" on {day_at(timeline.as_of)}"
    others = int((timeline.is_first & (timeline.spells.kind == OTHER)).sum())
    return (
        f"Which of the {counted(int(timeline.is_open.sum()), 'case')} open{when} will end with "
        f"{event_text(target)} within {span_text(horizon, timeline.unit)}? So far "
        f"{len(timeline.event_rows):,} have{f', and {others:,} ended another way' * bool(others)}."
    )
