"""Heavy work takes turns: one job per core at a time, first come first served."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

import streamlit as st

from core.workers import CORES

Step = TypeVar("Step")
_TURN_SECONDS = 0.5
_workers = ThreadPoolExecutor(CORES, thread_name_prefix="kibitz")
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
        while (step := _workers.submit(_take_turn, steps).result()) is not None:
            yield step


def in_turn(work: Callable[[], Step]) -> Step:
    with counted():
        return _workers.submit(work).result()


def _take_turn(steps: Iterator[Step]) -> Step | None:
    step, end = None, time.monotonic() + _TURN_SECONDS
    for step in steps:
        if time.monotonic() > end:
            return step
    return step


def status(doing: str) -> str:
    return f"{doing}, in a queue with {_jobs} other jobs…" if _jobs >= CORES else f"{doing}…"


def spinner(doing: str) -> AbstractContextManager[object]:
    return st.spinner(status(doing))
