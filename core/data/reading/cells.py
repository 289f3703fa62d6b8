"""The table's cells as they were typed."""

import io
from dataclasses import dataclass

import chardet
import pandas as pd
import pyarrow as pa

from ..settings import ReadSettings


@dataclass(frozen=True)
class Cells:
    headers: list[str]
    columns: list[pa.Array]


def read_cells(source: bytes, settings: ReadSettings) -> Cells:
    encoding = settings.encoding or chardet.detect(source, max_bytes=len(source))["encoding"]
    frame = pd.read_csv(io.BytesIO(source), encoding=encoding, dtype=str, na_filter=False)
    return Cells(list(frame), [pa.array(frame[name]) for name in frame])
