"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system". The event is one rating period."""

import numpy as np

from ..arrays import Floats
from ..tournament import Tournament
from .progression import Progression, Sides, ratings_of

SCALE = 173.7178
DEVIATION, PROVISIONAL_DEVIATION, UNRATED_DEVIATION = 100.0, 200.0, 350.0
_START, _VOLATILITY, _TAU = 1500.0, 0.06, 0.5


def rate(tournament: Tournament, deviation: float = DEVIATION) -> Progression:
    before, sides = ratings_of(tournament), Sides.of(tournament)
    sides, unrated = sides.where(sides.rated), np.isnan(before)
    provisional = np.array(
        [player.earlier_games is not None and player.earlier_games < 26 for player in tournament.players]
    )
    start = np.where(unrated, _START, before)
    deviations = np.where(
        unrated, UNRATED_DEVIATION, np.where(provisional, max(PROVISIONAL_DEVIATION, deviation), deviation)
    )
    path, after = np.empty((len(before), tournament.last_round)), deviations
    for round in range(1, tournament.last_round + 1):
        so_far = sides.where(sides.round <= round)
        ratings, after = update(so_far, start, deviations)
        path[:, round - 1] = np.where(so_far.total() > 0, ratings, before)
    notice = (
        f"Files give no deviations. They were taken as {deviation:g}, as {PROVISIONAL_DEVIATION:g} for a "
        "provisional rating, "
        f"and as {UNRATED_DEVIATION:g} around {_START:g} for none."
    )
    _, expected = _expectation(sides, start, deviations)
    return Progression(
        before,
        path[:, -1] if path.size else before,
        path,
        after**2 / SCALE,
        sides,
        start[sides.opponent],
        expected,
        (notice,),
    )


def update(sides: Sides, ratings: Floats, deviations: Floats) -> tuple[Floats, Floats]:
    """Everyone's rating and deviation after these games (steps 2 to 8)."""
    weight, expected = _expectation(sides, ratings, deviations)
    information = np.maximum(sides.total(weight**2 * expected * (1 - expected)), 1e-12)
    surprise, variance = sides.total(weight * (sides.score - expected)), (deviations / SCALE) ** 2
    volatility = _volatility(surprise / information, variance + 1 / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    return ratings + SCALE * variance * surprise, SCALE * np.sqrt(variance)


def _expectation(sides: Sides, ratings: Floats, deviations: Floats) -> tuple[Floats, Floats]:
    weight = 1 / np.sqrt(1 + 3 * (deviations[sides.opponent] / SCALE / np.pi) ** 2)
    return weight, 1 / (1 + np.exp(-weight * (ratings[sides.player] - ratings[sides.opponent]) / SCALE))


def _volatility(improvement: Floats, variance: Floats) -> Floats:
    """Step 5, by bisection on the log of its square."""
    old = np.log(_VOLATILITY**2)
    low, high = np.full(len(variance), old - 5), np.full(len(variance), old + 10)
    for _ in range(40):
        x = (low + high) / 2
        rising = (
            np.exp(x) * (improvement**2 - variance - np.exp(x)) / (2 * (variance + np.exp(x)) ** 2)
            > (x - old) / _TAU**2
        )
        low, high = np.where(rising, x, low), np.where(rising, high, x)
    return np.asarray(np.exp(low / 2))
