import argparse

import chess

from ..counting.estimates import METHODS, estimate, in_words, question
from ..counting.parallel import count
from .printout import Report

_DEFAULT_PLIES_PLAYED, _MOST_DEFAULT_GAMES = 60_000_000, 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plies", type=int, default=100, metavar="N", help="default: 100")
    parser.add_argument("--method", default=METHODS[0], metavar="NAME", help=" or ".join(METHODS))
    parser.add_argument("--games", type=int, metavar="N", help="default: 600,000 at 100 plies")
    parser.add_argument("--fen", default=chess.STARTING_FEN, help="the position to count from")
    parser.add_argument("--seed", type=int, default=0, metavar="N")


def run(arguments: argparse.Namespace) -> Report:
    asked = question(arguments.fen, arguments.plies)
    games = (
        min(_DEFAULT_PLIES_PLAYED // asked.plies, _MOST_DEFAULT_GAMES) if arguments.games is None else arguments.games
    )
    runs = count(asked, arguments.method, games, arguments.seed)
    found = {"ended": estimate([run.ended for run in runs]), "reaching": estimate([run.reaching for run in runs])}
    names = {"ended": f"games that end within {asked.plies} plies", "reaching": f"games that reach ply {asked.plies}"}
    data, notices = dict[str, object](), []
    for key, each in found.items():
        data |= {f"log10_{key}": each.log10, f"{key}_error": each.error, f"{key}_interval": each.interval}
        if each.log10 is None:
            notices.append(f"The sample has no {names[key]}. There may be none, or too few to find.")
        elif not each.trusted:
            notices.append(
                f"The count of {names[key]} is not to be trusted: "
                "a few games carry it, so it is probably too low. "
                f"Use more games{' or the resampled method' * (arguments.method == 'knuth')}."
            )
    text = "".join(f"{names[key].capitalize()}: {in_words(each)}.\n" for key, each in found.items())
    return Report(
        data, f"{text}From {games:,} games in {len(runs):,} independent runs. Errors are standard errors.", notices
    )
