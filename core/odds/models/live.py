"""The chances of a game in progress: its chances before the start, moved by the evaluation and the move number.

It is a multinomial logit on top of the earlier log chances. `python -m scripts.fit_live_model` regenerates it.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from ...arrays import Floats, Ints

COEFFICIENTS = Path(__file__).with_name("live.json")
_LATE_PLY, _DECISIVE, _USUAL_EDGE = 120, 1000, 20


def terms(before: Floats, evaluation: Ints, ply: Ints) -> Floats:
    """Shape (games, results, terms). All vanish at the start of a game, so the chances begin as they were."""
    late = np.minimum(ply, _LATE_PLY)[:, None] / _LATE_PLY
    edge = np.arcsinh((np.clip(evaluation, -_DECISIVE, _DECISIVE)[:, None] - _USUAL_EDGE * (1 - late)) / 100)
    side, draw = np.array([1, 0, -1]), np.array([0, 1, 0])
    ahead, behind = np.maximum(side * edge, 0), np.minimum(side * edge, 0)
    # Each result's own strength and the draw's pull both change as the game goes on.
    rating = side * np.log(before[:, :1] / before[:, 2:])
    return np.stack([ahead, ahead * late, behind * late, rating * late, draw * late, draw * late**2], axis=-1)


def chances(before: Floats, evaluation: Ints, ply: Ints, weights: Floats | None = None) -> Floats:
    """Shape (games, 3), as `before` is: White wins, draw, Black wins."""
    before = np.maximum(before, 1e-9)
    odds = before * np.exp(terms(before, evaluation, ply) @ (stored() if weights is None else weights))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@cache
def stored() -> Floats:
    return np.array(json.loads(COEFFICIENTS.read_text(encoding="utf-8")), float)
