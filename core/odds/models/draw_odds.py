"""The `draw-odds` model, from the chess.com blog post "Python simulation of chess game result", after Labelle.

White's expected score g follows Elo's curve. Draw odds are worth 16 exp((W + B)/2040) points, which gives the chance of
a win, and so of a draw. As published, a clear favourite leaves the underdog a negative chance, so the draw is capped.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from ...arrays import Floats
from ...tournament import Speed

CURVES = ("logistic", "normal")
WHITE_EDGE = 35.0  # In rating points, as published.
# As published, draw odds are worth this many rating points, times e for each so many in the sum of the two ratings.
_DRAW_ODDS_POINTS = 16
_DRAW_ODDS_GROWTH = 2040
# As published, the draw can exceed twice the underdog's expected score, which leaves them a negative chance to win.
_DRAW_CAP = 1.8
_TENFOLD_GAP = 400  # On the logistic curve, the gap at which one player expects ten times the other's score.
_GAP_DEVIATION = 200 * np.sqrt(2)  # On the normal curve, each player's performance has a deviation of 200.


@dataclass(frozen=True)
class DrawOdds:
    """The usual formula for a game's chances, which knows one speed and takes ratings for exact strengths."""

    white_edge: float = WHITE_EDGE
    curve: str = "logistic"

    def chances(self, white: Floats, black: Floats, speed: Speed = Speed.CLASSICAL) -> Floats:
        """The chances of a game, shape (..., 3): White wins, draw, Black wins."""
        gap = white + self.white_edge - black
        expected = self._expected_score(gap)
        worth_of_draw_odds = _DRAW_ODDS_POINTS * np.exp((white + black) / _DRAW_ODDS_GROWTH)
        # Giving draw odds, White scores only by winning, and so loses half of each draw.
        giving_draw_odds = self._expected_score(gap - worth_of_draw_odds)
        underdog_expects = np.minimum(expected, 1 - expected)
        draw = np.minimum(2 * (expected - giving_draw_odds), _DRAW_CAP * underdog_expects)
        return np.stack([expected - draw / 2, draw, 1 - expected - draw / 2], axis=-1)

    def _expected_score(self, gap: Floats) -> Floats:
        if self.curve == "normal":
            return np.asarray(ndtr(gap / _GAP_DEVIATION))
        return np.asarray(1 / (1 + 10 ** (-gap / _TENFOLD_GAP)))
