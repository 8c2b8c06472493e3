import argparse
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ..errors import InputError
from ..review import engines
from ..similarity.playing import fixtures, play
from ..words import counted, quoted
from ..workers import workers
from .printout import Report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("engines", nargs="+", metavar="ENGINE", help="two or more UCI programs")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.pgn", help="games are added to it as they end")
    parser.add_argument("--games", type=int, default=2, metavar="N", help="for each pair (default: 2)")
    parser.add_argument("--seconds", type=float, default=0.1, metavar="S", help="for each move (default: 0.1)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="picks the openings")


def run(arguments: argparse.Namespace) -> Report:
    commands = []
    for name in arguments.engines:
        if not (command := engines.find(name)):
            raise InputError(f"There is no engine called {quoted(name)}. Install it, or give its path.")
        commands.append(command)
    if len(commands) < 2 or arguments.games < 1 or not 0 < arguments.seconds < 10**5:
        raise InputError(
            "A match needs at least two engines, one game and some time for each move. Check the arguments."
        )
    endings = Counter[str]()
    try:
        with (
            arguments.out.open("a", encoding="utf-8") as file,
            workers(ThreadPoolExecutor) as pool,
        ):
            for game in pool.map(partial(play, arguments.seconds), fixtures(commands, arguments.games, arguments.seed)):
                print(game, end="", file=file, flush=True)
                endings.update(re.findall(r'\[Termination "(\w+)', game))
    except OSError as error:
        raise InputError(f"Cannot write {arguments.out}: {error.strerror}. Check the path.") from error
    failed = (
        [f"An engine crashed or hung in {counted(endings['abandoned'], 'game')}, and lost."]
        if endings["abandoned"]
        else []
    )
    return Report({"games": endings.total()}, f"Added {counted(endings.total(), 'game')} to {arguments.out}.", failed)
