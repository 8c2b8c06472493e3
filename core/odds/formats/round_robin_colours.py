"""The drawing of lots, for a round robin's games whose colours are not yet known."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...arrays import Bools
from ...tournament import Game
from ...tournament.berger import berger
from ...tournament.game import Pair
from ..keys import places_by_lots


class ColourLots:
    """Gives everyone a pairing number in each run, and reads the colours from the Berger table, which balances them.

    Two such games between one pair are listed with a colour each, so lots decide only an odd one out.
    """

    def __init__(self, players: int, pending: Sequence[Game]) -> None:
        rows_by_pair: dict[Pair, list[int]] = defaultdict(list)
        for row, game in enumerate(pending):
            if not game.colours_known and not game.live:  # An evaluation is from the listed White's side.
                rows_by_pair[game.pair].append(row)
        odd_ones_out = [rows[-1] for rows in rows_by_pair.values() if len(rows) % 2]
        self.games = {row: pending[row] for row in odd_ones_out}  # By their row in `pending`.

        self._players = players
        self._has_black = np.zeros((players, players), bool)  # By a player's number, and the opponent's.
        for boards in berger(players):
            for white, black in boards:
                self._has_black[black, white] = True

    def swapped(self, rng: np.random.Generator, runs: int) -> dict[int, Bools]:
        """For each of `games`, the runs in which the player listed as White has Black."""
        if not self.games:
            return {}
        everyone_level = np.zeros((self._players, runs), np.int8)
        numbers = places_by_lots(everyone_level, rng).astype(np.intp)
        row_starts = numbers * self._players  # In the table, flattened.
        return {
            row: self._has_black.take(row_starts[game.white] + numbers[game.black]) for row, game in self.games.items()
        }
