"""What a time run gives."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.reporter import collecting_notes
from ...data.settings import Kind
from ...data.table import Table
from ...data.time.panel import latest_rows
from ...engine.result import Reasons
from ...engine.section import Section
from ...evaluation.intervals import Estimate
from ...evaluation.seasons import in_season
from ...present.frames import estimate_frame
from ..risk.outlook import Outlook
from ..risk.result import RiskResult
from . import findings, scoring
from .evidence import TimeEvidence
from .hazards import Hazards
from .model import TimeModel
from .summary import TimeSummary
from .task import TimeTask


@dataclass(frozen=True, eq=False)
class TimeResult(RiskResult):
    model: TimeModel
    summary: TimeSummary
    evidence: TimeEvidence | None = None

    @property
    def task(self) -> TimeTask:
        assert isinstance(self.recipe.task, TimeTask)
        return self.recipe.task

    @property
    def metrics(self) -> dict[str, Estimate]:
        summary, found = self.summary, {"forecast": self.summary.forecast}
        if test := summary.back_test:
            found["backtest_foreseen"] = test.foreseen
            found["backtest_events"] = Estimate.of(test.events)
            found["backtest_auc"] = test.auc
        entry = {"entry_auc": summary.entry_auc, "entry_brier": summary.entry_brier}
        return found | summary.metrics | entry

    @property
    def score_unit(self) -> str:
        is_hazard = isinstance(self.model.classifier, Hazards)
        return "mean log hazard over the horizon" if is_hazard else super().score_unit

    @property
    def within(self) -> str:
        return f" within {self.summary.span}"

    @property
    def mark_names(self) -> list[str]:
        return findings.mark_names(self.summary, self.model.marks)

    @property
    def timing_caveat(self) -> str:
        if isinstance(self.model.classifier, Hazards):
            return ""
        return "This model knows only the whole horizon; the timing within it is the average one."

    def over_time(self, outlook: Outlook) -> tuple[Floats, float]:
        """The calendar's part is left out for a file of another date."""
        is_now = outlook.event_rows is not None or outlook.may_be_seen
        season = np.array(self.summary.season)
        doubt = self.summary.mark_doubt + (0 if is_now else float(season.var()))
        return in_season(outlook.curves, season if is_now else np.ones(len(season))), doubt

    def event_name(self, label: int = 1) -> str:
        return findings.event_text(self.task.target) + self.within

    def current_cases(self, table: Table) -> pd.DataFrame:
        return self.outlook(table).cases

    def outlook_caveat(self) -> str:
        return findings.evidence_finding(self.summary)

    def finding(self) -> str:
        summary = self.summary
        forecast = findings.forecast_finding(self.task.target, summary)
        return f"{forecast} {findings.evidence_finding(summary)} {findings.driver_finding(summary)}"

    def facts(self) -> dict[str, Any]:
        summary = self.summary
        days = {
            name: day and str(day)
            for name, day in (("as_of", summary.as_of), ("since", summary.since))
        }
        counts = {"events": summary.events, "open_rows": summary.open_rows}
        return super().facts() | {"horizon": summary.horizon, "unit": summary.unit} | days | counts

    def needed_columns(self) -> dict[str, Kind]:
        return scoring.needed_columns(self.model)

    def optional_columns(self) -> dict[str, Kind]:
        return scoring.time_columns(self.task)

    def cases(self, table: Table, as_of: date | None = None) -> pd.DataFrame:
        return scoring.open_cases(self, table, as_of)

    def predictions(self, frame: pd.DataFrame, reasons: Reasons = "none") -> pd.DataFrame:
        added = super().predictions(frame, reasons)
        added.insert(2, "horizon", self.summary.span)
        return added

    def performance(self, table: Table, predictions: pd.DataFrame) -> dict[str, Estimate]:
        return {}  # the risks look ahead of all that the file can know

    def sections(self) -> list[Section]:
        from .report import sections

        return sections(self)

    def tables(self) -> dict[str, pd.DataFrame]:
        return super().tables() | {
            "forecast": estimate_frame(self.summary.by_mark, self.mark_names, "when")
        }

    def outlook(self, table: Table, open_values: Collection[str] | None = None) -> Outlook:
        summary = self.summary
        with collecting_notes():
            cases = self.cases(table)
        if self.evidence_on(table) and (evidence := self.evidence):
            curves, rows = evidence.curves, evidence.event_rows
            return Outlook(
                cases.loc[evidence.open_rows], curves, summary.doubt, summary.events, rows, False
            )
        if self.task.timing.period:
            cases = cases.loc[np.intersect1d(cases.index, latest_rows(table, self.task.timing))]
        is_seen = table.digest == summary.data_digest
        return Outlook(
            cases, self.model.curves(cases), summary.doubt, summary.events, None, is_seen
        )

    def is_sound(self) -> bool:
        marks = len(self.model.marks) == len(self.model.timing) == len(self.summary.by_mark)
        return marks and super().is_sound()
