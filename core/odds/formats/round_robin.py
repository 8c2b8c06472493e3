"""Plays out an event whose every pairing is known."""

import numpy as np

from ... import limits
from ...tournament import Speed, Tournament
from .. import dice
from ..batch import Batch, finish, next_rows
from ..models.boards import by_colour
from ..models.strengths import Strengths
from ..playoffs import Playoffs
from .round_robin_grid import OpenGrid


class RoundRobin:
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        size = len(tournament.players)
        limits.enforce(size, limits.ROUND_ROBIN_PLAYERS, "players in a round robin", "Change the format to Swiss.")
        self._tournament = tournament
        self._strengths = strengths
        self._grid = OpenGrid(tournament)
        self.batch_size = self._grid.batch_size
        self._play_pending = strengths.function_to_play(self._grid.pending)
        self._next_rows = next_rows(tournament)
        self._playoff = Playoffs(tournament, strengths)

        white, black = by_colour(self._grid.armageddons)
        white_wins, _ = dice.cuts(strengths.chances_at(Speed.ARMAGEDDON, white, black))
        self._armageddon_cuts = white_wins[:, None]  # (armageddons, 1)

    def run(self, rng: np.random.Generator, runs: int) -> Batch:
        form = self._strengths.draw_form(rng, runs)
        results = self._play_pending(rng, form, runs)
        white_takes_armageddon = dice.roll(rng, len(self._grid.armageddons), runs) < self._armageddon_cuts
        grid = self._grid.filled(results, white_takes_armageddon)
        return finish(grid, self._tournament.rules, self._playoff, results[self._next_rows], rng)

    def notices(self) -> list[str]:
        return []
