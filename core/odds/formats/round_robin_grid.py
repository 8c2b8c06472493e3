"""Fills in a round robin's crosstable, for many endings at once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Bools, Ints
from ...tournament import Tournament
from ..batch import open_games
from ..halves import DRAW, LOSS, WIN, Awards, in_halves
from ..ranking import Cards, Meeting

# A batch is small enough to stay in the processor's cache, and large enough to be worth each call to NumPy.
_CELLS_PER_BATCH = 2**21
_SMALLEST_BATCH = 256
_LARGEST_BATCH = 2**15


@dataclass
class Grid(Cards):
    """A crosstable for each run."""

    points: Ints  # (opponent, player, runs): the half points that the player took from the opponent.
    games: Ints  # (opponent, player, 1)
    score: Ints  # (players, runs)
    won: Ints  # (players, runs)
    ratings: Ints
    all_play_all: bool = True

    def meetings(self, values: Ints) -> Iterator[Meeting]:
        return map(Meeting, values, self.points, self.games)

    def wins(self) -> Ints:
        return self.won

    def of_runs(self, runs: Ints) -> "Grid":
        return replace(self, points=self.points.take(runs, axis=2), score=self.score[:, runs], won=self.won[:, runs])


class OpenGrid:
    """The crosstable as it stands, with the games and armageddons that are still open. Its arrays are of one run."""

    def __init__(self, tournament: Tournament) -> None:
        size = len(tournament.players)
        self.batch_size = int(np.clip(_CELLS_PER_BATCH // size**2, _SMALLEST_BATCH, _LARGEST_BATCH))
        self.pending = list(open_games(tournament).values())
        self.armageddons = [game for game in tournament.regular_games if tournament.awaits_armageddon(game)]
        self._awards = Awards.of(tournament.rules.scoring)
        self._ratings = np.array([player.rating or 0 for player in tournament.players], np.int32)

        self._points: Ints = np.zeros((size, size, 1), np.int16)
        self._games = np.zeros((size, size, 1), np.int16)
        self._won = np.zeros((size, 1), np.int8)
        for game in tournament.regular_games:
            for player in game.pair:
                opponent = game.opponent_of(player)
                self._points[opponent, player] += in_halves(tournament.points_for(game, player))
                self._games[opponent, player] += 1
                if game.share_of(player) == 1:
                    self._won[player] += 1
        for bye in tournament.byes:
            if bye.share == 1:
                self._won[bye.player] += 1

        score = np.array([in_halves(points) for points in tournament.scores])[:, None]
        self._points_outside = (score - self._points.sum(axis=0)).astype(np.int16)  # From byes and unlisted rounds.
        perfect_score = self._games.sum(axis=0).max() * self._awards.win
        if perfect_score <= np.iinfo(np.int8).max:
            self._points = self._points.astype(np.int8)

    def filled(self, results: Ints, white_takes_armageddon: Bools) -> Grid:
        """The final crosstables, from White's half points (pending, runs) and the winners (armageddons, runs)."""
        runs = results.shape[1]
        points = self._points.repeat(runs, axis=2)
        won = self._won.repeat(runs, axis=1)
        for game, result in zip(self.pending, results, strict=True):
            for player, halves in ((game.white, result), (game.black, WIN - result)):
                wins = (halves == WIN).view(np.int8)  # As bytes, to add without a copy.
                won[player] += wins
                points[game.opponent_of(player), player] += self._awarded(halves, wins)
        self._add_bonuses(points, results, white_takes_armageddon)
        score = points.sum(axis=0, dtype=points.dtype) + self._points_outside
        return Grid(points, self._games, score, won, self._ratings)

    def _awarded(self, halves: Ints, wins: Ints) -> Ints:
        """What results are worth under the event's scoring. Arithmetic on bytes is faster than a look-up."""
        win, draw, loss, _ = self._awards
        if (win, draw, loss) == (WIN, DRAW, LOSS):
            return halves
        step = draw - loss
        extra_for_a_win = (win - draw) - step
        return loss + halves * step + wins * extra_for_a_win

    def _add_bonuses(self, points: Ints, results: Ints, white_takes_armageddon: Bools) -> None:
        bonus = self._awards.armageddon_bonus
        pending_results = iter(results)  # Where there is a bonus, every pending game is among `armageddons`, in order.
        for game, white_takes_it in zip(self.armageddons, white_takes_armageddon, strict=True):
            drawn = next(pending_results) == DRAW if game.pending else np.True_
            points[game.black, game.white] += (drawn & white_takes_it).view(np.int8) * bonus
            points[game.white, game.black] += (drawn & ~white_takes_it).view(np.int8) * bonus
