"""`kibitz review`: inaccuracies, mistakes, blunders and accuracy."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import chess

from ..errors import InputError
from ..pgn import iter_games
from ..review import engines, explain
from ..review.analysis import NODES
from ..review.annotate import annotated
from ..review.batches import Journal, analysed
from ..review.roster import Roster, Tags
from ..review.verdicts import Review
from ..sources import Source
from ..words import counted
from ..workers import workers
from .cluster import add_scheduler_argument
from .output import replacing
from .printout import Report, table

_MOVE_WIDTH = 14  # Room for a move with its number and its mark, so that the sentences line up.


class _Reviewed(NamedTuple):
    """What is kept of a game until the last one has shown who is who."""

    tags: Tags
    figures: dict[str, Any]  # For JSON. The other fields are for text.
    outcome: str
    sides: list[tuple[int | None, int | None]]  # Accuracy and average loss, if the review is complete.
    errors: list[str]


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
    use_engine = _uses_engine(arguments)
    journal = Journal(str(Path(arguments.file).resolve()), arguments.nodes)
    games = iter_games([Source.from_path(arguments.file)], notices)

    reviewed = []
    unjudged = 0
    with ExitStack() as stack:
        out = stack.enter_context(replacing(arguments.out)) if arguments.out else None
        if use_engine:
            pool = stack.enter_context(workers(ThreadPoolExecutor, arguments.scheduler))
            games = analysed(games, arguments.reanalyse, arguments.nodes, pool, journal)
        for game in games:
            review = Review(game)
            reviewed.append(_reviewed(review, in_words=not arguments.json))
            if not game.evaluated:
                unjudged += 1
            if out:
                out.write(annotated(review))
    if use_engine:
        journal.clear()

    if journal.resumed:
        notices.append(f"Resumed an earlier run, which had finished {counted(journal.resumed, 'game')}.")
    if unjudged:
        cure = "" if arguments.no_engine else f" {engines.HOW_TO_GET_ONE}"
        notices.append(f"{counted(unjudged, 'game has', 'games have')} few evaluations or none.{cure}")
    roster = Roster(game.tags for game in reviewed)
    if arguments.json:
        return Report({"games": [_data(game, roster) for game in reviewed]}, "", notices)
    return Report({}, "\n\n".join(_text(game, roster) for game in reviewed), notices)


def _uses_engine(arguments: argparse.Namespace) -> bool:
    if arguments.no_engine:
        return False
    # A cluster has engines of its own, and whoever asks for a new analysis must hear that there is no engine.
    if arguments.scheduler or arguments.reanalyse:
        return True
    return engines.find() is not None


def _reviewed(review: Review, in_words: bool) -> _Reviewed:
    game = review.game
    accuracies = {chess.COLOR_NAMES[colour]: review.accuracy(colour) for colour in chess.COLORS}
    losses = {chess.COLOR_NAMES[colour]: review.average_loss(colour) for colour in chess.COLORS}
    if not in_words:
        judgements = {error.ply: error.judgement for error in review.errors}
        moves = [{"san": san, "judgement": judgements.get(ply)} for ply, san in enumerate(game.sans)]
        return _Reviewed(game.tags, {"accuracy": accuracies, "acpl": losses, "moves": moves}, "", [], [])
    sides = list(zip(accuracies.values(), losses.values(), strict=True)) if review.complete else []
    errors = [
        f"  {explain.move_name(game, error).ljust(_MOVE_WIDTH)}{explain.sentence(review, error)}"
        for error in review.errors
    ]
    return _Reviewed(game.tags, {}, f"{game.result}. {explain.headline(review)}", sides, errors)


def _data(game: _Reviewed, roster: Roster) -> dict[str, Any]:
    white, black = roster.names(game.tags)
    return {"white": white, "black": black, **game.figures}


def _text(game: _Reviewed, roster: Roster) -> str:
    names = roster.names(game.tags)
    lines = [f"{' – '.join(names)}, {game.outcome}"]
    if game.sides:
        rows = [(name, *side) for name, side in zip(names, game.sides, strict=True)]
        lines.append(table(("", "Accuracy", "Average loss"), rows))
    return "\n".join(lines + game.errors)
