"""Players whose weak spots are known, to measure how often the findings are right."""

from collections.abc import Mapping

import chess
import numpy as np

from core.arrays import Floats
from core.insights.moves import JUDGEMENTS, MOVE, PHASES, Moves, Side
from core.review.judgement import Judgement

OPENINGS = {"Italian Game": 0.4, "Sicilian Defense": 0.3, "French Defense": 0.2, "English Opening": 0.1}
_SPEEDS = {"bullet": 0.3, "blitz": 0.5, "rapid": 0.2}
_BLUNDER_RATE = 0.1
_BLUNDER_COST = 0.3
_CALM = 2.0  # The shape of the gamma distribution of a game's wildness: one game in ten has twice the usual errors.
_PHASE_STARTS = (10, 28)  # In moves.
_LENGTHS = (15, 55)


def made_up_player(
    seed: int, games: int, weak: Mapping[str, float] | None = None, everyones: Mapping[str, float] | None = None
) -> list[Side]:
    """`weak` multiplies the player's errors in a colour, opening, phase or speed, or when "short" of time.

    `everyones` does so for the opponents too. Games differ in wildness, and results follow the errors.
    """
    random = np.random.default_rng(seed)
    return [_game(random, weak or {}, everyones or {}) for _ in range(games)]


def _game(random: np.random.Generator, weak: Mapping[str, float], everyones: Mapping[str, float]) -> Side:
    colour = bool(random.integers(2))
    opening = _pick(random, OPENINGS)
    speed = _pick(random, _SPEEDS)
    numbers = np.arange(random.integers(*_LENGTHS))
    table = np.zeros(len(numbers), dtype=MOVE)
    table["ply"] = 2 * numbers + (colour == chess.BLACK)
    table["phase"] = np.searchsorted(_PHASE_STARTS, numbers, side="right")
    table["clock"] = np.exp(-numbers * random.uniform(0.01, 0.09))

    where: dict[str, np.ndarray] = {
        **dict.fromkeys((chess.COLOR_NAMES[colour], opening, speed), numbers >= 0),
        **{phase: table["phase"] == number for number, phase in enumerate(PHASES)},
        "short": table["clock"] < 0.25,
    }

    def factors(by_name: Mapping[str, float]) -> Floats:
        product = np.ones(len(numbers))
        for name in by_name.keys() & where.keys():
            product[where[name]] *= by_name[name]
        return product

    rates = _BLUNDER_RATE * random.gamma(_CALM, 1 / _CALM) * factors(everyones)
    mine = _with_blunders(table, random.random(len(numbers)) < rates * factors(weak))
    theirs = _with_blunders(table, random.random(len(numbers)) < rates)
    lead = theirs["cost"].sum() - mine["cost"].sum() + random.normal(0, 2 * _BLUNDER_COST)
    return Side(
        colour=colour,
        points=float(lead > 0),
        opening=opening,
        speed=speed,
        date=None,
        lost_on_time=False,
        accuracy=75,
        moves=mine,
        errors=(),
        opponents_moves=theirs,
        winning_from=None,
        was_losing=False,
        last_lead=None,
    )


def _pick(random: np.random.Generator, shares: Mapping[str, float]) -> str:
    return list(shares)[random.multinomial(1, list(shares.values())).argmax()]


def _with_blunders(table: Moves, blunders: np.ndarray) -> Moves:
    moves = table.copy()
    moves["judgement"][blunders] = JUDGEMENTS.index(Judgement.BLUNDER)
    moves["cost"][blunders] = _BLUNDER_COST
    return moves
