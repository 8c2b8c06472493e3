"""Plays out an event whose every pairing is known."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ... import limits
from ...arrays import Bools, Floats, Ints
from ...tournament import Format, Game, Speed, Tournament
from ...tournament.berger import berger
from ...tournament.carried import paired_together
from ...tournament.game import Pair
from .. import dice
from ..batch import Batch, finish
from ..halves import WIN
from ..keys import places_by_lots
from ..models.boards import by_colour
from ..models.strengths import Strengths
from ..playoffs import Playoffs
from .round_robin_grid import OpenGrid


class GridSimulator:
    """What every simulator of a round robin starts from: the grid with its open games, and the play-offs."""

    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        size = len(tournament.players)
        limits.enforce(size, limits.ROUND_ROBIN_PLAYERS, "players in a round robin", "Change the format to Swiss.")
        self._tournament = tournament
        self._strengths = strengths
        self._grid = OpenGrid(tournament)
        self.batch_size = self._grid.batch_size
        self._playoff = Playoffs(tournament, strengths)


class RoundRobin(GridSimulator):
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        super().__init__(tournament, strengths)
        self._games = GamesToPlay(tournament, self._grid.pending, strengths)
        self._armageddon_cuts = self._cuts_for_white(self._grid.armageddons)
        self._swapped_armageddon_cuts = self._cuts_for_white(_with_colours_swapped(self._grid.armageddons))

    def _cuts_for_white(self, armageddons: Sequence[Game]) -> Ints:
        """The rolls under which White wins, shape (armageddons, 1)."""
        white_wins, _ = dice.cuts(self._strengths.chances_at(Speed.ARMAGEDDON, *by_colour(armageddons)))
        return white_wins[:, None]

    def run(self, rng: np.random.Generator, runs: int) -> Batch:
        form = self._strengths.draw_form(rng, runs)
        results, swapped = self._games.play(rng, form, runs)
        grid = self._grid.filled(results, self._white_takes_armageddon(rng, runs, swapped), swapped)
        return finish(grid, self._tournament.rules, self._playoff, results, rng)

    def _white_takes_armageddon(self, rng: np.random.Generator, runs: int, swapped: Mapping[int, Bools]) -> Bools:
        """Whether the listed White does. An armageddon has the colours of its game."""
        rolls = dice.roll(rng, len(self._grid.armageddons), runs)
        takes_it = rolls < self._armageddon_cuts
        if self._grid.armageddons:
            for row, has_black in swapped.items():
                holds_with_black = rolls[row] >= self._swapped_armageddon_cuts[row]
                takes_it[row] = np.where(has_black, holds_with_black, takes_it[row])
        return takes_it

    def notices(self) -> list[str]:
        return []


class GamesToPlay:
    """Games between known players, with lots for the colours that are not yet known. Each round robin has its own."""

    def __init__(self, tournament: Tournament, games: Sequence[Game], strengths: Strengths) -> None:
        self._lots = [
            ColourLots(len(tournament.players), games, rounds)
            for rounds in paired_together(tournament)
            if tournament.leg_of(rounds.start).format is not Format.SWISS
        ]
        by_lots = (game for lots in self._lots for game in lots.games.values())
        self._play_listed = strengths.function_to_play(games)
        self._play_swapped = strengths.function_to_play(_with_colours_swapped(by_lots))

    def play(self, rng: np.random.Generator, form: Floats | None, runs: int) -> tuple[Ints, dict[int, Bools]]:
        """The listed White's half points, and the runs in which that player has Black, by a game's row.

        A game that lots decide is played with both colours, and one is kept.
        """
        swapped = {row: has_black for lots in self._lots for row, has_black in lots.swapped(rng, runs).items()}
        results = self._play_listed(rng, form, runs)
        for (row, has_black), opponents in zip(swapped.items(), self._play_swapped(rng, form, runs), strict=True):
            with_black = WIN - opponents
            results[row] += has_black.view(np.int8) * (with_black - results[row])  # A product is faster than a choice.
        return results, swapped


def _with_colours_swapped(games: Iterable[Game]) -> list[Game]:
    return [replace(game, white=game.black, black=game.white) for game in games]


class ColourLots:
    """Gives everyone a pairing number in each run, and reads the colours from the Berger table, which balances them.

    Two such games between one pair are listed with a colour each, so lots decide only an odd one out.
    """

    def __init__(self, players: int, pending: Sequence[Game], rounds: range) -> None:
        rows_by_pair: dict[Pair, list[int]] = defaultdict(list)
        for row, game in enumerate(pending):
            # An evaluation is from the listed White's side.
            if game.round in rounds and not game.colours_known and not game.live:
                rows_by_pair[game.pair].append(row)
        odd_ones_out = [rows[-1] for rows in rows_by_pair.values() if len(rows) % 2]
        self.games = {row: pending[row] for row in odd_ones_out}  # By their row in `pending`.

        self._players = players
        self._has_black = np.zeros((players, players), bool)  # By a player's number, and the opponent's.
        for boards in berger(players):
            for white, black in boards:
                self._has_black[black, white] = True

    def swapped(self, rng: np.random.Generator, runs: int) -> dict[int, Bools]:
        """The runs in which the player listed as White has Black, for each of `games`."""
        if not self.games:
            return {}
        everyone_level = np.zeros((self._players, runs), np.int8)
        numbers = places_by_lots(everyone_level, rng).astype(np.intp)
        row_starts = numbers * self._players  # In the table, flattened.
        return {
            row: self._has_black.take(row_starts[game.white] + numbers[game.black]) for row, game in self.games.items()
        }
