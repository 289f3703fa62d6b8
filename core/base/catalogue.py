"""A family of methods, described once for widgets, the command line and contract tests."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NamedTuple

from .errors import UserError, quoted

Setting = bool | int | float | str


@dataclass(frozen=True)
class Option:
    """One keyword argument of a method. Its type is the type of its default."""

    name: str
    label: str
    help: str
    default: Setting
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    costed_at: int | None = None  # the method's cost was measured here, and grows in step above it
    extra_seconds: Mapping[str, float] = field(default_factory=dict)  # of its slow choices

    def checked(self, value: Setting) -> Setting:
        kind = type(self.default)
        if kind is float and type(value) is int:
            value = float(value)
        if type(value) is not kind or (self.choices and value not in self.choices):
            expected = f"one of {quoted(self.choices)}" if self.choices else f"like {self.default}"
            raise UserError(f"The option “{self.name}” cannot be “{value}”; make it {expected}.")
        low, high = self.low, self.high
        if low is not None and high is not None and not low <= float(value) <= high:
            raise UserError(f"The option “{self.name}” must lie between {low:g} and {high:g}.")
        return value


class Cost(NamedTuple):
    """One core's seconds for one fit, read off `python -m benchmarks.everything methods`."""

    fixed: float
    per_million_cells: float


@dataclass(frozen=True)
class Method:
    """All that is particular to a method, apart from its algorithm."""

    name: str
    label: str
    help: str
    # The class, or "module:name" relative to the catalogue's package, which is imported on first
    # use so that listing the choices loads no modelling library. None does nothing.
    constructor: Callable[..., Any] | str | None = None
    options: tuple[Option, ...] = ()
    tasks: tuple[str, ...] | None = None  # the kinds that it serves; None is all of them
    default_for: tuple[str, ...] = ()  # kinds of task, or other places where a method is chosen
    cost: Cost | None = None  # None is the catalogue's usual one
    several_classes: bool = True
    skips_sampler: bool = False  # it balances itself, or must count the rows as they are
    adds_rows: bool = False  # it about doubles the rows that the model learns from
    takes_weights: bool = False  # it honours a weight for each row
    over_time: str = ""  # what it is for a time to an event, if it then models the hazard
    takes_classifier: bool = False  # an uplift learner that works through a model and a sampler

    def serves(self, task: str) -> bool:
        return self.tasks is None or task in self.tasks

    def settings(self, chosen: Mapping[str, Setting]) -> dict[str, Setting]:
        """Every option's value: the chosen ones, checked, and the defaults for the rest."""
        known = {option.name: option for option in self.options}
        if unknown := [name for name in chosen if name not in known]:
            offered = f"use {quoted(known, limit=20)}" if known else "it takes none"
            raise UserError(f"“{self.name}” has no option {quoted(unknown)}; {offered}.")
        return {
            name: option.checked(chosen.get(name, option.default)) for name, option in known.items()
        }


@dataclass(eq=False)
class Catalogue:
    noun: str
    package: str
    methods: tuple[Method, ...]
    usual_cost: Cost

    def register(self, method: Method) -> None:
        if any(known.name == method.name for known in self.methods):
            raise ValueError(f"There is a {self.noun} “{method.name}” already.")
        self.methods = (*self.methods, method)

    def __iter__(self) -> Iterator[Method]:
        return iter(self.methods)

    def __getitem__(self, name: str) -> Method:
        for method in self.methods:
            if method.name == name:
                return method
        offered = quoted((method.name for method in self.methods), limit=20)
        raise UserError(f"There is no {self.noun} “{name}”; the choices are {offered}.")

    def names(self, task: str) -> list[str]:
        return [method.name for method in self.methods if method.serves(task)]

    def default(self, place: str | None = None) -> str:
        """The name of the method that is the default there, or else of the first."""
        return next((one for one in self if place in one.default_for), self.methods[0]).name

    def build(self, name: str, options: Mapping[str, Setting], seed: int, **extra: Any) -> Any:
        """A new, unfitted instance of the method, or None if the method is to do nothing."""
        method = self[name]
        if method.constructor is None:
            return None
        constructor = resolved(method.constructor, self.package)
        return constructor(**method.settings(options), **extra, random_state=seed)

    def seconds(self, name: str, options: Mapping[str, Setting], million_cells: float) -> float:
        """Good to about a factor of two."""
        method = self[name]
        if method.constructor is None:
            return 0
        fixed, each = method.cost or self.usual_cost
        seconds, settings = fixed + each * million_cells, method.settings(options)
        for option in method.options:
            value = settings[option.name]
            if option.costed_at:
                seconds *= max(float(value) / option.costed_at, 1)
            seconds += option.extra_seconds.get(str(value), 0)
        return seconds


def resolved(reference: Any, package: str) -> Any:
    """What "module:name" stands for, relative to the package. Anything else stands for itself."""
    if not isinstance(reference, str):
        return reference
    module, attribute = reference.split(":")
    return getattr(import_module(f".{module}", package), attribute)
