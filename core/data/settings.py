"""How a file is to be read."""

from typing import Literal

from ..base.values import Value

Kind = Literal["number", "category", "date", "id", "text", "constant"]


class ReadSettings(Value):
    """Whatever is left unset is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_line: int | None = None  # counted from 1; 0 means that the file has no header
    decimal: Literal[".", ","] | None = None
    day_first: bool | None = None
    kinds: dict[str, Kind] = {}
    missing_codes: dict[str, tuple[str, ...]] = {}
