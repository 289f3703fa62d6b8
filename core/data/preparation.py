"""From columns in their own units to the numbers that a model reads."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from ..base.arrays import Floats, Integers
from ..base.errors import UserError, quoted
from ..base.reporter import note
from ..base.values import Value
from .reading.spelling import fold
from .text import BLANK, OTHER

MOST_LEVELS = 64
FEWEST_LEVEL_ROWS = 5
LEAST_LEVEL_SHARE = 0.002
ROWS_FOR_QUANTILES = 100_000
# Scaling is close to linear within this many standard deviations, and logarithmic beyond.
LINEAR_REACH = 2.0
# Some systems write the largest float for a blank. Held to this, ranges and squares stay finite.
LARGEST = 1e100


class Binning(Value):
    kind: Literal["none", "equal-width", "quantile"] = "none"
    count: int = Field(default=8, ge=2, le=50)


class NumberPlan(Value):
    """A number or date: scaled, or cut at `edges`, with one more input if training had blanks."""

    kind: Literal["number", "date"]
    name: str
    median: float
    spread: float = Field(gt=0)
    low: float  # the training range, rounded outwards so that it is no row's own value
    high: float
    whole: bool
    blanks: bool
    edges: tuple[float, ...] = ()

    @property
    def width(self) -> int:
        return len(self.edges) + 1 + self.blanks

    def write(self, column: pd.Series[Any], inputs: Floats) -> None:
        values = as_numbers(column)
        blank = np.isnan(values)
        values = np.where(blank, self.median, values)
        if self.edges:
            inputs[np.digitize(values, self.edges, right=True), np.arange(len(values))] = 1
        else:
            reach = self.spread * LINEAR_REACH
            inputs[0] = LINEAR_REACH * np.arcsinh((values - self.median) / reach)
        if self.blanks:
            inputs[:-1, blank] = 0
            inputs[-1] = blank

    def bin_names(self, written: Callable[[float], str]) -> list[str]:
        """One for each input of a plan that has edges."""
        tops = [written(edge) for edge in self.edges]
        return [*(f"up to {top}" for top in tops), f"over {tops[-1]}", *[BLANK] * self.blanks]

    def unscaled(self, inputs: Floats) -> Floats:
        values = self.median + self.spread * LINEAR_REACH * np.sinh(
            inputs.astype(float) / LINEAR_REACH
        )
        return np.asarray(values)

    def rounded(self, value: float) -> float:
        """To the few digits that matter on this column's scale."""
        place = np.floor(np.log10(max(self.spread, abs(value - self.median) / 10))) - 2
        return round(float(value), -int(max(place, 0) if self.whole else place))


class CategoryPlan(Value):
    """One input per common level, commonest first, then for the pooled rest and for blanks."""

    kind: Literal["category"] = "category"
    name: str
    levels: tuple[str, ...]
    pooled: bool
    blanks: bool

    @property
    def slots(self) -> int:
        return len(self.levels) + self.pooled + self.blanks

    @property
    def width(self) -> int:
        return self.slots if self.slots > 2 else 1

    def codes(self, column: pd.Series[Any]) -> Integers:
        """Each row's slot. What training never saw joins the pool, or else the commonest level."""
        unseen = len(self.levels) if self.pooled else 0
        return level_codes(column, self.levels, unseen, self.slots - 1 if self.blanks else unseen)

    def slot_names(self) -> list[str]:
        return [*self.levels, *[OTHER] * self.pooled, *[BLANK] * self.blanks]

    def write(self, column: pd.Series[Any], inputs: Floats) -> None:
        codes = self.codes(column)
        if self.width == 1:
            inputs[0] = codes
        else:
            inputs[codes, np.arange(len(codes))] = 1


Plan = NumberPlan | CategoryPlan


class Preparation(Value):
    """Imputing, pooling, scaling and one-hot encoding, as learnt from training rows."""

    plans: tuple[Plan, ...]

    @model_validator(mode="after")
    def _has_columns(self) -> Self:
        if not self.plans:
            raise UserError("No column is left to predict from; keep at least one.")
        return self

    @classmethod
    def learn(cls, frame: pd.DataFrame, binning: Binning | None = None) -> Preparation:
        return cls(plans=tuple(_plan(frame[name], binning or Binning()) for name in frame))

    @property
    def names(self) -> list[str]:
        return [plan.name for plan in self.plans]

    @cached_property
    def blocks(self) -> list[slice]:
        """The inputs that belong to each column."""
        ends = np.cumsum([plan.width for plan in self.plans]).tolist()
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    @property
    def width(self) -> int:
        return int(self.blocks[-1].stop)

    def only(self, names: Collection[str]) -> Preparation:
        return Preparation(plans=tuple(plan for plan in self.plans if plan.name in names))

    def encode(self, frame: pd.DataFrame) -> Floats:
        inputs = np.zeros((self.width, len(frame)), dtype=np.float32)
        for plan, block in zip(self.plans, self.blocks, strict=True):
            plan.write(frame[plan.name], inputs[block])
        return np.ascontiguousarray(inputs.T)

    def by_column(self, values: Floats) -> Floats:
        """Sum the last axis, which has one entry per input, to one entry per column."""
        return np.add.reduceat(values, [block.start for block in self.blocks], axis=-1)

    def tell(self) -> None:
        """Note what is filled in and pooled."""
        if filled := [p.name for p in self.plans if isinstance(p, NumberPlan) and p.blanks]:
            note(
                f"Blanks in {quoted(filled)} are marked, so that being blank can count; "
                "where a model needs a number, the training median stands in."
            )
        if pooled := [p.name for p in self.plans if isinstance(p, CategoryPlan) and p.pooled]:
            note(f"Rare values of {quoted(pooled)} are pooled into one.")


def as_numbers(column: pd.Series[Any]) -> Floats:
    """A number column as floats, or a date column as days since 1970; blanks are NaN."""
    if pd.api.types.is_datetime64_any_dtype(column):
        # In nanoseconds, pandas' default for a number, dates would end at the year 2262.
        column = (column - pd.Timestamp(0, unit="s", tz=column.dt.tz)) / pd.Timedelta(days=1)
    values = column.to_numpy(dtype=float, na_value=np.nan)
    return np.where(np.isinf(values), np.nan, values.clip(-LARGEST, LARGEST))


def as_date(days: int) -> pd.Timestamp:
    """From days since 1970. A range that was rounded outwards may pass the last date there is."""
    return pd.Timestamp(min(np.datetime64(days, "D"), np.datetime64(date.max)))


def level_codes(column: pd.Series[Any], levels: Sequence[str], unseen: int, blank: int) -> Integers:
    """Each row's position among the levels, however it is capitalised or spaced."""
    column = column.astype("category")
    known = {fold(level): code for code, level in enumerate(levels)}
    lookup = [known.get(fold(str(level)), unseen) for level in column.cat.categories]
    return np.array([*lookup, blank])[column.cat.codes.to_numpy()]


def _plan(column: pd.Series[Any], binning: Binning) -> Plan:
    if pd.api.types.is_numeric_dtype(column) or pd.api.types.is_datetime64_any_dtype(column):
        return _number_plan(column, binning)
    column = column.astype("category")
    codes = column.cat.codes.to_numpy()
    counts = np.bincount(codes[codes >= 0], minlength=len(column.cat.categories))
    commonest = np.argsort(-counts, kind="stable")[:MOST_LEVELS]
    kept = commonest[counts[commonest] >= max(FEWEST_LEVEL_ROWS, LEAST_LEVEL_SHARE * len(codes))]
    return CategoryPlan(
        name=str(column.name),
        levels=tuple(map(str, column.cat.categories[kept])),
        pooled=bool(counts[kept].sum() < counts.sum()),
        blanks=bool(counts.sum() < len(codes)),
    )


def _number_plan(column: pd.Series[Any], binning: Binning) -> NumberPlan:
    values = as_numbers(column)
    present = values[~np.isnan(values)]
    blanks = len(present) < len(values)
    if not len(present):
        present = np.zeros(1)
    sample = np.sort(present[:: len(present) // ROWS_FOR_QUANTILES + 1])
    lower, median, upper = (float(sample[int(len(sample) * q)]) for q in (0.25, 0.5, 0.75))
    # Where most rows share a value, the usual distance of the others sets the scale.
    distances = np.abs(sample[sample != median] - median)
    spread = float(np.median(distances)) if len(distances) else 1.0
    spread = max((upper - lower) / 1.349, spread)
    low, high = float(present.min()), float(present.max())
    if binning.kind == "quantile":
        edges = np.quantile(sample, np.arange(1, binning.count) / binning.count)
    else:
        edges = np.linspace(low, high, binning.count + 1)[1:-1]
    step = 10 ** np.floor(np.log10(high - low) - 1) if high > low else 1.0
    return NumberPlan(
        kind="number" if pd.api.types.is_numeric_dtype(column) else "date",
        name=str(column.name),
        median=median,
        spread=spread,
        low=min(low, float(f"{np.floor(low / step) * step:.12g}")),
        high=max(high, float(f"{np.ceil(high / step) * step:.12g}")),
        whole=bool((sample == sample.round()).all()),
        blanks=blanks,
        edges=() if binning.kind == "none" else _useful_edges(edges, sample),
    )


def _useful_edges(edges: Floats, ordered: Floats) -> tuple[float, ...]:
    """Edges with rows above them; a rare top value still gets a bin of its own."""
    below_top = ordered[ordered < ordered[-1]]
    return tuple(np.unique(np.minimum(edges, below_top[-1]))) if len(below_top) else ()


def in_own_units(plan: NumberPlan, number: float) -> Any:
    return as_date(round(number)) if plan.kind == "date" else number
