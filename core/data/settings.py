"""How a file is to be read."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from ..base.errors import UserError
from ..base.values import Value

Kind = Literal["number", "category", "date", "id", "text", "constant"]
SettingName = Literal[
    "encoding", "separator", "sheet", "header_line", "decimal", "day_first", "ragged", "kinds"
]


class ReadSettings(Value):
    """Whatever is left unset is worked out from the file."""

    encoding: str | None = None
    separator: str | None = Field(default=None, pattern=r"^[\t !#-~]$")  # " " is any run of spaces
    sheet: str | None = None
    header_line: int | None = Field(default=None, ge=0)  # counted from 1; 0 means no header
    decimal: Literal[".", ","] | None = None
    day_first: bool | None = None
    ragged: Literal["pad", "skip"] | None = None  # for rows with too few or too many cells
    totals_row: bool | None = None  # whether the last row holds totals and is left out
    kinds: dict[str, Kind] = {}
    missing_codes: dict[str, tuple[str, ...]] = {}


def merged_codes(*sources: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """Each column's codes for a missing value, from all the sources in turn."""
    merged: dict[str, tuple[str, ...]] = {}
    for source in sources:
        for column, codes in source.items():
            merged[column] = (*merged.get(column, ()), *codes)
    return merged


class SettingNeededError(UserError):
    """The file cannot be read safely until the user chooses the named read setting."""

    def __init__(self, message: str, setting: SettingName) -> None:
        super().__init__(message)
        self.setting = setting
