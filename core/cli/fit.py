"""`kibitz fit`: the win model, fitted to games with evaluations."""

import argparse
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields, replace
from typing import Any

from ..review.dumps import scan
from ..review.judgement import LICHESS_K
from ..review.sampling import WIDE, Filters, Sample
from ..review.win_model import ENOUGH_GAMES, Fit, fit, needs_widening
from ..sources import Source
from ..words import counted
from ..workers import workers
from .cluster import add_scheduler_argument
from .printout import Report, table


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="games with evaluations, such as a Lichess dump")
    parser.add_argument("--min-rating", type=int, metavar="N", help="of both players (default: 2300)")
    parser.add_argument("--min-minutes", type=float, metavar="N", help="for 40 moves (default: 8)")
    parser.add_argument("--min-plies", type=int, metavar="N", help="default: 10")
    parser.add_argument("--time-forfeits", action="store_true", default=None, help="keep games lost on time")
    add_scheduler_argument(parser)


def run(arguments: argparse.Namespace) -> Report:
    notices: list[str] = []
    found = fit(_sample(arguments, notices))
    for reason, games in found.removed.items():
        notices.append(f"Removed {counted(games, 'game')}: {reason}.")
    if found.overall.games < ENOUGH_GAMES:
        notices.append(f"{counted(found.overall.games, 'game')} say little about k: see its interval.")
    return Report(_data(found), _text(found), notices)


def _sample(arguments: argparse.Namespace, notices: list[str]) -> Sample:
    """The games that pass the filters. If they are too few, the filters that the user did not set are widened."""
    given = _given_filters(arguments)
    filters = [Filters(**given), replace(WIDE, **given)]
    sources = [Source.from_path(path) for path in arguments.files]
    with workers(ProcessPoolExecutor, arguments.scheduler) as pool:
        running_totals = scan(sources, filters, notices, pool.map)
        strict, wide = deque(running_totals, maxlen=1).pop()  # Only the last is kept in memory.
    if not needs_widening(strict, wide):
        return strict
    games = strict.games.total()
    notices.append(
        f"The default filters leave {counted(games, 'game')}, too few for a fit, so they were widened. "
        "Give --min-rating and --min-minutes to keep them."
    )
    return wide


def _given_filters(arguments: argparse.Namespace) -> dict[str, Any]:
    values = {field.name: getattr(arguments, field.name) for field in fields(Filters)}
    return {name: value for name, value in values.items() if value is not None}


def _data(found: Fit) -> dict[str, object]:
    blocks = [
        {"band": block.band, "speed": block.speed, "k": block.k, "interval": block.interval, "games": block.games}
        for block in found.blocks
    ]
    return {
        "k": found.overall.k,
        "interval": found.overall.interval,
        "games": found.overall.games,
        "positions": found.positions,
        "blocks": blocks,
    }


def _text(found: Fit) -> str:
    rows = []
    for block in (found.overall, *found.blocks):
        low, high = block.interval
        rows.append((block.band, block.speed, f"{block.k:.5f}", f"{low:.5f} to {high:.5f}", f"{block.games:,}"))
    header = ("Rating", "Speed", "k", "95% interval", "Games")
    return (
        f"k = {found.overall.k:.5f}, from {found.positions:,} positions. Lichess uses {LICHESS_K}.\n"
        f"Mean squared error on games left out: {found.error:.4f}, against Lichess's {found.lichess_error:.4f}.\n\n"
        f"{table(header, rows, names=2)}"
    )
