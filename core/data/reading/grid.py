"""What text files and workbooks both come down to: a rectangle of text."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import pyarrow as pa

from ..settings import Kind, ReadSettings
from .layout import Row

_BATCH_CELLS = 200_000


@dataclass(frozen=True)
class Grid:
    header: Row
    cells: pa.Table  # from the first row of data down; never null
    found: ReadSettings
    sheets: tuple[str, ...] = ()
    # The columns in which a workbook holds true numbers, whose decimal mark is not in doubt.
    stored_numbers: frozenset[int] = frozenset()


def stack_rows(rows: Iterator[list[str]], width: int) -> pa.Table:
    """Rows, padded or cut to the width, as columns. Batches keep the memory low."""
    schema = pa.schema([(str(place), pa.string()) for place in range(width)])
    batches = []
    while batch := list(islice(rows, _BATCH_CELLS // width)):
        even = (row if len(row) == width else (row + [""] * width)[:width] for row in batch)
        batches.append(pa.record_batch(list(zip(*even, strict=True)), schema=schema))
    return pa.Table.from_batches(batches, schema)


@dataclass(frozen=True)
class TypedColumn:
    header: str
    cells: pa.ChunkedArray
    stored_numbers: bool  # a workbook held these as numbers, so a point is a decimal point
    kind: Kind | None = None  # if its source settles it
    is_text: bool = False  # its source could have held these as numbers, and did not
