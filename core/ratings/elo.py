"""Plain Elo: R + K(S - E) after each round, unrounded."""

import numpy as np

from ..tournament import Tournament
from .progression import Progression, Sides, expected_score, ratings_of

K = 32.0
START = 1500.0


def rate(tournament: Tournament, k: float = K) -> Progression:
    before, notices = ratings_of(tournament), []
    if np.isnan(before).all():
        before[:] = START
        notices.append(f"Nobody has a rating, so everyone starts at {START:g}.")
    elif np.isnan(before).any():
        notices.append("Plain Elo gives unrated players no rating, and games against them do not count.")
    sides = Sides.of(tournament)
    sides = sides.where(sides.rated & ~np.isnan(before[sides.player] + before[sides.opponent]))
    ratings, path = before, np.empty((len(before), tournament.last_round))
    met, expected = np.empty((2, len(sides.player)))
    for round in range(1, tournament.last_round + 1):
        now = slice(*np.searchsorted(sides.round, [round, round + 1]))
        met[now] = ratings[sides.opponent[now]]
        expected[now] = expected_score(ratings[sides.player[now]], met[now])
        ratings = path[:, round - 1] = ratings + k * np.bincount(
            sides.player[now], sides.score[now] - expected[now], len(before)
        )
    return Progression(before, ratings, path, np.full(len(before), k), sides, met, expected, tuple(notices))
