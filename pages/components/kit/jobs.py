"""Heavy work takes turns: one job per core at a time, first come first served.

A job runs on a worker thread, which belongs to no visitor. So it calls nothing of Streamlit's, cached functions
included: gather what it needs first, and show its result afterwards.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

import streamlit as st

from core import words
from core.workers import CORES

Step = TypeVar("Step")
_TURN_SECONDS = 0.5  # About how long a long job keeps a short one waiting.
_WORKER_NAME = "kibitz-job"
_workers = ThreadPoolExecutor(CORES, thread_name_prefix=_WORKER_NAME)
_lock = threading.Lock()
_jobs = 0


@contextmanager
def counted() -> Iterator[None]:
    """Counts a job in the queue that visitors are told of."""
    global _jobs
    with _lock:
        _jobs += 1
    try:
        yield
    finally:
        with _lock:
            _jobs -= 1


def in_turns(steps: Iterator[Step]) -> Iterator[Step]:
    """The latest partial result after each turn. A long job queues anew, so it cannot starve a short one."""
    with counted():
        while True:
            step = _on_a_worker(lambda: _take_turn(steps))
            if step is None:
                return
            yield step


def in_turn(work: Callable[[], Step]) -> Step:
    with counted():
        return _on_a_worker(work)


def _on_a_worker(work: Callable[[], Step]) -> Step:
    # A job that queued another and waited for it could leave no worker free to run it.
    if threading.current_thread().name.startswith(_WORKER_NAME):
        return work()
    return _workers.submit(work).result()


def _take_turn(steps: Iterator[Step]) -> Step | None:
    """The last step reached in one turn, or None if there were no more."""
    end = time.monotonic() + _TURN_SECONDS
    latest = None
    for step in steps:
        latest = step
        if time.monotonic() > end:
            break
    return latest


def status(doing: str) -> str:
    if _jobs >= CORES:
        return f"{doing}, in a queue with {words.counted(_jobs, 'other job')}…"
    return f"{doing}…"


def spinner(doing: str) -> AbstractContextManager[object]:
    return st.spinner(status(doing))
