"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import gc
import importlib
import io
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from ..errors import InputError

COMMANDS = {
    "odds": "each player's chance of winning a tournament",
    "recap": "the results and the moves that moved the title odds most",
    "standings": "standings with tie-breaks, expected scores and performances",
    "ratings": "each player's rating, round by round",
    "review": "inaccuracies, mistakes, blunders and accuracy",
    "insights": "what one player keeps doing wrong, over many games",
    "fit": "fit the win model to games with evaluations",
    "engines": "ponder hits and evaluation differences between engines",
    "match": "play UCI engines against each other",
    "count": "estimate how many chess games there are",
    "check": "try this set-up: the engine, the database, Lichess and the public address",
}
_FAILED = 1
_UNUSABLE_INPUT = 2  # The exit status that argparse gives bad arguments.
_INTERRUPTED = 130  # The exit status that a shell gives Ctrl-C.
# At Python's 700, the garbage collector spends a tenth of a command's time on games that are all in use.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000

_APP = Path(__file__).resolve().parents[2] / "server.py"


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or _is_streamlit_option(words[0]):
        return _start_app(words)
    # The arrays here are small, and threads inside NumPy would only fight the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    arguments = _parser(chosen=words[0]).parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A Windows console cannot print every name.
    try:
        report = _module(arguments.command).run(arguments)
        report.show(arguments.json)
        if report.has_failed:
            return _FAILED
    except InputError as error:
        print(error, file=sys.stderr)
        return _UNUSABLE_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
    return 0


def _start_app(options: list[str]) -> int:
    # -P keeps a `core` or `pages` in the current folder from shadowing ours.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(_APP), *options]
    if os.name == "posix":
        os.execv(sys.executable, command)  # Becomes the server, so that signals reach it.
    return subprocess.call(command)


def _is_streamlit_option(word: str) -> bool:
    """Whether a word is one of Streamlit's options.

    Streamlit's options have a dot, as in `--server.port`, and ours have none.
    """
    return word.startswith("--") and "." in word


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Build the parser. Only the chosen command gets its arguments. Importing the others would slow the start."""
    parser = argparse.ArgumentParser(
        prog="kibitz",
        description=(
            "Chess statistics. With no command, or only Streamlit's options such as --server.port, starts the app."
        ),
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        subparser.add_argument("--json", action="store_true", help="print one JSON object instead of a table")
        if name == chosen:
            _module(name).configure(subparser)
    return parser


def _module(command: str) -> ModuleType:
    return importlib.import_module(f".{command}", __name__)


def _discard_output() -> None:
    """Send the rest of the output nowhere.

    Once a reader such as `head` has left, Python's last flush would fail too.
    """
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
