"""The columns that a risk model adds to a file, and how it does on one with outcomes."""

from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Integers
from ...base.errors import UserError, counted, duration
from ...base.reporter import announce, note
from ...data.reading.spelling import fold
from ...data.table import Table
from ...data.target import class_of_rows
from ...engine.result import Reasons
from ...evaluation.intervals import Bootstrap, Estimate
from ...evaluation.metrics import Predictions, estimates, measure
from ...evaluation.thresholds import decide
from .model import RiskModel
from .points import card_of, card_scores
from .reasons import expected_seconds, reasons

if TYPE_CHECKING:
    from .result import RiskResult

QUICK_SECONDS = 15
FLAGGED, PASSED = "flagged", "not flagged"


def predictions(
    model: RiskModel, classes: list[str], frame: pd.DataFrame, which: Reasons
) -> pd.DataFrame:
    probabilities = model.probabilities(frame)
    added = risk_columns(probabilities, decide(probabilities, model.threshold), classes)
    if buckets := model.buckets:
        added["bucket"] = buckets.added_to(frame)[buckets.column].to_numpy()
    if card_of(model):
        added["score"] = card_scores(model, frame)
    return added if which == "none" else added.join(_reasons(model, frame, added, which))


def risk_columns(probabilities: Floats, decisions: Integers, classes: list[str]) -> pd.DataFrame:
    if len(classes) == 2:
        decision = np.where(decisions, FLAGGED, PASSED)
        return pd.DataFrame({"risk": probabilities[:, 1], "decision": decision})
    added = pd.DataFrame(probabilities, columns=[f"probability of {name}" for name in classes])
    return added.assign(predicted=np.array(classes)[decisions])


def _reasons(
    model: RiskModel, frame: pd.DataFrame, added: pd.DataFrame, which: Reasons
) -> pd.DataFrame:
    rows = (
        frame if which == "all" or "decision" not in added else frame[added["decision"] == FLAGGED]
    )
    seconds = expected_seconds(model, len(rows))
    doing = f"Finding reasons for {counted(len(rows), 'row')} takes {duration(seconds)}"
    if which == "quick" and seconds > QUICK_SECONDS:
        note(
            f"{doing}, so none are given; ask for them with --reasons flagged, or in the app "
            "under Reasons."
        )
        return pd.DataFrame(index=added.index)
    if surrogate := model.classifier.surrogate:
        note(f"The reasons are approximate. {surrogate.describe()}")
    announce(f"{doing}.")
    return reasons(model, rows, "Finding reasons")


def performance(result: RiskResult, table: Table, added: pd.DataFrame) -> dict[str, Estimate]:
    target, labels = result.task.target, np.full(len(table), -1)
    with suppress(UserError):
        column = table.column(target.column)
        if not target.cuts:
            spelt = {fold(level): level for level in table.labels(column).cat.categories}
            sides = ("events", "non_events", "classes")
            target = target.but(
                **{side: [spelt.get(fold(v), v) for v in getattr(target, side)] for side in sides}
            )
        labels = class_of_rows(table, target)
    known = labels >= 0
    if len(np.unique(labels[known])) < len(target.groups):
        return {}
    if (table.digest, table.settings.sheet) == (
        result.summary.data_digest,
        result.recipe.read.sheet,
    ):
        note(
            "This is the training file, so its risks are not held out and no performance is given."
        )
        return {}
    note(
        f"Performance is measured on the {counted(int(known.sum()), 'row')} with an outcome. Any "
        "that were also in training flatter it."
    )
    risks = added.iloc[:, : len(target.classes) or 1].to_numpy()[known]
    probabilities = risks if target.classes else np.column_stack([1 - risks, risks])
    predictions = Predictions(
        labels[known], probabilities, decide(probabilities, result.model.threshold)
    )
    return estimates(measure(predictions, Bootstrap(np.arange(known.sum()))).overall)
