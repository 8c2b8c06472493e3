"""The batched generator beside python-chess, and the estimators' precision."""

import math
import random
import time
from collections.abc import Iterator

import chess

from core.counting.estimates import RUN_GAMES, estimate
from core.counting.parallel import count
from core.counting.runs import Question, run

from .measure import Figure, at_most, peak_megabytes, seconds

_PLAIN_GAMES, _PLIES, _GAMES = 100, 100, 600_000
_REACHING_40 = 60.161  # ± 0.002, from an independent implementation.


def plain_games() -> int:
    rng, plies = random.Random(0), 0
    for _ in range(_PLAIN_GAMES):
        board = chess.Board()
        while board.ply() < _PLIES and (moves := list(board.legal_moves)) and not board.is_insufficient_material():
            board.push(rng.choice(moves))
        plies += board.ply()
    return plies


def figures() -> Iterator[Figure]:
    plain = plain_games() / seconds(plain_games)
    survivors = len(run(Question(), RUN_GAMES, (0,)).reaching_products)
    rate = _PLIES * survivors / seconds(lambda: run(Question(), RUN_GAMES, (0,)), 5)
    yield Figure(f"Speed of random games ({rate:,.0f} plies/s), as a multiple of python-chess's", rate / plain, 80)
    yield at_most(
        "Peak memory for a million games by Knuth's method",
        peak_megabytes("count", "--method", "knuth", "--games", "1000000"),
        300,
        " MB",
    )

    start = time.perf_counter()
    short = estimate([each.ended for each in count(Question(), "resampled", _GAMES, 0)])
    wall = time.perf_counter() - start
    yield at_most(f"Time for the default count (short games: 10^{short.log10:.2f})", wall, 30, " s")
    yield at_most(
        "The 95% margin of a count, scaled to a minute's work",
        196 * (short.error or math.inf) * math.sqrt(wall / 60),
        2,
        "%",
    )
    intervals = (
        estimate([each.reaching for each in count(Question(plies=40), "resampled", 40_000, seed)]).interval
        for seed in range(20)
    )
    held = sum(interval is not None and interval[0] <= _REACHING_40 <= interval[1] for interval in intervals)
    yield Figure("Counts out of 20 whose 95% interval holds an independent figure for ply 40", held, 17, "")
