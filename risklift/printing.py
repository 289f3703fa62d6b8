"""A command's answer, as JSON for scripts or as text for people."""

import json
import sys
from typing import TYPE_CHECKING, Any

import pandas as pd

from .core.base.reporter import Reporter
from .core.data.table import Table
from .core.evaluation.intervals import Estimate, finite

if TYPE_CHECKING:
    from .core.engine.comparison import AnyComparison
    from .core.engine.result import Result


def reporter() -> Reporter:
    """Steps are for people, so a script that reads standard error gets only how long to wait."""

    def step(share: float, text: str) -> None:
        if sys.stderr.isatty():
            print(f"{share:4.0%} {text}", file=sys.stderr)

    def news(channel: str, value: object) -> None:
        if channel == "announcement":
            print(value, file=sys.stderr)

    return Reporter(on_progress=step, on_publish=news)


def table_answer(table: Table) -> dict[str, Any]:
    columns = [
        {"name": name, "kind": column.kind, "missing": column.missing, "distinct": column.distinct}
        | ({"mean": finite(table.frame[name].mean())} if column.kind == "number" else {})
        for name, column in table.columns.items()
    ]
    read = table.found.model_dump(exclude_defaults=True)
    return {"rows": len(table), "read": read, "columns": columns, "notes": list(table.notes)}


def result_answer(result: "Result") -> dict[str, Any]:
    answer = {
        "finding": result.finding(),
        "rows": result.summary.rows,
        "features": result.summary.features,
        "metrics": {name: estimate.model_dump() for name, estimate in result.metrics.items()},
        "notes": list(result.notes),
    }
    return answer | result.facts()


def comparison_answer(comparison: "AnyComparison") -> dict[str, Any]:
    from .core.present.comparison_tables import comparison_finding, failures, leaderboard_rows

    comparison.log_faults()
    kept = {"error", "metrics", "behind", "seconds"}
    return {
        "finding": comparison_finding(comparison, comparison.headline),
        "leaderboard": leaderboard_rows(comparison, comparison.headline),
        "cells": [
            {"label": cell.label, "stage": cell.stage.model_dump(mode="json")}
            | cell.model_dump(mode="json", include=kept)
            for cell in comparison.cells
        ],
        "notes": [*failures(comparison), *comparison.notes],
    }


def show(answer: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(answer, indent=2, allow_nan=False))
        return
    if "finding" in answer:
        print(answer["finding"], end="\n\n")
    for name, value in answer.items():
        if value == {}:
            continue
        if name == "drift":
            print("drift (PSI): " + ", ".join(f"{key} {index:.3f}" for key, index in value.items()))
        elif name in ("columns", "classes", "leaderboard"):
            print(pd.DataFrame(value).to_string(index=False, na_rep=""))
        elif name == "metrics":
            print("metrics, with 95% intervals:")
            print("\n".join(f"  {key:<18}{Estimate(**one).text()}" for key, one in value.items()))
        elif name == "features":
            print(f"features: {', '.join(value)}")
        elif name not in ("finding", "notes", "cells") and value is not None:
            print(f"{name}: {value:.4g}" if isinstance(value, float) else f"{name}: {value}")
    for text in answer["notes"]:
        print(f"note: {text}")
