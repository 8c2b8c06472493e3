"""One independent run of either estimator. Counts are natural logs, so nothing overflows.

A game's *choices* are its number of moves, or 0 once it is over. Its *weight* is its share of the count, and its
*promise* is the look-ahead's guess at how many games lie ahead of it.

Knuth's: a random game stands for as many games as the product of the choices along it.
Resampled: the same, but whenever the products grow uneven, heavy games are copied and light ones dropped.
"""

from dataclasses import dataclass
from typing import NamedTuple

import chess
import numpy as np

from ..arrays import Floats, Ints
from . import lookahead
from .features import FEATURES, features
from .moves import Moves, legal_moves
from .positions import Positions
from .quasi_random import QuasiRandom

LOG_ZERO = -np.inf

_EVEN_ENOUGH = 0.7  # The effective share of the games above which resampling, which adds noise of its own, waits.
_LAST_PLY_TRIES = 12  # Nearly all short games end on the very last ply, where one move in 700 mates.
_PILOT_GAMES = (2_048, 8_192)  # The first has no guide. The second meets the positions that a guided run does.
_MOST_PILOT_PLIES = 1_000_000  # In all of a pilot's games. It keeps each for the fit, in about 90 bytes.
_PILOT_STREAM = 0  # Part of a pilot's seed, which keeps its draws apart from those of the runs that count.
_MOST_MOVES = 2_047  # Far more than any position has.
_LOG_OF_CHOICES = np.r_[LOG_ZERO, np.log(np.arange(1, _MOST_MOVES + 1))]


class Run(NamedTuple):
    games: int
    reaching: Floats  # (plies + 1,): the games that reach each ply.
    ending: Floats  # Those that end on it.
    mates: Floats  # Those that end on it in mate.
    ended_products: Floats  # Of Knuth's games that ended in time.
    reaching_products: Floats  # Of those that reached the last ply.


@dataclass(frozen=True)
class Question:
    fen: str = chess.STARTING_FEN
    plies: int = 100


def log_sum(logs: Floats) -> float:
    """The log of the sum of the numbers whose logs these are."""
    largest = float(logs.max(initial=LOG_ZERO))
    if largest == LOG_ZERO:
        return LOG_ZERO
    return largest + float(np.log(np.exp(logs - largest).sum()))


def run(
    question: Question,
    games: int,
    seed: tuple[int, ...],
    guide: Floats | None = None,
    record: list[lookahead.Step] | None = None,
) -> Run:
    """Knuth's estimator, or with a `guide` from `pilot` the resampled one, which adds each ply to any `record`."""
    rng = np.random.default_rng(seed)
    if guide is None:
        return _knuth_run(question, games, rng)
    return _resampled_run(question, games, rng, guide, record)


def pilot(question: Question, seed: int) -> Floats:
    """The look-ahead's weights.

    Each pilot run is steered by the fit to the one before, and none enters the estimate.
    """
    guide = np.zeros((question.plies, FEATURES), np.float32)
    for attempt, wanted in enumerate(_PILOT_GAMES):
        games = min(wanted, _MOST_PILOT_PLIES // question.plies)
        steps: list[lookahead.Step] = []
        run(question, games, (seed, _PILOT_STREAM, attempt), guide, steps)
        guide[: len(steps)] = lookahead.fit(steps)
    return guide


class _Tally:
    """A run's counts for each ply, as they come in."""

    def __init__(self, plies: int) -> None:
        self.reaching = np.full(plies + 1, LOG_ZERO)
        self.ending = np.full(plies + 1, LOG_ZERO)
        self.mates = np.full(plies + 1, LOG_ZERO)
        self.ended_weights: list[Floats] = []

    def add_reaching(self, ply: int, weights: Floats) -> None:
        self.reaching[ply] = log_sum(weights)

    def add_endings(self, ply: int, moves: Moves, choices: Ints, weights: Floats) -> None:
        just_ended = np.flatnonzero((choices == 0) & (weights > LOG_ZERO))
        is_mate = moves.in_check[just_ended] & (moves.count[just_ended] == 0)
        ended_weights = weights[just_ended]
        self.ending[ply] = log_sum(ended_weights)
        self.mates[ply] = log_sum(ended_weights[is_mate])
        self.ended_weights.append(ended_weights)


def _knuth_run(question: Question, games: int, rng: np.random.Generator) -> Run:
    positions = _starting_positions(question, games)
    weights = _equal_weights(games)
    quasi_random = QuasiRandom(games, rng)
    tally = _Tally(question.plies)
    for ply in range(question.plies + 1):
        moves = legal_moves(positions)
        choices = _choices(moves)
        tally.add_reaching(ply, weights)
        tally.add_endings(ply, moves, choices, weights)
        if ply == question.plies or _all_over(choices, weights):
            break
        weights += _LOG_OF_CHOICES.take(choices)
        positions = moves.play_random(rng, uniform=quasi_random.draw(ply, moves.count))

    # A weight is a product divided by the number of games.
    ended_products = np.concatenate(tally.ended_weights) + np.log(games)
    reaching_products = np.empty(0)
    if tally.reaching[question.plies] > LOG_ZERO:
        reaching_products = weights[weights > LOG_ZERO] + np.log(games)
    return Run(games, tally.reaching, tally.ending, tally.mates, ended_products, reaching_products)


def _resampled_run(
    question: Question, games: int, rng: np.random.Generator, guide: Floats, record: list[lookahead.Step] | None
) -> Run:
    positions = _starting_positions(question, games)
    weights = _equal_weights(games)
    quasi_random = QuasiRandom(games, rng)
    tally = _Tally(question.plies)
    is_pilot = record is not None
    everyone = np.arange(games)
    their_choices: Ints = np.zeros(games, np.int16)
    moves = legal_moves(positions)
    choices = _choices(moves)
    tally.add_reaching(0, weights)
    tally.add_endings(0, moves, choices, weights)
    for ply in range(question.plies):
        if _all_over(choices, weights):
            break
        weights += _LOG_OF_CHOICES.take(choices)
        tally.add_reaching(ply + 1, weights)  # Before resampling adds its noise.
        seen = features(moves, their_choices)
        is_last = ply + 1 == question.plies
        size = games * _LAST_PLY_TRIES if is_last else games
        survivors, weights = _resample(weights, guide[ply] @ seen, size, rng, always=is_pilot or is_last)
        parents = everyone if survivors is None else survivors
        their_choices = choices.take(parents)

        moves = legal_moves(moves.play_random(rng, survivors, quasi_random.draw(ply, moves.count, survivors)))
        choices = _choices(moves)
        tally.add_endings(ply + 1, moves, choices, weights)
        if record is not None:
            record.append(lookahead.Step(seen, parents, choices))

    no_products = np.empty(0)
    return Run(games, tally.reaching, tally.ending, tally.mates, no_products, no_products)


def _starting_positions(question: Question, games: int) -> Positions:
    start = Positions.of([chess.Board(question.fen)])
    return start.take(np.zeros(games, np.intp))


def _equal_weights(games: int) -> Floats:
    return np.full(games, -np.log(games))


def _choices(moves: Moves) -> Ints:
    return moves.count * ~moves.positions.drawn()  # Multiplying by the truth value takes no branch.


def _all_over(choices: Ints, weights: Floats) -> bool:
    """A game that ended earlier stays in the arrays, with no weight."""
    goes_on = (choices > 0) & (weights > LOG_ZERO)
    return not goes_on.any()


def _resample(
    weights: Floats, promise: Floats, size: int, rng: np.random.Generator, always: bool
) -> tuple[Ints | None, Floats]:
    """Systematic resampling by weight times promise: `size` survivors, or None if all stay, and their weights.

    A copy's weight divides the promise out, which keeps it unbiased.
    """
    games = len(weights)
    merit = weights + promise
    best_merit = merit.max()
    shares = np.exp(merit - best_merit)
    total = shares.sum()
    if not always:
        effective_games = total**2 / np.square(shares).sum()
        if effective_games > _EVEN_ENOUGH * games:
            return None, weights

    running = shares.cumsum()
    copies_due = running / running[-1] * size
    copies_so_far = (copies_due + rng.random()).astype(np.intp).clip(max=size)
    copies = np.diff(copies_so_far, prepend=0)
    survivors = np.repeat(np.arange(games), copies)
    merit_of_a_copy = best_merit + np.log(total / size)
    return survivors, merit_of_a_copy - promise.take(survivors).astype(float)
