"""Settling a file's decimal mark and its order of day and month."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.errors import counted
from ...base.reporter import note
from ..settings import Kind, ReadSettings, SettingName, SettingNeededError
from .kinds import Parsed
from .readings import Readings, Way
from .spelling import number_label


@dataclass(frozen=True)
class _Question:
    setting: SettingName
    answers: Mapping[Way, str | bool]
    wording: Mapping[Way, str]
    remedy: str


_QUESTIONS: Mapping[Kind, _Question] = {
    "number": _Question(
        "decimal",
        {"usual": ".", "other": ","},
        {
            "usual": "the comma as a thousands mark and the point as decimal",
            "other": "the point as a thousands mark and the comma as decimal",
        },
        "choose the decimal mark",
    ),
    "date": _Question(
        "day_first",
        {"usual": True, "other": False},
        {"usual": "the day first", "other": "the month first"},
        "choose which comes first",
    ),
}
_OPPOSITE: Mapping[Way, Way] = {"usual": "other", "other": "usual"}


class Conventions:
    """A column's own cells decide; failing them the user's setting, and then the other columns."""

    def __init__(self, columns: Iterable[Parsed], settings: ReadSettings) -> None:
        self._settings = settings
        self.guessed: set[str] = set()  # the columns that neither their cells nor the user settled
        self._seen: dict[Kind, set[Way]] = {kind: set() for kind in _QUESTIONS}
        for column in columns:
            if column.readings and column.readings.proven:
                self._seen[column.kind].add(column.readings.proven)

    def found(self) -> ReadSettings:
        changes = {
            question.setting: question.answers[way]
            for kind, question in _QUESTIONS.items()
            if (way := self._chosen(kind) or self._shared(kind))
        }
        return self._settings.but(**changes)

    def values(self, name: str, column: Parsed, stored_numbers: bool) -> NDArray[Any]:
        """The value of each of the column's texts."""
        readings = column.readings
        assert readings
        if stored_numbers or not readings.doubtful.any():
            return readings.values("usual")
        way = readings.proven or self._chosen(column.kind) or self._guessed(name, column, readings)
        strays = readings.readable & np.isnan(getattr(readings, way))
        if count := column.vocabulary.rows(strays):
            note(
                f"In “{name}”, {counted(count, 'cell')} such as "
                f"“{column.vocabulary.examples(strays)[0]}” could only be read with "
                f"{_QUESTIONS[column.kind].wording[_OPPOSITE[way]]}, unlike the rest."
            )
        return readings.values(way)

    def _guessed(self, name: str, column: Parsed, readings: Readings) -> Way:
        question = _QUESTIONS[column.kind]
        example = column.vocabulary.examples(readings.doubtful)[0]
        way = readings.hint or self._shared(column.kind)
        # Only where semicolons point to a decimal comma is 1.234 likely to be over a thousand.
        if not way and column.kind == "number" and "." in example:
            way = "usual" if self._settings.separator != ";" else None
        if not way:
            place = readings.doubtful.argmax()
            first, second = (_in_words(one[place]) for one in (readings.usual, readings.other))
            raise SettingNeededError(
                f"In the column “{name}”, “{example}” could be {first} or {second}; "
                f"{question.remedy}.",
                question.setting,
            )
        note(f"In “{name}”, values such as “{example}” were read with {question.wording[way]}.")
        self.guessed.add(name)
        return way

    def _chosen(self, kind: Kind) -> Way | None:
        question = _QUESTIONS[kind]
        answer = getattr(self._settings, question.setting)
        return next((way for way, value in question.answers.items() if value == answer), None)

    def _shared(self, kind: Kind) -> Way | None:
        return next(iter(self._seen[kind])) if len(self._seen[kind]) == 1 else None


def _in_words(value: Any) -> str:
    if isinstance(value, np.datetime64):
        return f"{value.item():%d %B}".removeprefix("0")
    return number_label(value)
