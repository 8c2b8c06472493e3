"""A cache that is bounded by the size of what it holds."""

import math
import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Kept(Generic[Value]):
    """What has gone unused for longest makes room. Any thread may use it."""

    def __init__(self, most_size: int, most_entries: float = math.inf) -> None:
        self._most_size = most_size
        self._most_entries = most_entries
        self._size = 0
        self._entries: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            value, _size = self._entries[key]
            return value

    def put(self, key: Hashable, value: Value, size: int) -> None:
        with self._lock:
            if key in self._entries:
                self._drop(key)
            self._entries[key] = (value, size)
            self._size += size
            while self._size > self._most_size or len(self._entries) > self._most_entries:
                self._drop(next(iter(self._entries)))

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._size = 0

    def _drop(self, key: Hashable) -> None:
        _value, size = self._entries.pop(key)
        self._size -= size
