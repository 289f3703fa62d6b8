"""What a risk run gives."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.reporter import note
from ...data.table import Table
from ...engine.result import Attribution, Reasons, Result
from ...engine.section import Section
from ...evaluation.intervals import Estimate
from . import findings, frames, scoring, tables
from .evidence import RiskEvidence
from .model import RiskModel
from .outlook import Outlook, outlook_of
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

    @property
    def score_unit(self) -> str:
        """The scale on which contributions add up."""
        return "log-odds" if len(self.summary.classes) == 2 else "log-score of the class"

    @property
    def within(self) -> str:
        """What follows a risk, to name its horizon."""
        return ""

    @property
    def mark_names(self) -> list[str]:
        """The stretches of time into which a forecast can be divided."""
        return []

    def over_time(self, outlook: Outlook) -> tuple[Floats, float]:
        """Each open row's chance of the event in each of those, and the doubt about one's sum."""
        return outlook.curves, outlook.doubt

    def event_name(self, label: int = 1) -> str:
        return f"{self.task.target.column} = {self.task.target.names[label]}"

    def current_cases(self, table: Table) -> pd.DataFrame:
        """The rows that a user may pick to look at, under their positions."""
        return table.frame

    def outlook_caveat(self) -> str:
        return (
            "This model has no horizon: a risk is the chance of the event over as long as the "
            "file's finished rows were watched, whatever time a row has served. Where the file has "
            "dates or a duration, a question about time gives a truer forecast."
        )

    def evidence_on(self, table: Table) -> RiskEvidence | None:
        """Held-out predictions belong to the training table's rows, and to no other's."""
        trained = (self.summary.data_digest, self.recipe.read.sheet)
        return self.evidence if (table.digest, table.settings.sheet) == trained else None

    def outlook(self, table: Table, open_values: Collection[str] | None = None) -> Outlook:
        return outlook_of(self, table, open_values)

    def is_sound(self) -> bool:
        blank = pd.DataFrame({plan.name: [np.nan] for plan in self.model.plans})
        count, threshold = len(self.summary.classes), self.model.threshold
        cut_off_fits = count > 2 if threshold is None else count == 2 and 0 <= threshold <= 1
        return cut_off_fits and self.model.probabilities(blank).shape == (1, count)
