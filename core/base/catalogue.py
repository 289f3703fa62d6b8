"""A family of methods, described once for widgets, the command line and contract tests."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from .errors import UserError, quoted

Setting = bool | int | float | str
TaskKind = Literal["risk", "uplift"]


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


@dataclass(frozen=True)
class Method:
    name: str
    label: str
    help: str
    # "module:name" inside the catalogue's package. Imported on first use, so that listing the
    # choices does not wait for the modelling libraries. Empty for a method that does nothing.
    constructor: str = ""
    options: tuple[Option, ...] = ()
    tasks: tuple[TaskKind, ...] = ("risk", "uplift")
    several_classes: bool = True
    skips_sampler: bool = False  # it balances itself, or must count the rows as they are

    def settings(self, chosen: Mapping[str, Setting]) -> dict[str, Setting]:
        """Every option's value: the chosen ones, checked, and the defaults for the rest."""
        known = {option.name: option for option in self.options}
        if unknown := [name for name in chosen if name not in known]:
            offered = f"use {quoted(known, limit=20)}" if known else "it takes none"
            raise UserError(f"“{self.name}” has no option {quoted(unknown)}; {offered}.")
        return {
            name: option.checked(chosen.get(name, option.default)) for name, option in known.items()
        }


@dataclass(frozen=True)
class Catalogue:
    noun: str
    package: str
    methods: tuple[Method, ...]

    def __iter__(self) -> Iterator[Method]:
        return iter(self.methods)

    def __getitem__(self, name: str) -> Method:
        for method in self.methods:
            if method.name == name:
                return method
        offered = quoted((method.name for method in self.methods), limit=20)
        raise UserError(f"There is no {self.noun} “{name}”; the choices are {offered}.")

    def names(self, task: TaskKind) -> list[str]:
        return [method.name for method in self.methods if task in method.tasks]

    def build(self, name: str, options: Mapping[str, Setting], seed: int, **extra: Any) -> Any:
        """A new, unfitted instance of the method, or None if the method is to do nothing."""
        method = self[name]
        if not method.constructor:
            return None
        module, attribute = method.constructor.split(":")
        constructor = getattr(import_module(f".{module}", self.package), attribute)
        return constructor(**method.settings(options), **extra, random_state=seed)
