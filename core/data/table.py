"""A file, read."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

import pandas as pd

from ..base.arrays import Integers
from ..base.errors import UserError, quoted
from ..base.reporter import collecting_notes
from .reading.cells import Source, read_cells
from .reading.spelling import fold, natural_key, number_label
from .settings import Kind, ReadSettings


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    missing: int
    distinct: int
    suspected_codes: tuple[str, ...] = ()  # values such as "-9" that may stand for "unknown"
    is_percentage: bool = False  # its numbers were written with a % sign
    is_guessed: bool = False  # its decimal mark, or its order of day and month, was a guess


@dataclass(frozen=True, eq=False)
class Table:
    """Values in `frame` are float64 for numbers, datetime64 for dates, pandas categoricals of
    text for categories and constants, and text for IDs and free text. Blanks are missing values.
    """

    name: str
    source: Source
    digest: str  # SHA-256 of the source
    settings: ReadSettings  # as the user gave them
    found: ReadSettings  # with everything that was worked out filled in
    frame: pd.DataFrame
    columns: Mapping[str, Column]
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()  # all of a workbook's sheets
    # The values as they were read, of any column that has since been put on another scale.
    rescaled: Mapping[str, pd.Series[float]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.frame)

    def take(self, rows: Integers, names: Sequence[str]) -> Table:
        """Some of its values, for a quick look. The columns' counts are still the whole table's."""
        return replace(self, frame=self.frame[list(names)].take(rows).reset_index(drop=True))

    def named(self, kind: Kind) -> list[str]:
        return [name for name, column in self.columns.items() if column.kind == kind]

    @property
    def percentages(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.is_percentage]

    def typed(self) -> pd.DataFrame:
        """The rows and columns of `frame` as they were typed. Headers may be blank or repeated."""
        known = self.settings.but(encoding=self.found.encoding, sheet=self.found.sheet)
        with collecting_notes():  # they were made when the table was first read
            columns = read_cells(self.source, known).columns
        typed = pd.DataFrame(dict(enumerate(column.cells.to_pandas() for column in columns)))
        headers = [column.header for column in columns] if self.found.header_line else self.columns
        return typed.set_axis(list(headers), axis="columns")

    def labels(self, column: str) -> pd.Series[str]:
        """Any column as a categorical of text, with its levels in natural order."""
        values = self.frame[column]
        if isinstance(values.dtype, pd.CategoricalDtype):
            return values
        codes, distinct = values.factorize(sort=True)
        if self.columns[column].kind == "number":
            levels = [number_label(number) for number in distinct]
        else:
            levels = list(distinct.astype("str"))
        labels = pd.Categorical.from_codes(codes, pd.Index(levels, dtype="str"))
        if self.columns[column].kind in ("id", "text"):
            labels = labels.reorder_categories(sorted(levels, key=natural_key))
        return pd.Series(labels, index=values.index, name=column)

    def level(self, column: str, typed: str) -> str:
        """The label that a user's spelling means: "yes" finds "Yes", and "1.0" finds "1"."""
        levels: list[str] = list(self.labels(column).cat.categories)
        if typed in levels:
            return typed
        meanings = {fold(level): level for level in levels}
        if fold(typed) in meanings:
            return meanings[fold(typed)]
        with suppress(ValueError, KeyError):
            return meanings[number_label(float(typed.replace(",", ".")))]
        remedy = f"choose from {quoted(levels, limit=12)}" if levels else "choose another column"
        raise UserError(f"The column “{column}” has no value “{typed}”; {remedy}.")

    def column(self, typed: str) -> str:
        """The column that a user's spelling means."""
        if typed in self.columns:
            return typed
        meanings = {fold(name): name for name in self.columns}
        if fold(typed) in meanings:
            return meanings[fold(typed)]
        if near := [meanings[key] for key in get_close_matches(fold(typed), meanings)]:
            raise UserError(f"There is no column “{typed}”; try the nearest: {quoted(near)}.")
        raise UserError(f"There is no column “{typed}”; choose from {quoted(self.columns)}.")
