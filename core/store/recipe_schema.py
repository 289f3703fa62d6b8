"""The stored form of the settings that any task's recipe may use, and version 1's defaults."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ..base.catalogue import Catalogue, Setting
from ..data.preparation import Binning
from ..data.roles import ColumnRole
from ..data.settings import ReadSettings
from ..data.splits import Split
from ..data.target import Target
from ..engine.grid import Grid, Variant
from ..engine.pipeline import Choice, Pipeline
from ..methods.balance.catalogue import SAMPLERS
from ..methods.models.catalogue import MODELS
from ..methods.selection.catalogue import SELECTORS
from ..methods.uplift.catalogue import UPLIFT_METHODS
from .schema import Context, Key, ListOf, Record, optional

_CHOICE = Record(Choice, "name", options=Key(default={}))


@cache
def stored_defaults() -> dict[str, dict[str, dict[str, Setting]]]:
    """By catalogue and method, what an option is in a recipe that leaves it out."""
    return tomllib.loads(Path(__file__).with_name("option_defaults.toml").read_text("utf-8"))


@dataclass(frozen=True)
class ChoiceFrom:
    """Written with every option. Read, it holds those that differ from today's defaults."""

    catalogue: Catalogue

    def write(self, value: Choice, context: Context) -> Any:
        options = self.catalogue[value.name].settings(value.options)
        return {"name": value.name} | ({"options": options} if options else {})

    def read(self, stored: Any, context: Context) -> Choice:
        choice: Choice = _CHOICE.read(
            {"name": stored} if isinstance(stored, str) else stored, context
        )
        method = self.catalogue[choice.name]
        omitted = stored_defaults().get(self.catalogue.noun, {}).get(choice.name, {})
        options, today = method.settings(omitted | choice.options), method.settings({})
        return choice.but(options={key: one for key, one in options.items() if one != today[key]})


class _Label:
    """A value of a column. People type 1 for the label "1"."""

    def write(self, value: str, context: Context) -> str:
        return value

    def read(self, stored: Any, context: Context) -> Any:
        return str(stored) if isinstance(stored, int) else stored


LABELS = Key(ListOf(_Label()), [])
_NONE = {"name": "none"}
TARGET = Record(
    Target,
    "column",
    events=LABELS,
    non_events=LABELS,
    classes=LABELS,
    cuts=Key(default=[]),
)
PIPELINE = Record(
    Pipeline,
    selector=Key(ChoiceFrom(SELECTORS), _NONE),
    max_features=optional(),
    forced_in=Key(default=[]),
    forced_out=Key(default=[]),
    sampler=Key(ChoiceFrom(SAMPLERS), _NONE),
    model=Key(ChoiceFrom(MODELS), {"name": "auto"}),
    binning=Key(Record(Binning, kind=Key(default="none"), count=Key(default=8)), {}),
)
_VARIANT = Record(Variant, selector=PIPELINE.keys["selector"], sampler=PIPELINE.keys["sampler"])
GRID = Record(
    Grid,
    selectors=Key(ListOf(ChoiceFrom(SELECTORS)), []),
    samplers=Key(ListOf(ChoiceFrom(SAMPLERS)), []),
    variants=Key(ListOf(_VARIANT), []),
    models=Key(ListOf(ChoiceFrom(MODELS)), []),
    methods=Key(ListOf(ChoiceFrom(UPLIFT_METHODS)), []),
    repeats=Key(default=1),
)
SPLIT = Record(
    Split,
    kind=Key(default="auto"),
    folds=Key(default=5),
    test_share=Key(default=0.3),
    date_column=optional(),
)
READ = Record(
    ReadSettings,
    encoding=optional(),
    separator=optional(),
    sheet=optional(),
    header_line=optional(),
    decimal=optional(),
    day_first=optional(),
    ragged=optional(),
    totals_row=optional(),
    kinds=Key(default={}),
    missing_codes=Key(default={}),
)
ROLE = Record(
    ColumnRole,
    "role",
    reason=Key(default=""),
    giveaway=Key(default=False, attribute="leaks"),
    confirmed=Key(default=False),
)
