"""What a risk run gives."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...base.reporter import note
from ...data.table import Table
from ...engine.result import Attribution, Reasons, Result
from ...engine.section import Section
from ...evaluation.intervals import Estimate
from . import findings, frames, scoring, tables
from .evidence import RiskEvidence
from .model import RiskModel
from .summary import RiskSummary
from .task import RiskTask


@dataclass(frozen=True, eq=False)
class RiskResult(Result):
    model: RiskModel
    summary: RiskSummary
    evidence: RiskEvidence | None = None

    @property
    def task(self) -> RiskTask:
        assert isinstance(self.recipe.task, RiskTask)
        return self.recipe.task

    @property
    def metrics(self) -> dict[str, Estimate]:
        buckets = self.summary.buckets
        names = ("accuracy", "macro_f1", "within_one", "auc_gain") if buckets else ()
        return self.summary.metrics | {f"bucket_{name}": getattr(buckets, name) for name in names}

    @property
    def notes(self) -> list[str]:
        return [*self.summary.notes, *filter(None, [self.summary.notice])]

    def finding(self) -> str:
        return findings.finding(self.task, self.summary)

    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {}
        if buckets := self.summary.buckets:
            facts["finding"] = f"{self.finding()} {findings.bucket_finding(buckets)}"
        if len(self.summary.classes) > 2:
            facts["classes"] = tables.class_rows(self.summary)
        return facts | {"threshold": self.model.threshold}

    def predictions(self, frame: pd.DataFrame, reasons: Reasons = "none") -> pd.DataFrame:
        return scoring.predictions(self.model, self.summary.classes, frame, reasons)

    def performance(self, table: Table, predictions: pd.DataFrame) -> dict[str, Estimate]:
        return scoring.performance(self, table, predictions)

    def sections(self) -> list[Section]:
        from .report import sections

        return sections(self)

    def tables(self) -> dict[str, pd.DataFrame]:
        return frames.tables(self.model, self.summary)

    def held_out(self) -> pd.DataFrame:
        assert self.evidence is not None
        return frames.held_out(self.evidence, self.summary.classes)

    def attribution(self, frame: pd.DataFrame) -> Attribution:
        classifier, inputs = self.model.classifier, self.model.inputs(frame)
        if classifier.surrogate:
            note(classifier.surrogate.describe())
        contributions = classifier.contributions(inputs)
        base = classifier.explained_raw(inputs) - contributions.sum(axis=2)
        return Attribution(inputs, contributions, base, self.summary.classes[-base.shape[1] :])

    def is_sound(self) -> bool:
        blank = pd.DataFrame({plan.name: [np.nan] for plan in self.model.plans})
        count, threshold = len(self.summary.classes), self.model.threshold
        cut_off_fits = count > 2 if threshold is None else count == 2 and 0 <= threshold <= 1
        return cut_off_fits and self.model.probabilities(blank).shape == (1, count)
