"""What is to be predicted: a column, and which of its values count as what."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from ..base.arrays import Integers
from ..base.errors import UserError, counted, quoted
from ..base.reporter import note
from ..base.values import Value
from .calendar import is_dated
from .table import Table
from .thresholded import band_names, cut_into_bands

MIN_ROWS = 30
MIN_CLASS_ROWS = 5
MAX_CLASSES = 20
# A category can have more values than there may be classes, since values can be grouped.
MAX_VALUES = 100
HAS_A_DATE, NO_DATE = "has a date", "has no date"


class Target(Value):
    """Events against non-events, or else `classes`. Rows with any other value are left out.

    With `cuts`, the values are the bands of a number column, such as "under 3" and "3 or more".
    """

    column: str
    events: tuple[str, ...] = ()
    non_events: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    cuts: tuple[float, ...] = ()

    @model_validator(mode="after")
    def _names_its_bands(self) -> Self:
        if not self.cuts:
            return self
        rising = list(self.cuts) == sorted(set(self.cuts))
        if not (rising and all(map(math.isfinite, self.cuts)) and len(self.cuts) < MAX_CLASSES):
            raise UserError(
                f"“{self.column}” cannot be cut at those thresholds; "
                f"give up to {MAX_CLASSES - 1} different numbers, smallest first."
            )
        bands = band_names(self.cuts)
        if unknown := [value for group in self.groups for value in group if value not in bands]:
            raise UserError(
                f"Cut as it is, “{self.column}” has no band {quoted(unknown)}; "
                f"choose from {quoted(bands, limit=MAX_CLASSES)}."
            )
        return self

    @property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        """The values in each class. With two classes, 0 is the non-event and 1 the event."""
        if self.classes:
            return tuple((value,) for value in self.classes)
        return (self.non_events, self.events)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(_group_name, self.groups))


@dataclass(frozen=True)
class Wording:
    """What messages call the column and its two sides, and the options that set them."""

    noun: str
    event: str
    non_event: str
    event_flag: str
    non_event_flag: str | None  # None: no such option, so the other values need no naming
    allows_classes: bool = False


TARGET = Wording("target", "the event", "the non-event", "--event", "--non-event", True)
BUCKET = Wording("bucket", "the top", "the rest", "classes", None, True)
OUTCOME = Wording("outcome", "good", "not good", "--good", None)
TREATMENT = Wording("treatment", "treated", "the control", "--treated", "--control")


def count_values(table: Table, column: str, cuts: Sequence[float] = ()) -> dict[str, int]:
    """Rows per value or band that occurs, in display order, with no checks."""
    counts = labels_of(table, column, cuts).value_counts(sort=False)
    return {str(value): int(count) for value, count in counts.items() if count}


def checked_counts(
    table: Table, column: str, wording: Wording = TARGET, cuts: Sequence[float] = ()
) -> dict[str, int]:
    """Rows per value, in display order, for a column that can be split into classes."""
    found = table.columns[table.column(column)]
    most = MAX_CLASSES if found.kind == "number" else MAX_VALUES
    if found.distinct > most and not (cuts or is_partly_dated(table, found.name)):
        what = "is a continuous number, with" if found.kind == "number" else "has"
        raise UserError(
            f"The {wording.noun} “{found.name}” {what} {found.distinct:,} different values; "
            "choose a column with a few classes, such as yes and no."
        )
    present = count_values(table, found.name, cuts)
    if cuts and len(present) == 1:
        raise UserError(
            f"The {wording.noun} “{found.name}” is {quoted(present)} wherever it is filled in; "
            "move the threshold so that there are rows on both sides."
        )
    if len(present) < 2:
        what = f"has only one value, {quoted(present)}" if present else "is blank in every row"
        raise UserError(
            f"The {wording.noun} “{found.name}” {what}; "
            "choose a column or a file with at least two classes."
        )
    return present


def class_of_rows(table: Table, target: Target) -> Integers:
    """Each row's class, or -1 if it is left out, with no checks and no notes."""
    labels = labels_of(table, target.column, target.cuts)
    index = {value: number for number, values in enumerate(target.groups) for value in values}
    # A blank's code is -1, which picks the last entry.
    lookup = np.array([*(index.get(value, -1) for value in labels.cat.categories), -1])
    classes: Integers = lookup[labels.cat.codes.to_numpy()]
    return classes


def label_rows(table: Table, target: Target, wording: Wording = TARGET) -> Integers:
    """Each row's class, or -1 if it is left out; refuses what cannot be learnt from."""
    counts = checked_counts(table, target.column, wording, target.cuts)
    _check_groups(target, wording)
    classes = class_of_rows(table, target)
    sizes = np.bincount(classes[classes >= 0], minlength=len(target.groups))
    _check_sizes(target, sizes.tolist(), wording)
    subject = f"the {wording.noun} “{target.column}”"
    if blank := len(table) - sum(counts.values()):
        note(f"Left out {counted(blank, 'row')} where {subject} is blank.")
    used = {value for values in target.groups for value in values}
    if others := {value: count for value, count in counts.items() if value not in used}:
        which = "is" if len(others) == 1 else "is one of"
        rows = counted(sum(others.values()), "row")
        note(f"Left out {rows} where {subject} {which} {quoted(others)}.")
    return classes


def labels_of(table: Table, column: str, cuts: Sequence[float] = ()) -> pd.Series[str]:
    column = table.column(column)
    if is_partly_dated(table, column):
        dated = is_dated(table.frame[column]).astype(int)
        return pd.Series(pd.Categorical.from_codes(dated, pd.Index([NO_DATE, HAS_A_DATE])))
    return cut_into_bands(table, column, cuts) if cuts else table.labels(column)


def is_partly_dated(table: Table, column: str) -> bool:
    """As a target, such a column says only whether it has a date, as an exit date does."""
    return table.columns[column].kind == "date" and not is_dated(table.frame[column]).all()


def _check_groups(target: Target, wording: Wording) -> None:
    subject = f"the {wording.noun} “{target.column}”"
    if target.classes:
        if target.events or target.non_events or not wording.allows_classes:
            raise UserError(
                f"Classes cannot be used here for {subject}; say only which values count as "
                f"{wording.event} and which as {wording.non_event}."
            )
        if not 3 <= len(set(target.classes)) == len(target.classes) <= MAX_CLASSES:
            raise UserError(
                f"Choose from 3 to {MAX_CLASSES} different classes for {subject}, "
                f"or say which values count as {wording.event}."
            )
    elif both := [value for value in target.events if value in target.non_events]:
        raise UserError(
            f"In {subject}, {quoted(both)} cannot count as both {wording.event} and "
            f"{wording.non_event}; choose one side."
        )
    elif not target.events or not target.non_events:
        side = wording.non_event if target.events else wording.event
        raise UserError(
            f"No value of {subject} counts as {side}, which leaves only one class; "
            "choose at least one value for each side."
        )


def _check_sizes(target: Target, sizes: Sequence[int], wording: Wording) -> None:
    subject = f"the {wording.noun} “{target.column}”"
    if sum(sizes) < MIN_ROWS:
        raise UserError(
            f"There are too few rows: {subject} is usable in only {counted(sum(sizes), 'row')}; "
            f"use a file with at least {MIN_ROWS}."
        )
    size, name = min(zip(sizes, target.names, strict=True))
    if size < MIN_CLASS_ROWS:
        raise UserError(
            f"There are too few rows: {subject} is “{name}” in {counted(size, 'row')}, and each "
            f"class needs at least {MIN_CLASS_ROWS}; add rows, or group the values differently."
        )


def _group_name(values: Sequence[str]) -> str:
    name = " / ".join(values)
    if len(name) <= 30 or len(values) == 1:
        return name
    return f"{min(values, key=len)} (+{len(values) - 1} more)"
