"""A command's answer, as JSON for scripts or as text for people."""

import json
import sys
from typing import TYPE_CHECKING, Any

import pandas as pd

from .core.base.reporter import Reporter
from .core.data.table import Table
from .core.evaluation.intervals import Estimate, finite

if TYPE_CHECKING:
    from .core.engine.comparison_result import Comparison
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
    from .core.engine.result import RiskResult
    from .core.present.findings import bucket_finding, finding
    from .core.present.tables import class_rows

    summary = result.summary
    metrics = summary.metrics
    answer: dict[str, Any] = {
        "finding": finding(result),
        "rows": summary.rows,
        "features": summary.features,
        "metrics": {name: estimate.model_dump() for name, estimate in metrics.items()},
        "notes": list(summary.notes),
    }
    if isinstance(result, RiskResult):
        answer["notes"] += filter(None, [result.summary.notice])
        if buckets := result.summary.buckets:
            answer["finding"] += f" {bucket_finding(buckets)}"
            for name in ("accuracy", "macro_f1", "within_one", "auc_gain"):
                answer["metrics"][f"bucket_{name}"] = getattr(buckets, name).model_dump()
        if len(result.summary.classes) > 2:
            answer["classes"] = class_rows(result.summary)
        return answer | {"threshold": result.model.threshold}
    return answer | {"verdict": result.summary.verdict.word}


def comparison_answer(comparison: "Comparison") -> dict[str, Any]:
    from .core.present.comparison_tables import comparison_finding, failures, leaderboard_rows

    comparison.log_faults()
    kept = {"stage", "error", "metrics", "behind", "seconds"}
    return {
        "finding": comparison_finding(comparison, "auc"),
        "leaderboard": leaderboard_rows(comparison, "auc"),
        "cells": [cell.model_dump(mode="json", include=kept) for cell in comparison.cells],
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
