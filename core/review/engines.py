"""UCI engines: finding one, and a pool that outlasts crashes and hangs but not the program."""

import atexit
import os
import shlex
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from chess.engine import EngineError, SimpleEngine

from .. import limits
from ..errors import InputError

Command = tuple[str, ...]
Answer = TypeVar("Answer")

HOW_TO_GET_ONE = (
    "No chess engine was found. Install Stockfish (apt install stockfish, brew install stockfish, or from "
    "stockfishchess.org), or set KIBITZ_ENGINE to any UCI engine."
)
FAILURES = (EngineError, CancelledError, OSError)

_PROJECT = Path(__file__).parents[2]
# Where installers put an engine, though `PATH` may lack them.
_FOLDERS = ("/usr/games", "/usr/local/games", "/opt/homebrew/bin", str(_PROJECT / ".tools/usr/games"))
_REPEATABLE_OPTIONS = {"Threads": 1, "OwnBook": False}  # More threads, or a book, would make results vary.
_EXIT_SECONDS = 2  # A killed process goes at once. One that does not must not hold the program up.

_lock = threading.Lock()
_idle: dict[Command, list[SimpleEngine]] = {}
_running: set[SimpleEngine] = set()


def find(name: str | None = None) -> Command | None:
    """The named engine, or else the one in `KIBITZ_ENGINE`, or else Stockfish. A name may carry arguments."""
    name = name or os.environ.get("KIBITZ_ENGINE") or "stockfish"
    try:
        words = shlex.split(name)
    except ValueError:  # A quote is never closed.
        return None
    # The whole name comes first, since a path may have spaces in it.
    return _locate([name]) or _locate(words)


def _locate(words: list[str]) -> Command | None:
    if not words:
        return None
    program, *arguments = words
    search_path = os.pathsep.join([os.environ.get("PATH", ""), *_FOLDERS])
    path = shutil.which(program, path=search_path)
    if path is None:
        return None
    return (path, *arguments)


def start(command: Command) -> SimpleEngine:
    """A new engine, set to give the same results every time."""
    started: Future[SimpleEngine] = Future()

    def launch() -> None:
        try:
            started.set_result(SimpleEngine.popen_uci(list(command), stderr=subprocess.DEVNULL))
        except Exception as error:
            started.set_exception(error)

    # The engine's own thread inherits being a daemon, and so cannot keep the program from ending.
    threading.Thread(target=launch, daemon=True).start()
    engine = started.result()
    _running.add(engine)
    supported = {name: value for name, value in _REPEATABLE_OPTIONS.items() if name in engine.options}
    engine.configure(supported)
    return engine


def stop(engine: SimpleEngine) -> None:
    _running.discard(engine)
    with suppress(*FAILURES, RuntimeError):
        engine.close()  # It kills the process, on the engine's own thread.
        engine.returncode.result(timeout=_EXIT_SECONDS)


@atexit.register
def stop_all() -> None:
    _idle.clear()
    for engine in list(_running):
        stop(engine)


@contextmanager
def deadline(engine: SimpleEngine, seconds: float) -> Iterator[None]:
    """Stops an engine that hangs, which makes the waiting call raise."""
    timer = threading.Timer(seconds, stop, args=[engine])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def with_engine(command: Command, work: Callable[[SimpleEngine], Answer]) -> Answer:
    """Lends an idle engine or a new one. If it fails, the work starts over on another."""
    failures = 0
    while True:
        engine = _take_idle(command)
        is_new = engine is None
        try:
            if engine is None:
                engine = start(command)
            answer = work(engine)
        except FAILURES as error:
            if engine is not None:
                stop(engine)
            if is_new:  # An idle one may have died long ago, which says nothing of the program.
                failures += 1
            if failures == limits.ENGINE_TRIES:
                raise _keeps_failing(command, error) from error
        else:
            _leave_idle(command, engine)
            return answer


def _take_idle(command: Command) -> SimpleEngine | None:
    with _lock:
        waiting = _idle.get(command)
        return waiting.pop() if waiting else None


def _leave_idle(command: Command, engine: SimpleEngine) -> None:
    with _lock:
        _idle.setdefault(command, []).append(engine)


def _keeps_failing(command: Command, error: BaseException) -> InputError:
    program = Path(command[0]).name
    cause = str(error) or "no reply"
    return InputError(f"The engine {program} keeps failing ({cause}). Check that KIBITZ_ENGINE names a UCI engine.")
