"""FIDE's rating regulations (Handbook B.02). Ratings stay fixed during an event."""

import datetime

import numpy as np

from ..arrays import Floats
from ..tournament import Player, Tournament
from ..words import counted, listed
from .progression import Progression, Sides, ratings_of, rounded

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
_UNCAPPED_FROM, _UNCAPPED_RATING = datetime.date(2025, 10, 1), 2650
_FLOOR_RAISED = datetime.date(2024, 3, 1)
_MOST_K_TIMES_GAMES = 700


def expected_score(rating: Floats, opponent: Floats, date: datetime.date) -> Floats:
    """A gap over 400 counts as 400, except for the very best since October 2025 (8.3.1)."""
    cap = np.where((rating >= _UNCAPPED_RATING) & (date >= _UNCAPPED_FROM), np.inf, 400)
    gap = np.clip(rating - opponent, -cap, cap)
    return np.asarray((50 + np.sign(gap) * np.searchsorted(_GAPS, np.abs(gap), side="right")) / 100)


def rating_difference(share: Floats) -> Floats:
    percent = rounded(100 * np.nan_to_num(share)).astype(int) - 50
    return np.asarray(np.sign(percent) * _DIFFERENCES[np.abs(percent)], float)


def k_factor(player: Player, year: int) -> int:
    """8.3.3, as far as a file can tell: it does not say who has once been 2400."""
    rating = player.rating or 0
    newcomer = player.earlier_games is not None and player.earlier_games < 30
    junior = player.born is not None and year - player.born <= 18 and rating < 2300
    return player.k or (40 if newcomer or junior else 20 if rating < 2400 else 10)


def first_rating(opponents_total: Floats, score: Floats, games: Floats) -> Floats:
    """From five rated opponents and at least a draw, with two draws against 1800 added (8.2)."""
    rating = rounded((opponents_total + 2 * 1800) / (games + 2)) + rating_difference((score + 1) / (games + 2))
    return np.where((games >= 5) & (score > 0), np.minimum(rating, 2200), np.nan)


def rate(tournament: Tournament, date: datetime.date, k: float | None = None) -> Progression:
    before, sides = ratings_of(tournament), Sides.of(tournament)
    sides = sides.where(sides.rated & ~np.isnan(before[sides.opponent]))
    ks = np.array([player.k or k or k_factor(player, date.year) for player in tournament.players], float)
    ks = np.minimum(ks, _MOST_K_TIMES_GAMES // np.maximum(sides.total(), 1))
    met = before[sides.opponent]
    expected = expected_score(before[sides.player], met, date)
    path = np.empty((len(before), tournament.last_round))
    for round in range(1, tournament.last_round + 1):
        so_far = (sides.round <= round).astype(float)
        change = np.round(ks * sides.total(so_far * np.nan_to_num(sides.score - expected)), 6)
        first = first_rating(sides.total(so_far * met), sides.total(so_far * sides.score), sides.total(so_far))
        path[:, round - 1] = np.where(np.isnan(before), first, before + change)
    last = path[:, -1] if path.size else before
    after, floor = (
        np.where(np.isnan(before), last, before + rounded(last - before)),
        1400 if date >= _FLOOR_RAISED else 1000,
    )
    notices = (
        []
        if k or all(player.k for player in tournament.players)
        else ["K follows from each rating and age. Set it for any player who is new, or was once 2400."]
    )
    if fallen := [tournament.players[player].name for player in np.flatnonzero(after < floor)]:
        notices.append(
            f"Under FIDE's floor of {floor}, {counted(len(fallen), 'player')} would be unrated: {listed(fallen)}."
        )
    return Progression(before, np.where(after < floor, np.nan, after), path, ks, sides, met, expected, tuple(notices))
