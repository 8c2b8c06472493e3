"""What pairing a Swiss needs to know of the rounds before, in many runs at once.

A *cell* is one player in one run: an index into a flattened (runs, players) array, which is the fastest to look up.
"""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Ints
from ...tournament import Game, Tournament
from ..models.boards import by_colour

_WHITE = 1
_BLACK = -1
# A player's opponents are kept as one bit each. A shift and a mask find the byte and the bit faster than division.
_BITS_PER_BYTE = 8
_BYTE_SHIFT = 3
_BIT_MASK = 7


class Pairing(NamedTuple):
    white: Ints  # (runs, boards)
    black: Ints  # (runs, boards)
    legal: Bools  # (runs, boards): false for a rematch that could not be avoided, which is not played.
    bye: Ints  # (runs, 1) in an odd field, and (runs, 0) in an even one.


class History:
    """Remembers who has met, who has had which colours, and who has had a free point."""

    def __init__(self, tournament: Tournament, runs: int) -> None:
        players = len(tournament.players)
        cells = runs * players
        self.first_cell = (np.arange(runs) * players)[:, None]  # (runs, 1). Adding a player gives their cell.
        self.colour_balance = np.zeros(cells, np.int8)  # Whites less Blacks.
        self.colour_streak = np.zeros(cells, np.int8)  # The last colour's sign, doubled if it came twice running.
        self.had_free_point = np.zeros((runs, players), bool)
        self._bytes_per_cell = math.ceil(players / _BITS_PER_BYTE)
        self._met = np.zeros(cells * self._bytes_per_cell, np.uint8)
        self._record_the_file(tournament)

    def have_met(self, cells: Ints, opponents: Ints) -> Ints:
        """1 where they have, and 0 where not."""
        byte = self._met.take(self._byte_of(cells, opponents))
        return np.asarray((byte >> (opponents & _BIT_MASK).astype(np.uint8)) & 1)

    def _byte_of(self, cells: Ints, opponents: Ints) -> Ints:
        return np.asarray(cells * self._bytes_per_cell + (opponents >> _BYTE_SHIFT))

    def record(self, pairing: Pairing) -> None:
        played = None if pairing.legal.all() else pairing.legal
        self._record_games(pairing.white, pairing.black, colours_known=True, played=played)
        np.put(self.had_free_point, pairing.bye + self.first_cell, True)

    def _record_the_file(self, tournament: Tournament) -> None:
        by_round: dict[tuple[int, bool], list[Game]] = defaultdict(list)
        free_points = [bye.player for bye in tournament.byes if bye.share == 1]
        for game in sorted(tournament.regular_games, key=lambda game: game.round):
            if game.played or game.pending:
                by_round[game.round, game.colours_known].append(game)
            else:
                free_points += [player for player in game.pair if game.share_of(player)]
        self.had_free_point[:, free_points] = True
        for (_, colours_known), games in by_round.items():
            for sitting in _sittings(games):
                white, black = by_colour(sitting)
                self._record_games(white, black, colours_known)

    def _record_games(self, white: Ints, black: Ints, colours_known: bool, played: Bools | None = None) -> None:
        """Games in which nobody plays twice: (runs, boards), or (boards,) if they are the same in every run."""
        for players, opponents, colour in ((white, black, _WHITE), (black, white, _BLACK)):
            cells = players + self.first_cell
            opponents = np.broadcast_to(opponents, cells.shape)
            if played is None:
                cells = cells.ravel()
                opponents = opponents.ravel()
            else:
                cells = cells[played]
                opponents = opponents[played]
            self._met[self._byte_of(cells, opponents)] |= (1 << (opponents & _BIT_MASK)).astype(np.uint8)
            if colours_known:
                self.colour_balance[cells] += colour
                same_as_last = self.colour_streak[cells] * colour > 0
                self.colour_streak[cells] = colour + colour * same_as_last  # A product is faster than a choice.


def _sittings(games: list[Game]) -> list[list[Game]]:
    """A round's games all together, or one by one if somebody plays twice in it."""
    players = {player for game in games for player in game.pair}
    if len(players) == 2 * len(games):
        return [games]
    return [[game] for game in games]
