"""Values that are kept only while someone is using them."""

import threading
import time
from collections.abc import Callable
from typing import Protocol


class Closable(Protocol):
    def close(self) -> None: ...


class IdleStore[T: Closable]:
    """One value per key, made on first use and closed when it is dropped."""

    def __init__(self, create: Callable[[], T], clock: Callable[[], float] = time.time) -> None:
        self._create = create
        # The wall clock, so that a night with the laptop shut counts as idle.
        self._clock = clock
        self._lock = threading.Lock()
        self._values: dict[str, T] = {}
        self._used_at: dict[str, float] = {}

    def get(self, key: str) -> T:
        with self._lock:
            if key not in self._values:
                self._values[key] = self._create()
            self._used_at[key] = self._clock()
            return self._values[key]

    def drop(self, key: str) -> None:
        self._drop_where(lambda candidate: candidate == key)

    def drop_idle(self, seconds: float) -> int:
        """Drop what has not been used for that long, and say how many values went."""
        cut_off = self._clock() - seconds
        return self._drop_where(lambda key: self._used_at[key] <= cut_off)

    def _drop_where(self, is_due: Callable[[str], bool]) -> int:
        with self._lock:
            dropped = {key: value for key, value in self._values.items() if is_due(key)}
            for key in dropped:
                del self._values[key], self._used_at[key]
        for value in dropped.values():
            value.close()
        return len(dropped)
