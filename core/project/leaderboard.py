"""Runs that answer one question, side by side."""

from typing import Any

from ..evaluation.intervals import Estimate
from .runs import Run, Runs

SHOWN_METRICS = 3


def run_rows(runs: Runs[Any]) -> list[dict[str, str]]:
    in_use, rows = runs.in_use, []
    for place, run in enumerate(runs.listed, 1):
        marks = {
            "in use": run is in_use,
            "saved": run.origin == "saved",
            "other settings": run.origin != "saved" and runs.is_stale(run),
        }
        summary = run.result.summary
        rows.append(
            {"Run": str(place), "Name": run.name}
            | {"State": ", ".join(mark for mark, holds in marks.items() if holds)}
            | {label: figure.text() for label, figure in _headline(run).items()}
            | {"Method": summary.method, "Columns": str(len(summary.features))}
            | {"Tested on": f"{summary.held_out_rows:,} rows: {summary.split}"}
        )
    return rows


def runs_finding(runs: Runs[Any]) -> str:
    """A saved model is left out of the race, having been tested on rows of its own."""
    assert runs.in_use is not None
    said = f"“{runs.in_use.name}” is in use."
    firsts = {
        run.name: next(iter(_headline(run).items())) for run in runs.listed if run.origin != "saved"
    }
    figures = {name: figure for name, (_, figure) in firsts.items() if figure.value is not None}
    if len(figures) < 2:
        return said
    best, second, *_ = sorted(figures, key=lambda name: -(figures[name].value or 0))
    low, high = figures[best].low, figures[second].high
    close = f", but its interval overlaps that of “{second}”"
    is_clear = low is not None and high is not None and low > high
    who = "It" if best == runs.in_use.name else f"“{best}”"
    return f"{said} {who} has the highest {firsts[best][0]}{'' if is_clear else close}."


def _headline(run: Run[Any]) -> dict[str, Estimate]:
    task, metrics = run.recipe.task, run.result.metrics
    names = task.ranked_by[:SHOWN_METRICS]
    return {task.metrics[name].label: metrics.get(name, Estimate()) for name in names}
