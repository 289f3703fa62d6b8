"""From what people pass to what the engine takes."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
import pandas as pd
import pyarrow as pa
from pydantic import ValidationError

from ..core.base.errors import UserError, quoted
from ..core.base.reporter import collecting_notes, current, note
from ..core.data.reading.cells import Source
from ..core.data.reading.read import read_bytes
from ..core.data.reading.spelling import number_label
from ..core.data.settings import ReadSettings, SettingNeededError, merged_codes
from ..core.engine.pipeline import Choice
from ..core.store.recipe_file import wrong_setting
from .files import check_writable

FilePath = str | PathLike[str]
Data = pd.DataFrame | FilePath
MethodName = str | tuple[str, Mapping[str, Any]]

_FLAGS = {
    "decimal": "--decimal . or --decimal ,",
    "day_first": "--day-first or --month-first",
    "ragged": "--ragged pad or --ragged skip",
    "kinds": "--kind",
}
_SWITCHES = {"--day-first": "day_first=True", "--month-first": "day_first=False"}


class Reading(TypedDict, total=False):
    encoding: str
    separator: str
    sheet: str
    header_line: int
    decimal: str
    day_first: bool
    ragged: str
    kind: Mapping[str, str]
    missing: Mapping[str, Any]


class RiskliftWarning(UserWarning):
    """Something about the rows that bears on what a call gave back."""


def source_of(data: Any) -> tuple[Source, str]:
    """The data, and the name that messages and reports give it."""
    if isinstance(data, str | PathLike):
        return read_bytes(path := as_path(data)), path.name
    if not isinstance(data, pd.DataFrame | pd.Series) and hasattr(data, "__arrow_c_stream__"):
        data = pa.table(data).to_pandas()
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"The data must be a DataFrame or a path, not {type(data).__name__}.")
    return data, "the DataFrame"


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | PathLike):
        raise TypeError(f"A file must be given by its path, not as {type(path).__name__}.")
    return Path(path).expanduser()


def paths_among(*given: object) -> list[Path]:
    return [as_path(one).resolve() for one in given if isinstance(one, str | PathLike)]


def column_name(name: object) -> str:
    if pd.api.types.is_list_like(name):
        raise TypeError("A column must be given by its name; put its values in the DataFrame.")
    return str(name)


def check_outputs(outputs: Iterable[FilePath | None], *inputs: object) -> None:
    taken = paths_among(*inputs)
    for path in map(as_path, filter(None, outputs)):
        check_writable(path, *taken)
        taken.append(path)


def read_settings(reading: Reading, base: ReadSettings | None = None) -> ReadSettings:
    if unknown := [name for name in reading if name not in Reading.__annotations__]:
        raise TypeError(f"There is no keyword {quoted(unknown)}.")
    base, changes = base or ReadSettings(), dict[str, Any](reading)
    if changes.get("separator") in ("tab", r"\t"):
        changes["separator"] = "\t"
    kinds = {str(column): kind for column, kind in changes.pop("kind", {}).items()}
    codes = {str(column): tuple(texts(one)) for column, one in changes.pop("missing", {}).items()}
    missing_codes = merged_codes(base.missing_codes, codes)
    return base.but(**changes, kinds=base.kinds | kinds, missing_codes=missing_codes)


def texts(values: Any) -> list[str]:
    """None, one value or several, as they would be typed."""
    listed = [] if values is None else values if pd.api.types.is_list_like(values) else [values]
    return [
        number_label(float(one)) if isinstance(one, float | np.floating) else str(one)
        for one in listed
    ]


def choice(method: MethodName) -> Choice:
    if not (isinstance(method, str) or (isinstance(method, tuple) and len(method) == 2)):
        raise TypeError('A method must be a name, or a pair such as ("tree", {"depth": 3}).')
    name, options = (method, {}) if isinstance(method, str) else method
    plain = {
        key: one.item() if isinstance(one, np.generic) else one for key, one in options.items()
    }
    return Choice(name=name, options=plain)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Every mistake as one sentence. Where that names a flag, a note gives its keyword."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise wrong_setting(first["msg"].lower(), first["loc"]) from None
    except SettingNeededError as error:
        flag = _FLAGS.get(error.setting, f"--{error.setting.replace('_', '-')}")
        raise _with_keywords(UserError(f"{str(error).removesuffix('.')} ({flag}).")) from None
    except UserError as error:
        _with_keywords(error)
        raise


@contextmanager
def passing_on_notes() -> Iterator[list[str]]:
    """Notes go to whoever is collecting them, and otherwise become a warning."""
    with collecting_notes() as notes:
        yield notes
    for text in notes:
        note(text)
    if notes and current().notes is None:
        warnings.warn("\n".join(notes), RiskliftWarning, stacklevel=4)


def _with_keywords(error: UserError) -> UserError:
    flags = dict.fromkeys(re.findall(r"(?<=[ (])--[a-z-]+", re.sub("“.*?”", "", str(error))))
    keywords = [_SWITCHES.get(flag, f"{flag[2:].replace('-', '_')}=") for flag in flags]
    if keywords and not hasattr(error, "__notes__"):
        error.add_note(f"In Python, write {' or '.join(keywords)}")
    return error
