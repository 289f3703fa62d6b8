"""What the turnover study's grid gives."""

from ...base.values import Value
from ...engine.recipe import Choice, Stage
from ...evaluation.intervals import Estimate
from ...evaluation.qini import QiniCurve
from ...methods.uplift.column_tests import Selection


def study_stage(stage: Stage) -> Stage:
    """The grid's fullest variant, keeping whatever the user set for its filter and sampler."""
    selector = Choice(name="f-filter") if stage.selector.name == "none" else stage.selector
    sampler = stage.sampler if stage.sampler.name == "kmeans-smote" else Choice(name="kmeans-smote")
    return stage.but(selector=selector, sampler=sampler, model=Choice(name="xgboost"))


class UpliftCell(Value):
    stage: Stage
    error: str | None = None
    qini: Estimate = Estimate()
    unadjusted_qini: Estimate = Estimate()
    accuracy: Estimate = Estimate()
    curve: QiniCurve | None = None
    unadjusted_curve: QiniCurve | None = None
    top_decile: list[float] = []
    counts_after: list[int] | None = None


class UpliftGrid(Value):
    cells: list[UpliftCell]
    held_out_rows: int
    training_counts: list[int]
    selection: Selection | None = None
    notes: list[str] = []
