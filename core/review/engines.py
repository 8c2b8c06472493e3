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

from ..errors import InputError

Command = tuple[str, ...]
Answer = TypeVar("Answer")
HOW_TO_GET_ONE = (
    "No chess engine was found. Install Stockfish (apt install stockfish, brew install stockfish, or from "
    "stockfishchess.org), or set KIBITZ_ENGINE to any UCI engine."
)
FAILURES = (EngineError, CancelledError, OSError)
_FOLDERS = ("/usr/games", "/usr/local/games", "/opt/homebrew/bin", str(Path(__file__).parents[2] / ".tools/usr/games"))
_TRIES = 3
_lock = threading.Lock()
_idle: dict[Command, list[SimpleEngine]] = {}
_running: set[SimpleEngine] = set()


def find(name: str | None = None) -> Command | None:
    """The named engine, or else the one in `KIBITZ_ENGINE`, or else Stockfish. A name may carry arguments."""
    name = name or os.environ.get("KIBITZ_ENGINE") or "stockfish"
    search_path = os.pathsep.join([os.environ.get("PATH", ""), *_FOLDERS])
    with suppress(ValueError):
        for program, *arguments in ([name], shlex.split(name) or [name]):
            if found := shutil.which(program, path=search_path):
                return (found, *arguments)
    return None


def start(command: Command) -> SimpleEngine:
    """With one thread, since more would make results vary."""
    started: Future[SimpleEngine] = Future()

    def launch() -> None:
        try:
            started.set_result(SimpleEngine.popen_uci(list(command), stderr=subprocess.DEVNULL))
        except Exception as error:
            started.set_exception(error)

    # The engine's own thread inherits being a daemon, and so cannot keep the program from ending.
    threading.Thread(target=launch, daemon=True).start()
    _running.add(engine := started.result())
    engine.configure(
        {name: value for name, value in {"Threads": 1, "OwnBook": False}.items() if name in engine.options}
    )
    return engine


def stop(engine: SimpleEngine) -> None:
    _running.discard(engine)
    with suppress(*FAILURES, RuntimeError):
        engine.close()  # It kills the process, on the engine's own thread.
        engine.returncode.result(timeout=2)


@atexit.register
def stop_all() -> None:
    _idle.clear()
    for engine in list(_running):
        stop(engine)


@contextmanager
def deadline(engine: SimpleEngine, seconds: float) -> Iterator[None]:
    """Stops an engine that hangs, which makes the waiting call raise."""
    timer = threading.Timer(seconds, stop, [engine])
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
        with _lock:
            engine = _idle[command].pop() if _idle.get(command) else None
        fresh = engine is None
        try:
            answer = work(engine := engine or start(command))
        except FAILURES as error:
            if engine:
                stop(engine)
            if (failures := failures + fresh) == _TRIES:
                raise InputError(
                    f"The engine {Path(command[0]).name} keeps failing ({str(error) or 'no reply'}). "
                    "Check that KIBITZ_ENGINE names a UCI engine."
                ) from error
        else:
            with _lock:
                _idle.setdefault(command, []).append(engine)
            return answer
