"""What a run gives: a model, a summary that holds no rows, and evidence that is never saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from ..base.arrays import Floats, Integers
from ..base.values import Value
from ..base.versions import installed_versions
from ..data.cases import Cases
from ..data.preparation import Plan
from ..data.table import Table
from ..evaluation.curves import Curves
from ..evaluation.drift import Spread, spreads
from ..evaluation.fairness import Audit
from ..evaluation.intervals import Estimate
from ..evaluation.profit import Profit, RiskBand
from ..evaluation.qini import QiniCurve, Ranking
from ..methods.balance.changes import BalanceCounts, BalancePicture
from ..methods.models.clusters import Cluster
from ..methods.models.learning import Learning
from ..methods.uplift.column_tests import Selection
from ..methods.uplift.nuisance import Nuisance
from ..tasks.risk.held_out import FoldScores
from ..tasks.uplift.overlap import Overlap
from ..tasks.uplift.verdict import Verdict
from .model import RiskModel, UpliftModel
from .recipe import Recipe, RiskTask, UpliftTask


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
    importances: dict[str, float]  # mean absolute SHAP value, largest first
    explained_rows: int
    notes: list[str]


class BucketSummary(Value):
    """How the first of two stages did on held-out rows, and whether it helped the second."""

    names: list[str]
    features: list[str]
    accuracy: Estimate
    macro_f1: Estimate
    within_one: Estimate
    baseline_accuracy: float
    confusion: list[list[int]]
    auc_without: Estimate
    auc_gain: Estimate

    @property
    def baseline_within_one(self) -> float:
        counts = np.sum(self.confusion, axis=1)
        return float(np.convolve(counts, np.ones(3), "same").max() / counts.sum())


class RiskSummary(Summary):
    classes: list[str]
    class_counts: list[int]
    training: dict[str, float | None] = {}
    baseline: dict[str, float | None]
    by_class: list[dict[str, Estimate]] = []  # the event alone where there are two classes
    curves: list[Curves]  # likewise
    confusion: list[list[int]] = []
    bands: list[RiskBand] = []
    profit: Profit | None = None
    audits: list[Audit] = []
    learning: Learning | None = None
    clusters: tuple[Cluster, ...] = ()  # the genetic network's
    buckets: BucketSummary | None = None
    balance: BalanceCounts | None = None  # in the first fold, if a sampler ran
    notice: str | None = None  # set when the result looks too good to be true


class UpliftSummary(Summary):
    class_counts: list[int]  # CN, CR, TN, TR
    counts_after: list[int] | None  # once resampled
    randomised: bool  # said to be, and not contradicted by the data
    fidelity: float  # of the imitation behind the importances
    selection: Selection | None
    verdict: Verdict
    overlap: Overlap
    # The adjusted curves and deciles are absent where the arms cannot be compared.
    risk_curve: QiniCurve | None  # of treating the highest risk first
    curve: QiniCurve | None
    unadjusted_curve: QiniCurve
    deciles: list[Estimate]
    top_decile: list[float]  # mean probabilities of CN, CR, TN, TR
    everyone: list[float]  # the same over all rows

    @property
    def curves(self) -> dict[str, QiniCurve]:
        """The Qini curves to show, by name."""
        if self.curve and self.risk_curve:
            return {"By uplift": self.curve, "By risk": self.risk_curve}
        return {"By uplift, unadjusted": self.unadjusted_curve}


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


def common_fields(
    table: Table, cases: Cases, plans: Sequence[Plan], explanation: Explanation
) -> dict[str, Any]:
    """The fields that risk and uplift summaries fill alike."""
    return {
        "data_name": table.name,
        "data_digest": table.digest,
        "percentages": table.percentages,
        "rows": len(cases),
        "class_counts": cases.counts().tolist(),
        "features": [plan.name for plan in plans],
        "spreads": spreads(cases.frame, plans),
        "importances": explanation.importances(),
        "explained_rows": len(explanation.frame),
    }


@dataclass(frozen=True, eq=False)
class RiskEvidence:
    rows: Integers  # each case's position in the table
    labels: Integers
    groups: Integers
    folds: list[FoldScores]
    checked_rows: Integers  # the final model's inner folds, on which its threshold is chosen
    checked: Floats
    explanation: Explanation
    balance: BalancePicture | None = None  # of the first fold, if a sampler ran

    def held_out_probabilities(self, row: int) -> Floats | None:
        """What a model that never saw this row of the table made of it, if one was asked."""
        for fold in self.folds:
            if len(places := np.flatnonzero(self.rows[fold.test] == row)):
                return np.asarray(fold.probabilities[places[0]])
        return None


@dataclass(frozen=True, eq=False)
class UpliftEvidence:
    rows: Integers  # each case's position in the table
    groups: Integers
    nuisance: Nuisance
    repeats: Floats  # cross-fits × cases: uplift from models that did not train on the case
    judged: Integers  # the cases on which the ranking was tested
    ranking: Ranking  # of those cases, by models whose errors do not depend on theirs
    explanation: Explanation

    @property
    def uplift(self) -> Floats:
        return np.asarray(self.repeats.mean(axis=0))

    @property
    def held_out(self) -> Nuisance:
        """Of the judged cases."""
        return self.nuisance.take(self.judged)

    @property
    def judged_groups(self) -> Integers:
        return self.groups[self.judged]

    @property
    def by_risk(self) -> Ranking:
        """The judged cases, those least likely to do well if left alone first."""
        return Ranking.of(-self.nuisance.if_untreated[self.judged])


@dataclass(frozen=True, eq=False)
class RiskResult:
    recipe: Recipe
    model: RiskModel
    summary: RiskSummary
    evidence: RiskEvidence | None = None  # None once saved and opened

    @property
    def task(self) -> RiskTask:
        assert isinstance(self.recipe.task, RiskTask)
        return self.recipe.task


@dataclass(frozen=True, eq=False)
class UpliftResult:
    recipe: Recipe
    model: UpliftModel
    summary: UpliftSummary
    evidence: UpliftEvidence | None = None

    @property
    def task(self) -> UpliftTask:
        assert isinstance(self.recipe.task, UpliftTask)
        return self.recipe.task


Result = RiskResult | UpliftResult
