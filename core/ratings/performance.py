"""Each player's result beside what their rating promised."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..odds.models.fitted import stored
from ..tournament import Tournament
from . import fide
from .progression import Sides, expected_score, known, ratings_of, rounded

NORM_LEVELS = {"GM": 2600, "IM": 2450, "WGM": 2400, "WIM": 2250}
_NORM_GAMES = 5  # A norm needs nine; under five, a performance says little.


@dataclass(frozen=True)
class Performance:
    """Over played games against rated opponents. Byes and forfeits count in the standings and nowhere else."""

    games: int
    score: float
    expected: float | None
    chance: float | None  # Of a score at least this far from the expected one, in this direction.
    average_opponent: int | None
    rating: int | None

    @property
    def difference(self) -> float | None:
        return None if self.expected is None else self.score - self.expected

    @property
    def norm_level(self) -> str | None:
        reached = (title for title, level in NORM_LEVELS.items() if (self.rating or 0) >= level)
        return next(reached, None) if self.games >= _NORM_GAMES else None


class Upset(NamedTuple):
    round: int
    winner: int
    loser: int
    gap: int


def performances(tournament: Tournament) -> list[Performance]:
    """In a field without ratings, the games and the score are those of all played games."""
    ratings, sides = ratings_of(tournament), Sides.of(tournament)
    if not np.isnan(ratings).all():
        sides = sides.where(~np.isnan(ratings[sides.opponent]))
    own, met = ratings[sides.player], ratings[sides.opponent]
    games, score = sides.total(), sides.total(sides.score)
    some = np.where(games > 0, games, np.nan)
    expected = sides.total(expected_score(own, met)) + 0 * ratings
    average = rounded(sides.total(met) / some)
    rating = average + fide.rating_difference(score / some)
    chance = _tail(sides, own, met, score, expected) + 0 * some
    return [
        Performance(
            int(games[p]),
            float(score[p]),
            known(expected[p]),
            known(chance[p]),
            *(None if np.isnan(x[p]) else int(x[p]) for x in (average, rating)),
        )
        for p in tournament.field
    ]


def _tail(sides: Sides, own: Floats, met: Floats, score: Floats, expected: Floats) -> Floats:
    """Exact, for independent games with Elo's expectation and the fitted model's share of draws."""
    mean = expected_score(own, met)
    draw = np.minimum(stored().chances(own, met)[:, 1], 1.8 * np.minimum(mean, 1 - mean))
    order = np.argsort(sides.player, kind="stable")
    turn = np.empty(len(order), int)  # Which of its player's games each side is.
    turn[order] = np.arange(len(order)) - np.searchsorted(sides.player[order], sides.player[order])
    most = int(turn.max(initial=-1)) + 1
    totals = np.zeros((sides.players, 2 * most + 1))  # The chance of each score, in half points.
    totals[:, 0] = 1
    for now in (np.flatnonzero(turn == game) for game in range(most)):
        before, wins, draws = totals[sides.player[now]], (mean - draw / 2)[now, None], draw[now, None]
        totals[sides.player[now]] = (
            before * (1 - wins - draws) + np.roll(before, 1, 1) * draws + np.roll(before, 2, 1) * wins
        )
    beyond = (np.arange(2 * most + 1) - 2 * score[:, None]) * np.where(score >= expected, 1, -1)[:, None] >= 0
    return np.asarray((totals * beyond).sum(axis=1))


def by_difference(results: list[Performance]) -> list[int]:
    """The rated players with games, from the greatest overperformer to the greatest underperformer."""
    rated = [player for player, result in enumerate(results) if result.games and result.expected is not None]
    return sorted(rated, key=lambda player: -(results[player].difference or 0))


def upsets(tournament: Tournament, most: int = 5) -> list[Upset]:
    """Wins over a higher-rated player, the widest gap first."""
    ratings, sides = ratings_of(tournament), Sides.of(tournament)
    gaps = np.nan_to_num(ratings[sides.opponent] - ratings[sides.player]) * (sides.score == 1)
    widest = [side for side in np.argsort(-gaps, kind="stable")[:most] if gaps[side] > 0]
    return [Upset(int(sides.round[s]), int(sides.player[s]), int(sides.opponent[s]), int(gaps[s])) for s in widest]
