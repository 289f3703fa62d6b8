"""How values are stored. A schema names every stored key, so a class can change freely."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Protocol

from pydantic import ValidationError

_REQUIRED: Any = object()


class SchemaError(Exception):
    """A document does not follow its schema at `place`."""

    def __init__(self, problem: str, *place: object) -> None:
        super().__init__(problem)
        self.problem, self.place = problem, place


@dataclass
class Context:
    """What lies outside the JSON: the arrays, numbered in order of writing."""

    arrays: list[Any] = field(default_factory=list)
    read_array: Callable[[int], Any] | None = None
    # In a file that people type, an unknown key is a slip. In one that Risklift wrote, it is a
    # later release's addition: whatever an earlier one must not miss comes with a new version.
    typed_by_hand: bool = False


class Codec(Protocol):
    def write(self, value: Any, context: Context) -> Any: ...

    def read(self, stored: Any, context: Context) -> Any: ...


class _Plain:
    """Text, numbers, and lists and tables of them. The class that receives them checks them."""

    def write(self, value: Any, context: Context) -> Any:
        if isinstance(value, tuple):
            return list(value)
        return value.isoformat() if isinstance(value, date) else value

    def read(self, stored: Any, context: Context) -> Any:
        return stored


class _Array:
    def write(self, value: Any, context: Context) -> Any:
        context.arrays.append(value)
        return {"array": len(context.arrays) - 1}

    def read(self, stored: Any, context: Context) -> Any:
        number = _expected(stored, dict).get("array")
        if context.read_array is None or type(number) is not int:
            raise SchemaError("it names no array")
        return context.read_array(number)


PLAIN: Codec = _Plain()
ARRAY: Codec = _Array()


@dataclass(frozen=True)
class ListOf:
    item: Codec

    def write(self, value: Any, context: Context) -> Any:
        return [self.item.write(one, context) for one in value]

    def read(self, stored: Any, context: Context) -> Any:
        items = enumerate(stored if isinstance(stored, tuple) else _expected(stored, list))
        return tuple(_read_at(place, self.item, one, context) for place, one in items)


@dataclass(frozen=True)
class TableOf:
    """Values by a name that is the user's or a metric's."""

    item: Codec

    def write(self, value: Any, context: Context) -> Any:
        return {name: self.item.write(one, context) for name, one in value.items()}

    def read(self, stored: Any, context: Context) -> Any:
        items = _expected(stored, dict).items()
        return {name: _read_at(name, self.item, one, context) for name, one in items}


@dataclass(frozen=True)
class Within:
    """A value that is stored as the only key of a table."""

    key: str
    item: Codec

    def write(self, value: Any, context: Context) -> Any:
        return {self.key: self.item.write(value, context)}

    def read(self, stored: Any, context: Context) -> Any:
        return _read_at(self.key, self.item, _expected(stored, dict).get(self.key), context)


@dataclass(frozen=True)
class Key:
    codec: Codec = PLAIN
    default: Any = _REQUIRED  # as it would be stored; it is part of the format, and never changes
    attribute: str | None = None  # where the class calls it something else


def optional(codec: Codec = PLAIN) -> Key:
    """None is stored by leaving the key out, since TOML has no null."""
    return Key(codec, default=None)


class Record:
    """An instance of `build` as a table: `plain` names the required plain keys, `keys` the rest."""

    def __init__(self, build: Any, plain: str = "", /, **keys: Codec | Key) -> None:
        self.build = build
        self.keys = dict.fromkeys(plain.split(), Key()) | {
            name: key if isinstance(key, Key) else Key(key) for name, key in keys.items()
        }

    def extended(self, build: Any, plain: str = "", /, **keys: Codec | Key) -> Record:
        """The record of a subclass."""
        return Record(build, plain, **(self.keys | keys))

    def write(self, value: Any, context: Context) -> dict[str, Any]:
        found = {name: getattr(value, key.attribute or name) for name, key in self.keys.items()}
        return {
            name: self.keys[name].codec.write(one, context)
            for name, one in found.items()
            if one is not None
        }

    def read(self, stored: Any, context: Context) -> Any:
        unknown = [name for name in _expected(stored, dict) if name not in self.keys]
        if unknown and context.typed_by_hand:
            raise SchemaError(f"the settings here are {', '.join(self.keys)}", unknown[0])
        values, names = {}, {}
        for name, key in self.keys.items():
            one = key.default if stored.get(name) is None else stored[name]
            if one is _REQUIRED:
                raise SchemaError("it is missing", name)
            names[attribute := key.attribute or name] = name
            values[attribute] = None if one is None else _read_at(name, key.codec, one, context)
        try:
            return self.build(**values)
        except ValidationError as error:
            first = error.errors()[0]
            place = (names.get(str(part), part) for part in first["loc"])
            raise SchemaError(first["msg"].lower(), *place) from None


@dataclass(frozen=True)
class TaskSchema:
    """All that is stored of one kind of task."""

    task: Record
    model: Codec
    summary: Record
    result: Any  # the subclass of Result that holds them


class OneOf:
    """Records told apart by the name under `tag`. Only these can be built from a file."""

    def __init__(self, tag: str, records: Mapping[str, Record]) -> None:
        self.tag, self.records = tag, dict(records)

    def register(self, name: str, record: Record) -> None:
        self.records[name] = record

    def write(self, value: Any, context: Context) -> Any:
        for name, record in self.records.items():
            if type(value) is record.build:
                return {self.tag: name, **record.write(value, context)}
        raise SchemaError(f"no schema is registered for {type(value).__name__}")

    def read(self, stored: Any, context: Context) -> Any:
        rest = dict(_expected(stored, dict))
        if (name := str(rest.pop(self.tag, None))) not in self.records:
            raise SchemaError(f"it must be one of {', '.join(self.records)}", self.tag)
        return self.records[name].read(rest, context)


def form(name: str, build: Any, plain: str = "", /, **keys: Codec | Key) -> OneOf:
    """A part of a fitted model, stored with its name under "form"."""
    return OneOf("form", {name: Record(build, plain, **keys)})


def either(*forms: OneOf) -> OneOf:
    return OneOf("form", {name: one for each in forms for name, one in each.records.items()})


def _read_at(place: object, codec: Codec, stored: Any, context: Context) -> Any:
    with at(place):
        return codec.read(stored, context)


@contextmanager
def at(place: object) -> Iterator[None]:
    try:
        yield
    except SchemaError as error:
        raise SchemaError(error.problem, place, *error.place) from None


def _expected(stored: Any, kind: type) -> Any:
    if not isinstance(stored, kind):
        raise SchemaError(f"it must be a {'list' if kind is list else 'table'}")
    return stored
