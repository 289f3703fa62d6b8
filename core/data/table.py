"""A file, read."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from .settings import Kind, ReadSettings


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    missing: int
    distinct: int


@dataclass(frozen=True, eq=False)
class Table:
    """Values in `frame` are float64 for numbers, datetime64 for dates, pandas categoricals of
    text for categories and constants, and text for IDs and free text. Blanks are missing values.
    """

    name: str
    source: bytes
    digest: str  # SHA-256 of the source
    settings: ReadSettings  # as the user gave them
    found: ReadSettings  # with everything that was worked out filled in
    frame: pd.DataFrame
    columns: Mapping[str, Column]
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.frame)
