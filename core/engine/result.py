"""What a run gives: a model, a summary that holds no rows, and evidence that is never saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
import pandas as pd
from pydantic import Field

from ..base.arrays import Floats
from ..base.errors import UserError
from ..base.values import Value
from ..base.versions import installed_versions
from ..data.dataset import AnyDataset
from ..data.preparation import Plan
from ..data.settings import Kind
from ..data.table import Table
from ..evaluation.drift import Spread, spreads
from ..evaluation.intervals import Estimate
from .recipe import Recipe
from .section import FINDING, RESULTS, Section
from .task import Task

# Whose reasons to give. "quick" means flagged rows', unless that would take long.
Reasons = Literal["quick", "flagged", "all", "none"]


class Summary(Value):
    data_name: str
    data_digest: str
    rows: int  # those that the run used
    held_out_rows: int
    split: str
    method: str
    features: list[str]
    metrics: dict[str, Estimate] = {}
    spreads: dict[str, Spread]  # of each feature, for measuring drift
    score_spread: Spread
    percentages: list[str] = []  # the columns whose numbers had a % sign
    versions: dict[str, str] = Field(default_factory=installed_versions)
    importances: dict[str, float] = {}  # mean absolute SHAP value, largest first
    explained_rows: int = 0
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Explanation:
    """SHAP values of a sample of the training rows."""

    frame: pd.DataFrame
    contributions: Floats  # rows × outputs × columns

    def importances(self, output: int | None = None) -> dict[str, float]:
        """Each column's mean absolute contribution to one output or to all, largest first."""
        sizes = np.abs(self.contributions).mean(axis=0)
        weights = sizes.mean(axis=0) if output is None else sizes[output]
        return {
            self.frame.columns[i]: float(weights[i]) for i in np.argsort(-weights, kind="stable")
        }


class Attribution(NamedTuple):
    """For each row and output, the base and the columns' contributions add up to its score."""

    inputs: pd.DataFrame
    contributions: Floats  # rows × outputs × columns
    base: Floats  # rows × outputs
    outputs: list[str]


def common_fields(table: Table, dataset: AnyDataset, plans: Sequence[Plan]) -> dict[str, Any]:
    """The fields of a summary that every task fills alike."""
    return {
        "data_name": table.name,
        "data_digest": table.digest,
        "percentages": table.percentages,
        "rows": len(dataset),
        "features": [plan.name for plan in plans],
        "spreads": spreads(dataset.features, plans),
    }


class Model(Protocol):
    @property
    def plans(self) -> tuple[Plan, ...]:
        """The columns that it reads."""

    @property
    def holds_rows(self) -> bool: ...


@dataclass(frozen=True, eq=False)
class Result:
    """Each task has a subclass, which knows how its results are scored and told."""

    recipe: Recipe
    model: Model
    summary: Summary
    evidence: Any = None  # held-out predictions; None once saved and opened

    @property
    def task(self) -> Task:
        return self.recipe.task

    @property
    def metrics(self) -> dict[str, Estimate]:
        return self.summary.metrics

    @property
    def notes(self) -> list[str]:
        return self.summary.notes

    def finding(self) -> str:
        """The answer in a sentence or two, with users' text as typed."""
        name = self.task.ranked_by[0]
        return f"On held-out rows, {self.task.metrics[name].label} is {self.metrics[name].text()}."

    def facts(self) -> dict[str, Any]:
        """What the command line states beyond the finding and the metrics."""
        return {}

    def needed_columns(self) -> dict[str, Kind]:
        """Those that a file must have to be scored."""
        return {plan.name: plan.kind for plan in self.model.plans}

    def optional_columns(self) -> dict[str, Kind]:
        return {}

    def cases(self, table: Table, as_of: date | None = None) -> pd.DataFrame:
        """The rows that can be scored, under their positions, with all that the model reads."""
        if as_of:
            raise UserError("Only a time model takes --as-of; leave it out.")
        return table.frame

    def predictions(self, frame: pd.DataFrame, reasons: Reasons = "none") -> pd.DataFrame:
        """The columns that scoring adds, the score itself first, for rows numbered from 0."""
        raise NotImplementedError

    def performance(self, table: Table, predictions: pd.DataFrame) -> dict[str, Estimate]:
        """The metrics on a scored file, if it has outcomes by which to judge."""
        return {}

    def sections(self) -> list[Section]:
        """Its part of the report. A section with the title of a shared one is added to that."""
        rows = [
            {"Metric": self.task.metrics[name].label, "Held out (95% interval)": one.text()}
            for name, one in self.metrics.items()
        ]
        return [Section(FINDING).text(self.finding()), Section(RESULTS).table(rows)]

    def tables(self) -> dict[str, pd.DataFrame]:
        """The summary's detail as tables of numbers, by name."""
        return {}

    def held_out(self) -> pd.DataFrame:
        """Predictions from models that did not train on the row, by its position in the table."""
        raise UserError("This kind of model keeps no held-out predictions.")

    def attribution(self, frame: pd.DataFrame) -> Attribution:
        raise UserError("This kind of model has no SHAP values.")

    def is_sound(self) -> bool:
        """Whether the model scores a blank row as its summary promises. It may raise instead."""
        blank = pd.DataFrame({plan.name: [np.nan] for plan in self.model.plans})
        return len(self.predictions(blank)) == 1
