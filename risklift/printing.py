"""A command's answer, as JSON for scripts or as text for people."""

import json
import sys
from typing import Any

import pandas as pd

from .core.base.reporter import Reporter
from .core.evaluation.intervals import Estimate


def reporter() -> Reporter:
    """Steps are for people, so a script that reads standard error gets only how long to wait."""

    def step(share: float, text: str) -> None:
        if sys.stderr.isatty():
            print(f"{share:4.0%} {text}", file=sys.stderr)

    def news(channel: str, value: object) -> None:
        if channel == "announcement":
            print(value, file=sys.stderr)

    return Reporter(on_progress=step, on_publish=news)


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
