import argparse
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields, replace

from ..review.dumps import scan
from ..review.judgement import LICHESS_K
from ..review.sampling import WIDE, Filters
from ..review.win_model import ENOUGH_GAMES, fit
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
    given = {field.name: value for field in fields(Filters) if (value := getattr(arguments, field.name)) is not None}
    notices: list[str] = []
    sources = [Source.from_path(path) for path in arguments.files]
    with workers(ProcessPoolExecutor, arguments.scheduler) as pool:
        sample, wide = deque(scan(sources, [Filters(**given), replace(WIDE, **given)], notices, pool.map), maxlen=1)[0]
    if sample.games.total() < min(ENOUGH_GAMES, wide.games.total()):
        notices.append(
            f"The default filters leave {counted(sample.games.total(), 'game')}, too few for a fit, so they were "
            "widened. "
            "Give --min-rating and --min-minutes to keep them."
        )
        sample = wide
    found = fit(sample)
    overall = found.overall
    notices += [f"Removed {counted(count, 'game')}: {reason}." for reason, count in found.removed.items()]
    if overall.games < ENOUGH_GAMES:
        notices.append(f"{counted(overall.games, 'game')} say little about k: see its interval.")
    blocks = [
        {key: getattr(block, key) for key in ("band", "speed", "k", "interval", "games")} for block in found.blocks
    ]
    rows = (
        (b.band, b.speed, f"{b.k:.5f}", "{:.5f} to {:.5f}".format(*b.interval), f"{b.games:,}")
        for b in (overall, *found.blocks)
    )
    text = (
        f"k = {overall.k:.5f}, from {found.positions:,} positions. Lichess uses {LICHESS_K}.\n"
        f"Mean squared error on games left out: {found.error:.4f}, against Lichess's {found.lichess_error:.4f}.\n\n"
        + table(("Rating", "Speed", "k", "95% interval", "Games"), rows, names=2)
    )
    data = {
        "k": overall.k,
        "interval": overall.interval,
        "games": overall.games,
        "positions": found.positions,
        "blocks": blocks,
    }
    return Report(data, text, notices)
