"""The stored form of the parts that any task's model and summary may use."""

from typing import Any

from ..data.preparation import CategoryPlan, NumberPlan, Preparation
from ..engine.result import Summary
from ..evaluation.drift import Spread
from ..evaluation.intervals import Estimate
from ..methods.models.additive import Additive, Curve
from ..methods.models.card import Card, Characteristic, Slots
from ..methods.models.forms import Linear, Predictor, Surrogate
from ..methods.models.smooth_forms import Kernel, Network
from ..methods.models.trees import Trees
from .schema import (
    ARRAY,
    Context,
    Key,
    ListOf,
    OneOf,
    Record,
    SchemaError,
    TableOf,
    Within,
    either,
    form,
    optional,
)

_NUMBERS = Record(NumberPlan, "kind name median spread low high whole blanks edges")
_CATEGORY = Record(CategoryPlan, "kind name levels pooled blanks")


class _Plan:
    def write(self, value: Any, context: Context) -> Any:
        return (_CATEGORY if value.kind == "category" else _NUMBERS).write(value, context)

    def read(self, stored: Any, context: Context) -> Any:
        return (_CATEGORY if stored["kind"] == "category" else _NUMBERS).read(stored, context)


PREPARATION = Within("preparation", Record(Preparation, plans=ListOf(_Plan())))


class _SoundTrees(Record):
    def read(self, stored: Any, context: Context) -> Any:
        # A damaged tree can crash the library that walks it.
        if not (trees := super().read(stored, context)).is_sound():
            raise SchemaError("its trees are damaged")
        return trees


TREES = OneOf(
    "form",
    {
        "trees": _SoundTrees(
            Trees,
            "width outputs",
            sizes=ARRAY,
            output=ARRAY,
            left=ARRAY,
            feature=ARRAY,
            number=ARRAY,
            cover=ARRAY,
        )
    },
)
_SLOTS = form("slots", Slots, "start width is_number", edges=ARRAY, specials=ARRAY)
_CHARACTERISTIC = form(
    "characteristic",
    Characteristic,
    slots=_SLOTS,
    bins=ARRAY,
    rows=ARRAY,
    events=ARRAY,
    evidence=Key(ARRAY, attribute="woe"),
    log_odds=ARRAY,
)
_CURVE = Record(Curve, "input", knots=ARRAY, values=ARRAY)
FORMS = either(
    TREES,
    form("linear", Linear, coefficients=ARRAY, intercept=ARRAY, means=ARRAY),
    form("additive", Additive, terms=ListOf(ListOf(_CURVE))),
    form("kernel", Kernel, "gamma", support=ARRAY, coefficients=ARRAY, intercept=ARRAY),
    form("network", Network, "activation", weights=ListOf(ARRAY), biases=ListOf(ARRAY)),
    form(
        "card",
        Card,
        "intercept base_score base_odds doubling",
        characteristics=ListOf(_CHARACTERISTIC),
    ),
)
PREDICTOR = form("scorer", Predictor, parts=ListOf(FORMS), weights=ARRAY, intercept=ARRAY)
SURROGATE = form("surrogate", Surrogate, "fidelity", trees=TREES)

ESTIMATE = Record(Estimate, value=optional(), low=optional(), high=optional())
_SPREAD = Record(Spread, "edges shares", levels=optional())
SUMMARY = Record(
    Summary,
    "data_name data_digest rows held_out_rows split method features "
    "versions importances explained_rows notes",
    metrics=TableOf(ESTIMATE),
    spreads=TableOf(_SPREAD),
    score_spread=_SPREAD,
    percentages=Key(default=[]),
)
