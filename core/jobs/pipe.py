"""Messages between the server and the workers that it started.

Packing is apart from sending, so a value that cannot be pickled never leaves half a message in
the pipe. Large arrays travel beside the pickle, which saves a copy at each end.
"""

import pickle
import struct
from collections.abc import Sequence
from typing import IO, Any

Packet = Sequence[memoryview]

CANCEL: Packet = ()
_SIZE = struct.Struct("!Q")


def pack(message: object) -> Packet:
    arrays: list[pickle.PickleBuffer] = []
    body = pickle.dumps(message, protocol=5, buffer_callback=arrays.append)
    return [memoryview(body), *(array.raw() for array in arrays)]


def unpack(packet: Packet) -> Any:
    return pickle.loads(packet[0], buffers=packet[1:])


def send(pipe: IO[bytes], packet: Packet) -> None:
    pipe.write(_SIZE.pack(len(packet)))
    for part in packet:
        pipe.write(_SIZE.pack(part.nbytes))
        pipe.write(part)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Packet:
    """Wait for the next packet. Raises EOFError once the other side has gone."""
    return [memoryview(_read(pipe, _read_size(pipe))) for _ in range(_read_size(pipe))]


def _read_size(pipe: IO[bytes]) -> int:
    return int(_SIZE.unpack(_read(pipe, _SIZE.size))[0])


def _read(pipe: IO[bytes], size: int) -> bytearray:
    # Arrays are rebuilt on top of this memory, so it has to be writable.
    content = bytearray(size)
    if pipe.readinto(content) < size:  # type: ignore[attr-defined]
        raise EOFError
    return content
