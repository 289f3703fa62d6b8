"""What an uplift run gives."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...engine.result import Attribution, Reasons, Result
from ...engine.section import Section
from . import findings, frames
from .attribution import attribution
from .evidence import UpliftEvidence
from .model import UpliftModel
from .summary import UpliftSummary
from .targeting.valuation import KINDS, kinds_of
from .task import UpliftTask


@dataclass(frozen=True, eq=False)
class UpliftResult(Result):
    model: UpliftModel
    summary: UpliftSummary
    evidence: UpliftEvidence | None = None

    @property
    def task(self) -> UpliftTask:
        assert isinstance(self.recipe.task, UpliftTask)
        return self.recipe.task

    def finding(self) -> str:
        return findings.finding(self.summary)

    def facts(self) -> dict[str, Any]:
        return {"verdict": self.summary.verdict.word}

    def predictions(self, frame: pd.DataFrame, reasons: Reasons = "none") -> pd.DataFrame:
        uplift, risk = self.model.uplift(frame), self.model.risk(frame)
        kinds = np.array(KINDS)[kinds_of(uplift, risk)]
        return pd.DataFrame({"uplift": uplift, "risk if untreated": risk, "kind": kinds})

    def sections(self) -> list[Section]:
        from .report import sections

        return sections(self)

    def tables(self) -> dict[str, pd.DataFrame]:
        return frames.tables(self.summary)

    def held_out(self) -> pd.DataFrame:
        assert self.evidence is not None
        return frames.held_out(self.evidence)

    def attribution(self, frame: pd.DataFrame) -> Attribution:
        return attribution(self.model, frame)
