"""The `draw-odds` model, from the chess.com blog post "Python simulation of chess game result", after Labelle."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from ...arrays import Floats
from ...tournament import Speed

CURVES = ("logistic", "normal")
WHITE_EDGE = 35.0
# As published, the draw can exceed twice the underdog's expected score, which leaves them a negative chance to win.
_DRAW_CAP = 1.8


@dataclass(frozen=True)
class DrawOdds:
    """It knows one speed, and takes ratings for exact strengths."""

    white_edge: float = WHITE_EDGE
    curve: str = "logistic"

    def chances(self, white: Floats, black: Floats, speed: Speed = Speed.CLASSICAL) -> Floats:
        """Shape (..., 3): White wins, draw, Black wins."""
        gap = white + self.white_edge - black
        expected = self._expected(gap)
        with_draw_odds = self._expected(gap - 16 * np.exp((white + black) / 2040))
        draw = np.minimum(2 * (expected - with_draw_odds), _DRAW_CAP * np.minimum(expected, 1 - expected))
        return np.stack([expected - draw / 2, draw, 1 - expected - draw / 2], axis=-1)

    def _expected(self, gap: Floats) -> Floats:
        return np.asarray(ndtr(gap / (200 * np.sqrt(2))) if self.curve == "normal" else 1 / (1 + 10 ** (-gap / 400)))
