"""Independent pieces of work on any `Executor`."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

Piece = TypeVar("Piece")
Answer = TypeVar("Answer")


def in_order(
    executor: Executor, work: Callable[[Piece], Answer], pieces: Iterable[Piece], ahead: int = 4
) -> Iterator[Answer]:
    """Like `Executor.map`, but it reads only `ahead` pieces ahead, so that memory stays flat."""
    running: deque[Future[Answer]] = deque()
    try:
        for piece in pieces:
            running.append(executor.submit(work, piece))
            if len(running) > ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
