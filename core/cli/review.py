import argparse
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..pgn import iter_games
from ..review import engines, explain
from ..review.analysis import NODES
from ..review.annotate import annotated
from ..review.batches import Journal, analysed
from ..review.verdicts import Review
from ..sources import Source
from ..words import counted
from ..workers import workers
from .cluster import add_scheduler_argument
from .output import replacing
from .printout import Report, table

_SIDES = {"white": True, "black": False}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="PGN, or Lichess's JSON export")
    engine = parser.add_mutually_exclusive_group()
    engine.add_argument("--no-engine", action="store_true", help="judge only the moves that carry evaluations")
    engine.add_argument("--reanalyse", action="store_true", help="use the engine even where the file has evaluations")
    parser.add_argument("--nodes", type=int, default=NODES, metavar="N", help=f"for each position (default: {NODES:,})")
    parser.add_argument("--out", type=Path, metavar="FILE.pgn", help="write the games with their annotations")
    add_scheduler_argument(parser)


def run(arguments: argparse.Namespace) -> Report:
    if arguments.nodes < 1:
        raise InputError(f"{arguments.nodes} nodes give no evaluation. Ask for at least 1.")
    notices: list[str] = []
    search = not arguments.no_engine and bool(arguments.reanalyse or arguments.scheduler or engines.find())
    journal = Journal(str(Path(arguments.file).resolve()), arguments.nodes)
    read = iter_games([Source.from_path(arguments.file)], notices)
    games, texts, unjudged = [], [], 0
    with ExitStack() as stack:
        out = arguments.out and stack.enter_context(replacing(arguments.out))
        if search:
            pool = stack.enter_context(workers(ThreadPoolExecutor, arguments.scheduler))
            read = analysed(read, arguments.reanalyse, arguments.nodes, pool, journal)
        for game in read:
            review = Review(game)
            games.append(_data(review))
            texts += [] if arguments.json else [_text(review)]
            unjudged += not game.evaluated
            if out:
                out.write(annotated(review))
    if search:
        journal.clear()
    if journal.resumed:
        notices.append(f"Resumed an earlier run, which had finished {counted(journal.resumed, 'game')}.")
    if unjudged:
        cure = "" if arguments.no_engine else f" {engines.HOW_TO_GET_ONE}"
        notices.append(f"{counted(unjudged, 'game has', 'games have')} few evaluations or none.{cure}")
    return Report({"games": games}, "\n\n".join(texts), notices)


def _data(review: Review) -> dict[str, Any]:
    game, judgements = review.game, {error.ply: error.judgement for error in review.errors}
    return {
        **{side: game.name(colour) for side, colour in _SIDES.items()},
        "accuracy": {side: review.accuracy(colour) for side, colour in _SIDES.items()},
        "acpl": {side: review.average_loss(colour) for side, colour in _SIDES.items()},
        "moves": [{"san": san, "judgement": judgements.get(ply)} for ply, san in enumerate(game.sans)],
    }


def _text(review: Review) -> str:
    game = review.game
    sides = ((game.name(colour), review.accuracy(colour), review.average_loss(colour)) for colour in _SIDES.values())
    errors = "".join(
        f"\n  {explain.move_name(game, error):<14}{explain.sentence(review, error)}" for error in review.errors
    )
    accuracy = "\n" + table(("", "Accuracy", "Average loss"), sides) if review.complete else ""
    return f"{game.title}, {game.result}. {explain.headline(review)}{accuracy}{errors}"
