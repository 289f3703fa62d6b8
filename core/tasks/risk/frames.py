"""A risk result as DataFrames of numbers."""

import numpy as np
import pandas as pd

from ...evaluation.thresholds import decide
from ...present.frames import metric_frame, records_frame
from .evidence import RiskEvidence
from .held_out import held_out_rows
from .model import RiskModel
from .points import card_of, points_table
from .scoring import risk_columns
from .summary import RiskSummary


def tables(model: RiskModel, summary: RiskSummary) -> dict[str, pd.DataFrame]:
    classes = summary.classes
    judged = dict(zip(classes[-len(summary.curves) :], summary.curves, strict=True))
    actual, predicted = (pd.Index(classes, name=name) for name in ("actual", "predicted"))
    found = {
        "confusion": pd.DataFrame(summary.confusion, actual, predicted),
        "curves": _stacked(
            {
                name: pd.DataFrame(one.model_dump(exclude={"calibration"}))
                for name, one in judged.items()
            },
            "class",
        ),
        "calibration": _stacked(
            {name: records_frame(one.calibration) for name, one in judged.items()}, "class"
        ),
    }
    if len(classes) > 2:
        by_class = dict(zip(classes, map(metric_frame, summary.by_class), strict=True))
        found["classes"] = pd.concat(by_class, names=["class"])
    if summary.bands:
        found["bands"] = records_frame(summary.bands)
    if audits := {audit.column: records_frame(audit.groups) for audit in summary.audits}:
        found["fairness"] = _stacked(audits, "column")
    if card_of(model):
        found["scorecard"] = points_table(model)
    return found


def held_out(evidence: RiskEvidence, classes: list[str]) -> pd.DataFrame:
    folds = evidence.folds
    rows = held_out_rows(folds)
    decisions = np.concatenate([decide(fold.probabilities, fold.threshold) for fold in folds])
    found = risk_columns(np.vstack([fold.probabilities for fold in folds]), decisions, classes)
    found["actual"] = np.array(classes)[evidence.labels[rows]]
    if len(classes) == 2:
        found["event"] = evidence.labels[rows]
    found["fold"] = np.repeat(np.arange(len(folds)) + 1, [len(fold.test) for fold in folds])
    return found.set_axis(evidence.rows[rows]).sort_index()


def _stacked(frames: dict[str, pd.DataFrame], name: str) -> pd.DataFrame:
    return pd.concat(frames, names=[name]).reset_index(name).reset_index(drop=True)
