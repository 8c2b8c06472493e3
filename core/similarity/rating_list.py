"""Ratings from the games alone, by maximum likelihood on Elo's curve."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import chess
import numpy as np
from scipy.sparse.csgraph import connected_components

from ..pgn import Game

SCORES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
_ELO = 400 / math.log(10)


class Rating(NamedTuple):
    name: str
    rating: float  # The average is 0.
    margin: float  # 95%.
    games: int
    score: float


def rating_list(games: Sequence[Game]) -> tuple[list[Rating], int]:
    """The best first, and the number of groups that never meet, even through others.

    Every pairing gets one drawn game extra, which keeps a clean sweep's rating finite.
    """
    finished = [game for game in games if game.result in SCORES]
    names = sorted({game.name(colour) for game in finished for colour in chess.COLORS})
    seat = {name: index for index, name in enumerate(names)}
    played, points, draws = np.zeros((3, len(names), len(names)))
    for game in finished:
        white, black, score = seat[game.name(chess.WHITE)], seat[game.name(chess.BLACK)], SCORES[game.result]
        for own, other, taken in ((white, black, score), (black, white, 1 - score)):
            played[own, other] += 1
            points[own, other] += taken
            draws[own, other] += taken == 0.5
    if not names:
        return [], 0
    extra = (played > 0).astype(float)
    met, taken_all, strength = played + extra, points + extra / 2, np.zeros(len(names))
    for _ in range(100):
        expected = 1 / (1 + np.exp(strength - strength[:, None]))
        information = met * expected * (1 - expected)
        inverse = np.linalg.pinv(np.diag(information.sum(axis=1)) - information, hermitian=True)
        strength += (step := np.clip(inverse @ (taken_all - met * expected).sum(axis=1), -1, 1))
        if np.abs(step).max() < 1e-7:
            break
    # A draw varies less than a win or a loss, so drawn games narrow the margins.
    variance = np.maximum(information - draws / 4, information / 10)
    errors = np.sqrt(np.diag(inverse @ (np.diag(variance.sum(axis=1)) - variance) @ inverse).clip(0))
    rows = zip(
        names,
        _ELO * (strength - strength.mean()),
        1.96 * _ELO * errors,
        played.sum(axis=1),
        points.sum(axis=1),
        strict=True,
    )
    ratings = [
        Rating(name, float(rating), float(margin), int(count), float(total / count))
        for name, rating, margin, count, total in rows
    ]
    return sorted(ratings, key=lambda each: -each.rating), int(connected_components(played)[0])
