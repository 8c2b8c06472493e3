"""FIDE's rating regulations (Handbook B.02). Ratings stay fixed during an event."""

import datetime

import numpy as np

from ..arrays import Floats
from ..tournament import Player, Tournament
from ..words import counted, listed
from .progression import Progression, Sides, latest, path_of, ratings_of, rounded, rounds_of

# Table 8.1.2: each gap that is reached adds 0.01 to the favourite's 0.50.
_GAPS = np.array([
    4, 11, 18, 26, 33, 40, 47, 54, 62, 69, 77, 84, 92, 99, 107, 114, 122, 130, 138, 146, 154, 163, 171, 180, 189,
    198, 207, 216, 226, 236, 246, 257, 268, 279, 291, 303, 316, 329, 345, 358, 375, 392, 412, 433, 457, 485, 518,
    560, 620, 736,
])  # fmt: skip
# Table 8.1.1: the rating difference for scores of 0.50, 0.51, … 1.00.
_DIFFERENCES = np.array([
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184, 193,
    202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501, 538,
    589, 677, 800,
])  # fmt: skip
_EVEN_PERCENT = 50  # Where both tables start.

# 8.2: a first rating.
_FIRST_RATING_GAMES = 5
_ADDED_DRAWS = 2
_ADDED_OPPONENT = 1800
_HIGHEST_FIRST_RATING = 2200

# 8.3.1: the 400-point rule, and who is spared it.
_WIDEST_GAP = 400
_UNCAPPED_RATING = 2650
_UNCAPPED_FROM = datetime.date(2025, 10, 1)

# 8.3.3: K.
_NEWCOMER_GAMES = 30
_JUNIOR_AGE = 18  # Until the end of that birthday's year.
_JUNIOR_RATING = 2300
_MASTER_RATING = 2400
_DEVELOPING_K = 40
_USUAL_K = 20
_MASTER_K = 10
_MOST_K_TIMES_GAMES = 700

# A player who falls below the floor becomes unrated.
_FLOOR = 1400
_EARLIER_FLOOR = 1000
_FLOOR_RAISED = datetime.date(2024, 3, 1)

_CHANGE_DECIMALS = 6  # The tables are in hundredths, so later digits are noise from floating point.


def expected_score(rating: Floats, opponent: Floats, date: datetime.date) -> Floats:
    """A gap over 400 counts as 400, except for the very best since October 2025 (8.3.1)."""
    gap = rating - opponent
    uncapped = (rating >= _UNCAPPED_RATING) & (date >= _UNCAPPED_FROM)
    gap = np.where(uncapped, gap, np.clip(gap, -_WIDEST_GAP, _WIDEST_GAP))
    gaps_reached = np.searchsorted(_GAPS, np.abs(gap), side="right")
    return np.asarray((_EVEN_PERCENT + np.sign(gap) * gaps_reached) / 100)


def rating_difference(share: Floats) -> Floats:
    """How far above the opponents' average this share of the points puts a player (8.1.1)."""
    percent = rounded(100 * np.nan_to_num(share)).astype(int)
    above_even = percent - _EVEN_PERCENT
    return np.asarray(np.sign(above_even) * _DIFFERENCES[np.abs(above_even)], float)


def k_factor(player: Player, year: int) -> int:
    """8.3.3, as far as a file can tell: it does not say who has once been 2400."""
    if player.k:
        return player.k
    rating = player.rating or 0
    newcomer = player.earlier_games is not None and player.earlier_games < _NEWCOMER_GAMES
    junior = player.born is not None and year - player.born <= _JUNIOR_AGE
    if newcomer or (junior and rating < _JUNIOR_RATING):
        return _DEVELOPING_K
    if rating < _MASTER_RATING:
        return _USUAL_K
    return _MASTER_K


def first_rating(opponents_total: Floats, score: Floats, games: Floats) -> Floats:
    """From five rated opponents and at least a draw, with two draws against 1800 added (8.2)."""
    all_games = games + _ADDED_DRAWS
    average_opponent = rounded((opponents_total + _ADDED_DRAWS * _ADDED_OPPONENT) / all_games)
    share = (score + _ADDED_DRAWS / 2) / all_games
    rating = np.minimum(average_opponent + rating_difference(share), _HIGHEST_FIRST_RATING)
    earned = (games >= _FIRST_RATING_GAMES) & (score > 0)
    return np.where(earned, rating, np.nan)


def rate(tournament: Tournament, date: datetime.date, k: float | None = None) -> Progression:
    """`k` is for those players who have none of their own."""
    before = ratings_of(tournament)
    unrated = np.isnan(before)
    sides = Sides.of(tournament)
    sides = sides.where(sides.rated & ~unrated[sides.opponent])
    k_factors = _k_factors(tournament, sides.total(), date.year, k)

    after_each_round = [_ratings_after(sides.up_to(round), before, k_factors, date) for round in rounds_of(tournament)]
    path = path_of(after_each_round, sides.players)
    unrounded = latest(path, before)
    # It is the change that is rounded, so a loss of 4.5 costs 5.
    after = np.where(unrated, unrounded, before + rounded(unrounded - before))

    floor = _FLOOR if date >= _FLOOR_RAISED else _EARLIER_FLOOR
    below_floor = after < floor
    notices = []
    if not k and not all(player.k for player in tournament.players):
        notices.append("K follows from each rating and age. Set it for any player who is new, or was once 2400.")
    if below_floor.any():
        names = [tournament.players[player].name for player in np.flatnonzero(below_floor)]
        notices.append(
            f"Under FIDE's floor of {floor}, {counted(len(names), 'player')} would be unrated: {listed(names)}."
        )

    return Progression(
        before=before,
        after=np.where(below_floor, np.nan, after),
        path=path,
        k=k_factors,
        sides=sides,
        opponent_rating=before[sides.opponent],
        expected=expected_score(before[sides.player], before[sides.opponent], date),
        notices=tuple(notices),
    )


def _k_factors(tournament: Tournament, games: Floats, year: int, given: float | None) -> Floats:
    """A player's own K, else the one given, else the regulations'; lowered for those with many games (8.3.3)."""
    k_factors = np.array([player.k or given or k_factor(player, year) for player in tournament.players], float)
    highest_allowed = _MOST_K_TIMES_GAMES // np.maximum(games, 1)
    return np.asarray(np.minimum(k_factors, highest_allowed))


def _ratings_after(sides: Sides, before: Floats, k_factors: Floats, date: datetime.date) -> Floats:
    """Unrounded, and with first ratings for the unrated who have earned one."""
    opponent_rating = before[sides.opponent]
    expected = expected_score(before[sides.player], opponent_rating, date)
    change = np.round(k_factors * sides.total(sides.score - expected), _CHANGE_DECIMALS)
    first = first_rating(sides.total(opponent_rating), sides.total(sides.score), sides.total())
    return np.where(np.isnan(before), first, before + change)
