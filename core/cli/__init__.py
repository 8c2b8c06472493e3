"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ..errors import InputError
from .launch import start_app

COMMANDS = {
    "odds": "each player's chance of winning a tournament",
    "standings": "standings with tie-breaks, expected scores and performances",
    "ratings": "each player's rating, round by round",
    "review": "inaccuracies, mistakes, blunders and accuracy",
    "fit": "fit the win model to games with evaluations",
    "engines": "ponder hits and evaluation differences between engines",
    "match": "play UCI engines against each other",
    "count": "estimate how many chess games there are",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    if not argv or (argv[0].startswith("--") and "." in argv[0]):
        return start_app(argv)
    # The arrays here are small, and threads inside NumPy would only fight the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(
        prog="kibitz",
        description=(
            "Chess statistics. With no command, or only Streamlit's options such as --server.port, starts the app."
        ),
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        subparser.add_argument("--json", action="store_true", help="print one JSON object instead of a table")
        if name == argv[0]:  # The others' imports would only slow the start.
            command = importlib.import_module(f".{name}", __name__)
            command.configure(subparser)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A Windows console cannot print every name.
    try:
        command.run(arguments).show(arguments.json)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
