"""The stored form of a risk task, model and summary."""

from ...data.vintages import Matured
from ...engine.model import Classifier
from ...evaluation.curves import CalibrationBand, Curves
from ...evaluation.fairness import Audit, Group
from ...evaluation.profit import Profit, RiskBand
from ...evaluation.thresholds import ThresholdRule
from ...methods.balance.changes import BalanceCounts
from ...methods.models.clusters import Cluster
from ...methods.models.learning import Learning
from ...store import model_schema as common
from ...store.model_schema import ESTIMATE, PREDICTOR, PREPARATION, SURROGATE
from ...store.recipe_schema import PIPELINE, TARGET
from ...store.schema import PLAIN, Key, ListOf, Record, TableOf, TaskSchema, form, optional
from .model import Buckets, RiskModel
from .result import RiskResult
from .summary import BucketSummary, RiskSummary
from .task import FirstStage, RiskTask

_THRESHOLD = Record(
    ThresholdRule,
    kind=Key(default="f1"),
    probability=Key(default=0.5),
    loss=Key(default=5.0),
    gain=Key(default=1.0),
    amount=optional(),
)
_FIRST = Record(
    FirstStage,
    target=TARGET,
    stage=Key(PIPELINE, {"model": {"name": "logistic"}}, attribute="pipeline"),
)
TASK = Record(
    RiskTask,
    target=TARGET,
    stage=Key(PIPELINE, {}, attribute="pipeline"),
    threshold=Key(_THRESHOLD, {}),
    audited=Key(default=[]),
    matured=optional(Record(Matured, "column before")),
    first=optional(_FIRST),
)

CLASSIFIER = form(
    "classifier",
    Classifier,
    preparation=PREPARATION,
    scorer=Key(PREDICTOR, attribute="predictor"),
    surrogate=optional(SURROGATE),
)
_BUCKETS = form("buckets", Buckets, "column", names=ListOf(PLAIN), classifier=CLASSIFIER)
MODEL = form(
    "risk", RiskModel, classifier=CLASSIFIER, threshold=optional(), buckets=optional(_BUCKETS)
)

_CURVES = Record(
    Curves,
    "false_alarms recall precision",
    calibration=ListOf(Record(CalibrationBand, "predicted rows", observed=ESTIMATE)),
)
_PROFIT = Record(
    Profit,
    "passed_share shares event_rates",
    at_cut_off=ESTIMATE,
    passing_all=ESTIMATE,
    gain=ESTIMATE,
    event_rate=ESTIMATE,
    profits=ListOf(ESTIMATE),
)
_GROUP = Record(
    Group,
    "name rows predicted",
    passed=ESTIMATE,
    impact_ratio=ESTIMATE,
    wrongly_flagged=ESTIMATE,
    missed=ESTIMATE,
    observed=ESTIMATE,
)
_BUCKET_SUMMARY = Record(
    BucketSummary,
    "names features baseline_accuracy confusion",
    accuracy=ESTIMATE,
    macro_f1=ESTIMATE,
    within_one=ESTIMATE,
    auc_without=ESTIMATE,
    auc_gain=ESTIMATE,
)
SUMMARY = common.SUMMARY.extended(
    RiskSummary,
    "classes class_counts training baseline confusion",
    by_class=ListOf(TableOf(ESTIMATE)),
    curves=ListOf(_CURVES),
    bands=ListOf(Record(RiskBand, "rows events predicted low high")),
    profit=optional(_PROFIT),
    audits=ListOf(Record(Audit, "column reference", groups=ListOf(_GROUP))),
    learning=optional(Record(Learning, "axis steps charts", kept=optional())),
    clusters=Key(ListOf(Record(Cluster, "label fuzzifier rows kept cut_off centre")), []),
    buckets=optional(_BUCKET_SUMMARY),
    balance=optional(Record(BalanceCounts, "before after test", weights=optional())),
    notice=optional(),
)
SCHEMA = TaskSchema(TASK, MODEL, SUMMARY, RiskResult)
