"""One memory budget for the whole process and its engines, and the shares that follow from it.

Each share is a ceiling, and they are seldom all full. Together they exceed the budget, so the real use is measured
too: before work that needs much, and while a file is read. What does not fit once the caches are emptied is refused.
"""

import ctypes
import gc
import logging
import sys
import threading
import time
from collections.abc import Callable, Iterable

import psutil

from core import limits
from core.cores import CORES
from core.errors import InputError
from core.review import engines
from core.sources import Source

from . import config

_MEGABYTE = 10**6
_PROGRAM_BYTES = 280 * _MEGABYTE  # Python, the libraries and the tables, after some thousands of views.
_ENGINE_BYTES = 140 * _MEGABYTE  # Stockfish with its network and its default hash table.
_RESERVE_BYTES = 60 * _MEGABYTE  # Visitors leave it free, for a published event's next forecast.
_SMALL_JOB_BYTES = 50 * _MEGABYTE  # The forecast of any event of up to some hundred players.
_BYTES_PER_BYTE_READ = 100  # For a crosstable, whose every seven characters become a game. Other files take less.
_TIDY_SECONDS = 5  # A full garbage collection stops every thread, so short jobs ask for one no more often.
_M_ARENA_MAX = -8  # From glibc's malloc.h.


def budget_bytes(setting: str | None) -> int:
    """The budget that `KIBITZ_MEMORY_MB` asks for. An unusable setting is logged, as no page exists yet to show it."""
    megabytes = (setting or str(limits.MEMORY_MB)).strip()
    if not megabytes.isdecimal():
        logging.getLogger(__name__).warning("KIBITZ_MEMORY_MB is no whole number, so %d is used.", limits.MEMORY_MB)
        return limits.MEMORY_MB * _MEGABYTE
    if int(megabytes) < limits.LEAST_MEMORY_MB:
        logging.getLogger(__name__).warning("KIBITZ_MEMORY_MB is too low, so %d is used.", limits.LEAST_MEMORY_MB)
    return max(int(megabytes), limits.LEAST_MEMORY_MB) * _MEGABYTE


BUDGET_BYTES = budget_bytes(config.text("MEMORY_MB"))
_SPARE_BYTES = BUDGET_BYTES - _PROGRAM_BYTES
JOB_BYTES = int(0.35 * _SPARE_BYTES)  # Of the jobs under way. A larger one runs alone.
WORKSPACE_BYTES = int(0.3 * _SPARE_BYTES)  # Of all visitors' events, files and games.
RESULT_BYTES = int(0.12 * _SPARE_BYTES)  # Of visitors' cached odds and recaps,
RUN_BYTES = int(0.08 * _SPARE_BYTES)  # of the runs behind those odds,
TABLE_BYTES = int(0.01 * _SPARE_BYTES)  # and of each cache of small results.
PUBLISHED_BYTES = int(0.1 * _SPARE_BYTES)  # Of all published events' runs and odds.
ENGINES = max(min(_SPARE_BYTES // 2 // _ENGINE_BYTES, CORES), 1)  # Live boards may have one more, if there is room.

_process = psutil.Process()
_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
_caches: list[Callable[[], object]] = []
_last_resorts: list[Callable[[], bool]] = []
_freeing = threading.Lock()
_tidied_at = -float("inf")


class NoRoom(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"This server has too little memory free for that: its budget is {BUDGET_BYTES // _MEGABYTE:,} MB. "
            "Try again when it is less busy, or load a smaller event. Its host can raise KIBITZ_MEMORY_MB."
        )


def file_sizes(sources: Iterable[Source]) -> dict[int, int]:
    """The bytes of each file, by the `id` of its content."""
    return {id(source.content): len(source.content) for source in sources if isinstance(source.content, bytes)}


def bytes_to_read(sources: Iterable[Source]) -> int:
    """The memory to set aside for reading these files. A read that needs more is stopped once the budget is full."""
    return min(_BYTES_PER_BYTE_READ * sum(file_sizes(sources).values()), JOB_BYTES)


def clear_when_short(clear: Callable[[], object]) -> None:
    """Registers a way to empty a cache. The first to be registered is the first to be emptied."""
    _caches.append(clear)


def drop_as_a_last_resort(drop: Callable[[], bool]) -> None:
    """Registers a way to drop a piece of visitors' work, which says whether it found one."""
    _last_resorts.append(drop)


def used() -> int:
    """The resident bytes of the process and its engines. One engine always counts, since it may start at any time."""
    return int(_process.memory_info().rss) + _ENGINE_BYTES * max(engines.count(), 1)


def has_room(needed: int = 0) -> bool:
    """Whether a visitor's work may take so many more bytes."""
    return used() + needed + _RESERVE_BYTES <= BUDGET_BYTES


def make_room(needed: int = 0) -> bool:
    """Frees garbage, spare engines and caches until so many more bytes fit, and says whether they do."""
    if has_room(needed):
        return True
    cheapest_first: list[Callable[[], object]] = [release_pages, engines.stop_spare, gc.collect, *_caches]
    with _freeing:
        for free in cheapest_first:
            free()
            release_pages()
            if has_room(needed):
                return True
        # Nobody's work goes for a large job's sake, but a server that has no room for the smallest is of no use.
        while 0 < needed <= _SMALL_JOB_BYTES and any(drop() for drop in _last_resorts):
            gc.collect()
            release_pages()
            if has_room(needed):
                return True
    return False


def tidy() -> None:
    """Makes room now and then, for the small jobs that are never refused."""
    global _tidied_at
    if time.monotonic() - _tidied_at > _TIDY_SECONDS and not has_room():
        make_room()
        _tidied_at = time.monotonic()


def release_pages() -> None:
    """Returns freed memory to the system, which glibc would keep."""
    if _libc and hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)


def _may_start_an_engine(is_live: bool) -> bool:
    return engines.count() < ENGINES + is_live and has_room(_ENGINE_BYTES)


engines.start_more_only_if(_may_start_an_engine)
# With a heap for each thread, what one visitor's thread has freed is of no use to the next one's.
if _libc and hasattr(_libc, "mallopt"):
    _libc.mallopt(_M_ARENA_MAX, 1)
