"""Every visitor's library, by its identity. A visit holds only the identity, so a library that is dropped is freed."""

import threading
from collections import OrderedDict

from core import limits

from .library import Library

GONE = (
    "The games at this address are no longer here: the server has restarted, or needed the room for other visitors. "
    "Load them again."
)

_libraries: OrderedDict[str, Library] = OrderedDict()  # The one that was last asked for comes last.
_lock = threading.Lock()


def keep(library: Library) -> None:
    with _lock:
        _libraries[library.identity] = library
        _libraries.move_to_end(library.identity)
        _make_room()


def find(identity: str | None) -> Library | None:
    """None if it was dropped: say `GONE`. Asking for a library keeps its job going."""
    with _lock:
        library = _libraries.get(identity or "")
        if library is None:
            return None
        _libraries.move_to_end(library.identity)
    if library.job:
        library.job.watch()
    return library


def _make_room() -> None:
    """Those that have gone unused for longest go first, but those with a running job last. The newest stays."""
    *older, _newest = _libraries.values()
    for library in sorted(older, key=lambda library: library.busy):
        if _size() <= limits.SHELF_BYTES:
            return
        library.stop()
        del _libraries[library.identity]


def _size() -> int:
    collections = {library.collection for library in _libraries.values()}
    return sum(read.size for read in collections) + sum(library.own_size for library in _libraries.values())
