"""The US Chess system, after Glickman and Doan, "The US Chess rating system". Personal floors are not known."""

import datetime

import numpy as np

from ..arrays import Floats
from ..tournament import Tournament
from .progression import Progression, Sides, expected_score, ratings_of, rounded

_BONUS_FROM = {
    datetime.date(2025, 1, 1): 10,
    datetime.date(2023, 2, 1): 12,
    datetime.date(2017, 5, 1): 14,
    datetime.date.min: 12,
}
_ESTABLISHED, _SPECIAL_GAMES = 50, 8
_FLOOR, _SPECIAL_CAP = 100, 2700


def bonus_threshold(date: datetime.date) -> int:
    return next(threshold for start, threshold in _BONUS_FROM.items() if date >= start)


def effective_games(rating: Floats, games: Floats) -> Floats:
    return np.minimum(games, np.where(rating > 2355, 50, 50 / np.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2)))


def rate(tournament: Tournament, date: datetime.date) -> Progression:
    before, players = ratings_of(tournament), tournament.players
    unrated, sides = np.isnan(before), Sides.of(tournament)
    sides = sides.where(sides.rated)
    # An unrated player starts from 50 points a year of age, or from 750 if that is not known.
    start = np.where(
        unrated, [np.clip(50 * (date.year - p.born), 100, 1300) if p.born else 750 for p in players], before
    )
    earlier = np.where(unrated, 0, [_ESTABLISHED if p.earlier_games is None else p.earlier_games for p in players])
    weight, threshold = effective_games(start, earlier), bonus_threshold(date)
    path, first_pass = np.empty((len(before), tournament.last_round)), start
    for round in range(1, tournament.last_round + 1):
        so_far = sides.where(sides.round <= round)
        first_pass = np.where(
            unrated, _special(so_far.where(unrated[so_far.player]), start, start, np.ones(len(start))), start
        )
        first_pass = _one_pass(so_far, start, first_pass, earlier, weight, threshold)
        second_pass = _one_pass(so_far, start, first_pass, earlier, weight, threshold)
        path[:, round - 1] = np.where(so_far.total() > 0, second_pass, before)
    k = np.where(earlier > _SPECIAL_GAMES, 800 / np.maximum(weight + sides.total(), 1), np.nan)
    met = first_pass[sides.opponent]
    notices = (f"The bonus threshold is {threshold}. A player who sits on a rating floor ends higher than shown.",)
    after = rounded(path[:, -1]) if path.size else before
    return Progression(before, after, path, k, sides, met, expected_score(before[sides.player], met), notices)


def _one_pass(sides: Sides, own: Floats, others: Floats, earlier: Floats, weight: Floats, threshold: int) -> Floats:
    games = sides.total()
    change = (
        800
        / np.maximum(weight + games, 1)
        * sides.total(sides.score - expected_score(own[sides.player], others[sides.opponent]))
    )
    pairs, meetings = np.unique(sides.player * sides.players + sides.opponent, return_counts=True)
    varied = ~np.isin(np.arange(sides.players), pairs[meetings > 2] // sides.players)  # No opponent three times.
    bonus = np.maximum(0, change - threshold * np.sqrt(np.maximum(games, 4))) * ((games >= 3) & varied)
    special = earlier <= _SPECIAL_GAMES
    return np.maximum(
        np.where(special, _special(sides.where(special[sides.player]), own, others, weight), own + change + bonus),
        _FLOOR,
    )


def _special(sides: Sides, own: Floats, others: Floats, weight: Floats) -> Floats:
    """The rating that makes the score the expected one on a straight-line curve; of several, the nearest the old."""
    if not len(sides.player):
        return own

    def linear(gap: Floats) -> Floats:
        return np.clip(0.5 + gap / 800, 0, 1)

    def boundary(slack: float) -> Floats:
        low, high = np.full(len(own), -1000.0), np.full(len(own), 5000.0)
        for _ in range(40):
            middle = (low + high) / 2
            excess = weight * (linear(middle - own) - 0.5) + sides.total(
                linear(middle[sides.player] - others[sides.opponent]) - sides.score
            )
            low, high = np.where(excess < slack, middle, low), np.where(excess < slack, high, middle)
        return low

    return np.minimum(np.clip(own, boundary(-1e-9), boundary(1e-9)), _SPECIAL_CAP)
