"""The `fitted` model: a game is a tug of war on one scale.

White's *lead* is the difference in the players' levels, plus the first move, plus the difference in their *form* at
this event, plus the *luck* of the day. White wins if the lead passes the *draw margin*, and Black if it passes the
margin on the other side. Form is normal and lasts for the event. Luck is standard normal, but four times as wide in
a share of *wild* games, which keeps every upset possible.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import ndtr

from ...arrays import Floats
from ...tournament import Speed

COEFFICIENTS = Path(__file__).with_name("fitted.json")
# The ratings at which the curves may bend. They are closest at the top, where most forecasts are.
KNOTS = np.array([0.0, 1800, 2200, 2400, 2550, 2700, 2900, 4000])
WILD_WIDTH = 4.0
LEAST_CHANCE = 1e-12  # Keeps logarithms and quotients finite.
_SLOPE_STEP = 1e-4  # Of lead, for a slope by central difference: small beside luck, and large beside rounding.


@dataclass(frozen=True)
class Curves:
    """One speed's coefficients. Each tuple has a value at each of `KNOTS`, with straight lines between."""

    level: tuple[float, ...]
    margin: tuple[float, ...]
    first_move: tuple[float, ...]
    spread: tuple[float, ...]  # The standard deviation of form.
    wild: float  # The share of wild games.

    def lead_and_margin(
        self, white: Floats, black: Floats, colours_known: bool | Floats = True
    ) -> tuple[Floats, Floats]:
        """White's lead before form and luck, and the draw margin. With colours unknown, nobody has the first move."""
        first_move = (_at(self.first_move, white) + _at(self.first_move, black)) / 2
        lead = _at(self.level, white) - _at(self.level, black) + np.where(colours_known, first_move, 0)
        margin = (_at(self.margin, white) + _at(self.margin, black)) / 2
        return lead, margin

    def form_variance(self, ratings: Floats) -> Floats:
        return _at(self.spread, ratings) ** 2

    def levels_per_point(self, ratings: Floats) -> Floats:
        return _at(self.level, ratings + 1) - _at(self.level, ratings)

    def luck_below(self, value: Floats, variance: Floats | float = 0.0) -> Floats:
        """The chance that luck, plus a normal term of this variance, is under `value`."""
        if_calm = ndtr(value / np.sqrt(1 + variance))
        if_wild = ndtr(value / np.sqrt(WILD_WIDTH**2 + variance))
        return np.asarray((1 - self.wild) * if_calm + self.wild * if_wild)

    def outcomes(self, lead: Floats, margin: Floats, variance: Floats | float = 0.0) -> Floats:
        """Shape (..., 3), with an unknown difference in form of this variance averaged in."""
        white_wins = self.luck_below(lead - margin, variance)
        black_wins = self.luck_below(-lead - margin, variance)
        return np.stack([white_wins, 1 - white_wins - black_wins, black_wins], axis=-1)

    def chances(self, white: Floats, black: Floats) -> Floats:
        lead, margin = self.lead_and_margin(white, black)
        return self.outcomes(lead, margin, self.form_variance(white) + self.form_variance(black))

    def evidence(self, lead: Floats, margin: Floats, variance: Floats | float = 0.0) -> tuple[Floats, Floats]:
        """How each result's log chance grows with the lead, shape (..., 3), and the game's Fisher information."""
        above = self.outcomes(lead + _SLOPE_STEP, margin, variance)
        below = self.outcomes(lead - _SLOPE_STEP, margin, variance)
        chances = np.maximum((above + below) / 2, LEAST_CHANCE)
        slopes = (above - below) / (2 * _SLOPE_STEP) / chances
        information = (chances * slopes**2).sum(axis=-1)
        return slopes, information


def _at(values: tuple[float, ...], ratings: Floats) -> Floats:
    return np.asarray(np.interp(ratings, KNOTS, values))


@dataclass(frozen=True)
class Fitted:
    classical: Curves
    rapid: Curves
    blitz: Curves
    armageddon: Curves

    def curves(self, speed: Speed) -> Curves:
        curves: Curves = getattr(self, speed)
        return curves

    def chances(self, white: Floats, black: Floats, speed: Speed = Speed.CLASSICAL) -> Floats:
        """Shape (..., 3): White wins, draw, Black wins, with the uncertainty of both ratings averaged in."""
        return self.curves(speed).chances(white, black)

    def draw_chances(self, white: Floats, black: Floats) -> Floats:
        """Of classical games."""
        return self.chances(white, black)[..., 1]


@cache
def stored() -> Fitted:
    """The coefficients that `python -m scripts.fit_game_model` regenerates."""
    speeds = json.loads(COEFFICIENTS.read_text(encoding="utf-8"))
    return Fitted(**{speed: _stored_curves(row) for speed, row in speeds.items()})


def _stored_curves(row: dict[str, Any]) -> Curves:
    return Curves(
        level=tuple(row["level"]),
        margin=tuple(row["margin"]),
        first_move=tuple(row["first_move"]),
        spread=tuple(row["spread"]),
        wild=row["wild"],
    )
