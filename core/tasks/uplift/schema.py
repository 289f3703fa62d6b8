"""The stored form of an uplift task, model and summary."""

from ...evaluation.qini import QiniCurve
from ...methods.uplift.catalogue import UPLIFT_METHODS
from ...methods.uplift.column_tests import ColumnTest, Selection
from ...methods.uplift.effects import Blend, Lookup, Surface
from ...methods.uplift.lgwum import FourClass
from ...store import model_schema as common
from ...store.model_schema import ESTIMATE, PREDICTOR, PREPARATION
from ...store.recipe_schema import PIPELINE, TARGET, ChoiceFrom
from ...store.schema import ARRAY, Key, ListOf, Record, TaskSchema, either, form, optional
from .model import UpliftModel
from .overlap import Overlap
from .result import UpliftResult
from .summary import UpliftSummary
from .task import UpliftTask
from .verdict import Verdict

TASK = Record(
    UpliftTask,
    outcome=TARGET,
    treatment=TARGET,
    randomised=Key(default=False),
    method=Key(ChoiceFrom(UPLIFT_METHODS), {"name": "auto"}),
    stage=Key(PIPELINE, {"model": {"name": "xgboost"}}, attribute="pipeline"),
)

_LOOKUP = form("lookup", Lookup, inputs=ARRAY, edges=ListOf(ARRAY), values=ARRAY)
_SURFACE = form(
    "surface", Surface, scorer=Key(PREDICTOR, attribute="predictor"), lookups=ListOf(_LOOKUP)
)
# A learner whose fit takes a new form registers it here.
EFFECTS = either(
    form("four-class", FourClass, scorer=Key(PREDICTOR, attribute="predictor")),
    form("blend", Blend, surfaces=ListOf(_SURFACE), outcome=PREDICTOR),
)
MODEL = form("uplift", UpliftModel, preparation=PREPARATION, effect=EFFECTS, untreated=PREDICTOR)

_CURVE = Record(QiniCurve, "shares", gains=ListOf(ESTIMATE))
_TEST = Record(
    ColumnTest, "column freedom", score=optional(), p_value=optional(), skipped=optional()
)
SUMMARY = common.SUMMARY.extended(
    UpliftSummary,
    "class_counts randomised fidelity top_decile everyone",
    counts_after=optional(),
    selection=optional(
        Record(Selection, "kept sizes", tests=ListOf(_TEST), qinis=ListOf(ESTIMATE))
    ),
    verdict=Record(Verdict, "doubts outside_overlap"),
    overlap=Record(Overlap, "control treated balance"),
    curve=optional(_CURVE),
    risk_curve=optional(_CURVE),
    unadjusted_curve=_CURVE,
    deciles=ListOf(ESTIMATE),
)
SCHEMA = TaskSchema(TASK, MODEL, SUMMARY, UpliftResult)
