"""One independent run of either estimator. Counts are natural logs, so nothing overflows.

Knuth's: a random game stands for as many games as the product of the numbers of moves along it.
Resampled: the same, but whenever the products grow uneven, heavy games are copied and light ones dropped.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import chess
import numpy as np

from ..arrays import Floats, Ints
from . import lookahead
from .moves import legal_moves
from .positions import Positions

_EVEN_ENOUGH = 0.7  # The effective share of the population under which it is resampled.
_LAST_PLY_TRIES = 12  # Nearly all short games end on the very last ply, where one move in 700 mates.
_STRATIFIED_PLIES = 3
_PRIMES = [n for n in range(2, 3000) if all(n % d for d in range(2, math.isqrt(n) + 1))]
_PILOTS, _PILOT_GAMES = 2, 4096


class Run(NamedTuple):
    games: int
    reaching: Floats  # (plies + 1,)
    ending: Floats
    mates: Floats
    ended_products: Floats  # Of Knuth's games that ended in time.
    reaching_products: Floats  # Of those that reached the last ply.


@dataclass(frozen=True)
class Question:
    fen: str = chess.STARTING_FEN
    plies: int = 100


def log_sum(logs: Floats) -> float:
    top = float(logs.max(initial=-np.inf))
    return top if top == -np.inf else top + float(np.log(np.exp(logs - top).sum()))


def run(
    question: Question,
    games: int,
    seed: tuple[int, ...],
    guide: Floats | None = None,
    record: list[lookahead.Step] | None = None,
) -> Run:
    """Knuth's estimator, or with a `guide` from `pilot` the resampled one."""
    rng, everyone = np.random.default_rng(seed), np.arange(games)
    positions = Positions.of([chess.Board(question.fen)]).take(everyone * 0)
    weight = np.full(games, -np.log(games))  # Each game's share of the count. A game that is over has none.
    reaching, ending, mates = np.full((3, question.plies + 1), -np.inf)
    their_moves: Ints = np.zeros(games, np.int16)
    parents: Ints = everyone
    products, spread = [], (everyone + rng.random()) / games
    for ply in range(question.plies + 1):
        moves = legal_moves(positions)
        count = moves.count * ~positions.drawn()
        over = np.flatnonzero((count == 0) & (weight > -np.inf))
        reaching[ply], ending[ply] = log_sum(weight), log_sum(weight[over])
        mates[ply] = log_sum(weight[over[moves.in_check[over] & (moves.count[over] == 0)]])
        products.append(weight[over])
        if guide is not None and (ply < question.plies or record is not None):
            features = lookahead.features(moves, their_moves)
            if record is not None:
                record.append(lookahead.Step(features, count, parents))
        if ply == question.plies or not ((count > 0) & (weight > -np.inf)).any():
            break
        weight += _LOGS.take(count)
        chosen = None
        if guide is not None:
            size = games * _LAST_PLY_TRIES if ply == question.plies - 1 and record is None else games
            chosen, weight = _resample(
                weight, guide[ply] @ features, size, rng, always=record is not None or size > games
            )
            parents = everyone if chosen is None else chosen
            their_moves = count.take(parents)
        lots, spread = _lots(spread, moves.count, chosen, ply, rng)
        positions = moves.play_random(rng, chosen, lots)
    if guide is not None:
        return Run(games, reaching, ending, mates, np.empty(0), np.empty(0))
    last = weight[weight > -np.inf] if reaching[-1] > -np.inf else np.empty(0)
    return Run(games, reaching, ending, mates, np.concatenate(products) + np.log(games), last + np.log(games))


_LOGS = np.r_[-np.inf, np.log(np.arange(1, 2048))]


def _lots(
    spread: Floats, counts: Ints, chosen: Ints | None, ply: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Each game's lot is uniform, but together they cover the moves evenly, which independent ones would not.

    The first plies are the digits of `spread`, in the mixed radix of the numbers of moves. Later, neighbouring games,
    which are alike, get lots that lie far apart.
    """
    if chosen is None and ply < _STRATIFIED_PLIES and len(spread):
        return spread, np.modf(spread * counts)[0]
    steps = np.arange(len(counts if chosen is None else chosen)) * math.sqrt(_PRIMES[ply % len(_PRIMES)]) + rng.random()
    return steps - np.floor(steps), spread[:0]


def _resample(
    weight: Floats, promise: Floats, size: int, rng: np.random.Generator, always: bool
) -> tuple[Ints | None, Floats]:
    """Systematic resampling by weight times promise.

    A copy's weight divides the promise out, which keeps it unbiased.
    """
    merit, games = weight + promise, len(weight)
    shares = np.exp(merit - (top := merit.max()))
    total = shares.sum()
    if not always and total**2 > _EVEN_ENOUGH * games * np.square(shares).sum():
        return None, weight
    running = shares.cumsum()
    copies = np.diff((running / running[-1] * size + rng.random()).astype(np.intp).clip(max=size), prepend=0)
    chosen = np.repeat(np.arange(games), copies)
    return chosen, top + np.log(total / size) - promise.take(chosen).astype(float)


def pilot(question: Question, seed: int) -> Floats:
    """The look-ahead's weights.

    Each pilot run is steered by the fit to the one before, and none enters the estimate.
    """
    guide = np.zeros((question.plies + 1, lookahead.FEATURES), np.float32)
    for attempt in range(_PILOTS):
        steps: list[lookahead.Step] = []
        run(question, _PILOT_GAMES, (seed, 0, attempt), guide, steps)
        guide[: len(steps)] = lookahead.fit(steps)
    return guide
