"""Games as arrays."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Ints
from ...tournament import Game


def by_colour(games: Sequence[Game]) -> tuple[Ints, Ints]:
    """Who has White and who has Black, each of shape (games,)."""
    white = np.array([game.white for game in games], int)
    black = np.array([game.black for game in games], int)
    return white, black
