"""The engine's work on some games. It belongs to no run of a page, so it outlasts taps and reloads.

Its thread only waits for the engines, which take all jobs' searches in turn. So it holds none of the workers of
`jobs.py`, and a forecast or an upload never queues behind it.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from core import limits
from core.errors import InputError
from core.pgn import Game
from core.review import analysis
from core.review.engines import Command

_BUSY = "The engine is busy with other visitors' games. Try again in a few minutes."
_BROKEN = "The analysis failed through a fault in Kibitz."
_places = threading.BoundedSemaphore(limits.ENGINE_JOBS)


class Work(Enum):
    FULL = auto()
    QUICK = auto()
    LINES = auto()  # Only the better moves, around some errors.


class Task(NamedTuple):
    place: int
    game: Game
    work: Work
    plies: tuple[int, ...] = ()  # Those errors.

    def steps(self, engine: Command) -> Iterator[analysis.Progress]:
        if self.work is Work.LINES:
            return analysis.adding_lines(self.game, engine, self.plies)
        if self.work is Work.QUICK:
            return analysis.first_pass(self.game, engine)
        return analysis.full_pass(self.game, engine)


class UnfinishedGame(NamedTuple):
    """The game that the engine has not finished."""

    place: int
    game: Game
    share: float


class Analysis:
    """The engine's run through some tasks, which gives each finished game to `deliver`.

    Unless it is `running`, it is finished, `stopped`, or has an `error`.
    """

    def __init__(self, tasks: Sequence[Task], engine: Command, deliver: Callable[[Task, Game], None]) -> None:
        self.games = len(tasks)
        self.games_done = 0
        self.stopped = False
        self.error: str | None = None
        self.draft: UnfinishedGame | None = None
        self._tasks = tasks
        self._engine = engine
        self._deliver = deliver
        self._watched_at = time.monotonic()
        self._thread: threading.Thread | None = None  # The one that may report. A stopped one may still be waiting.
        self._lock = threading.Lock()

    @property
    def running(self) -> bool:
        return self._thread is not None

    @property
    def finished(self) -> bool:
        return self.games_done == self.games

    @property
    def share(self) -> float:
        with self._lock:
            of_this_game = self.draft.share if self.draft else 0.0
            return (self.games_done + of_this_game) / self.games

    @property
    def places_left(self) -> list[int]:
        return [task.place for task in self._tasks[self.games_done :]]

    @property
    def games_to_evaluate(self) -> int:
        """How many of the games left need evaluations. The others lack only some better moves."""
        return sum(task.work is not Work.LINES for task in self._tasks[self.games_done :])

    def watch(self) -> None:
        """Notes that somebody still wants it."""
        self._watched_at = time.monotonic()

    def resume(self) -> None:
        """Goes on from the first game that is not done."""
        with self._lock:
            if self.running or self.finished:
                return
            self.watch()
            self.stopped = False
            self.error = None
            if not _places.acquire(blocking=False):
                self.error = _BUSY
                return
            self._thread = threading.Thread(target=self._run, name="kibitz-analysis", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        with self._lock:
            if self.running:
                self.stopped = True
                self._thread = None

    def wait(self, seconds: float) -> None:
        """Waits until it ends, but no longer than this."""
        thread = self._thread
        if thread:
            thread.join(seconds)

    def _run(self) -> None:
        try:
            self._work()
        except InputError as error:
            self._fail(str(error))
        except Exception:
            logging.getLogger(__name__).exception("An analysis failed")
            self._fail(_BROKEN)
        finally:
            _places.release()

    def _work(self) -> None:
        for task in self._tasks[self.games_done :]:
            for progress in task.steps(self._engine):
                if not self._report(task, progress):
                    return
                if time.monotonic() - self._watched_at > limits.UNWATCHED_JOB_SECONDS:
                    self.stop()
                    return

    def _report(self, task: Task, progress: analysis.Progress) -> bool:
        """Records the progress, and says whether it was still wanted."""
        with self._lock:
            if self._thread is not threading.current_thread():
                return False
            if progress.share < 1:
                self.draft = UnfinishedGame(task.place, progress.game, progress.share)
                return True
            self._deliver(task, progress.game)
            self.draft = None
            self.games_done += 1
            if self.finished:
                self._thread = None
            return True

    def _fail(self, message: str) -> None:
        with self._lock:
            if self._thread is threading.current_thread():
                self.error = message
                self._thread = None
