"""A zip of one JSON manifest and plain arrays, read within limits whatever sizes it declares."""

import io
import math
import zipfile
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..data.limits import MEGABYTE, check_unpacked_size
from .schema import SchemaError

MANIFEST = "manifest.json"
# Parsed, JSON takes many times its own size.
MAX_MANIFEST_BYTES = 64 * MEGABYTE
_HEADER_BYTES = 128  # of an array
# The other methods unpack a whole block at once, however little of it is asked for.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    ValueError,
)


def archive_bytes(manifest: bytes, arrays: Sequence[Any]) -> bytes:
    """Refuses whatever `Archive` would."""
    _check_sizes(len(manifest), sum(array.nbytes + _HEADER_BYTES for array in arrays))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(MANIFEST, "w") as file:
            file.write(manifest)
        for number, array in enumerate(arrays):
            with archive.open(f"arrays/{number}.npy", "w") as file:
                np.save(file, _plain_numbers(array), allow_pickle=False)
    return buffer.getvalue()


class Archive:
    def __init__(self, source: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source))
            size = self._zip.getinfo(MANIFEST).file_size
        except _BROKEN_ZIP:
            raise SchemaError("it is no zip with a manifest") from None
        self._unread = {entry.filename: entry for entry in self._zip.infolist()}
        _check_sizes(size, sum(entry.file_size for entry in self._unread.values()) - size)

    def manifest(self) -> bytes:
        return self._take(MANIFEST)

    def array(self, number: int) -> Any:
        file = io.BytesIO(content := self._take(f"arrays/{number}.npy"))
        np.lib.format.read_magic(file)
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        # NumPy would allocate whatever the header claims.
        if math.prod(shape) * dtype.itemsize != len(content) - file.tell():
            raise SchemaError("an array is not of the size that it declares")
        file.seek(0)
        return np.ascontiguousarray(_plain_numbers(np.lib.format.read_array(file)))

    def _take(self, name: str) -> bytes:
        # Once only: reading one entry many times would get round the limit.
        entry = self._unread.pop(name, None)
        if entry is None or entry.compress_type not in _METHODS:
            raise SchemaError(f"{name} is missing")
        try:
            with self._zip.open(entry) as file:
                # Asked for a size, zipfile unpacks no more. On reaching it, it tests the checksum.
                return file.read(entry.file_size + 1)
        except _BROKEN_ZIP:
            raise SchemaError(f"{name} cannot be unpacked") from None


def _check_sizes(manifest: int, arrays: int) -> None:
    check_unpacked_size(manifest, MAX_MANIFEST_BYTES)
    check_unpacked_size(manifest + arrays)


def _plain_numbers(array: Any) -> Any:
    if array.dtype.kind not in "if" or not np.isfinite(array).all():
        raise SchemaError("an array holds more than finite numbers")
    return array
