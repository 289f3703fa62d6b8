"""The stored form of a time task, model and summary."""

from ...data.time.clocks import Clocks
from ...data.time.timing import Timing
from ...data.time.winding import Pace
from ...store.model_schema import ESTIMATE, PREDICTOR, PREPARATION
from ...store.recipe_schema import LABELS
from ...store.schema import ARRAY, Key, ListOf, Record, TableOf, TaskSchema, either, form, optional
from ..risk import schema as risk
from .hazards import Hazards, TimeAxis
from .model import TimeModel
from .result import TimeResult
from .summary import BackTest, TimeSummary
from .task import TimeTask

_TIMING = Record(
    Timing,
    start=optional(),
    end=optional(),
    other_ends=Key(default=[]),
    duration=optional(),
    id=optional(),
    period=optional(),
    open=LABELS,
    horizon=Key(default=12.0),
    as_of=optional(),
    since=optional(),
)
TASK = risk.TASK.extended(TimeTask, time=Key(_TIMING, attribute="timing"))

_HAZARDS = form(
    "hazards",
    Hazards,
    preparation=PREPARATION,
    event=Key(PREDICTOR, attribute="predictor"),
    other_exits=optional(PREDICTOR),
    axis=Record(
        TimeAxis, "horizon offset is_served", paces=TableOf(Record(Pace, "rate grows grain"))
    ),
)
MODEL = form(
    "time",
    TimeModel,
    "threshold",
    classifier=either(_HAZARDS, risk.CLASSIFIER),
    clocks=Record(Clocks, "ages countdowns", served=optional()),
    marks=ARRAY,
    timing=ARRAY,
)
SUMMARY = risk.SUMMARY.extended(
    TimeSummary,
    "horizon unit events other_exits open_rows doubt season mark_doubt caveats",
    as_of=optional(),
    since=optional(),
    forecast=ESTIMATE,
    by_mark=ListOf(ESTIMATE),
    entry_auc=ESTIMATE,
    entry_brier=ESTIMATE,
    back_test=optional(
        Record(BackTest, "rows events", start=optional(), foreseen=ESTIMATE, auc=ESTIMATE)
    ),
)
SCHEMA = TaskSchema(TASK, MODEL, SUMMARY, TimeResult)
