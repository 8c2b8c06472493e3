"""Plays out an event whose every pairing is known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ... import limits
from ...arrays import Bools, Ints
from ...tournament import Kind, Speed, Tournament
from .. import dice
from ..batch import Batch, awaits_armageddon, finish, next_games
from ..models.strengths import Strengths
from ..playoffs import Playoff
from ..ranking import Cards, Meeting
from .round_robin_proofs import alive_in_round_robin


@dataclass
class Grid(Cards):
    """A crosstable for each run."""

    points: Ints  # (opponent, player, runs): the half points that the player took from the opponent.
    games: Ints  # (opponent, player, 1)
    score: Ints
    won: Ints
    ratings: Ints
    all_play_all: bool = True

    def meetings(self, values: Ints) -> Iterator[Meeting]:
        return map(Meeting, values, self.points, self.games)

    def wins(self) -> Ints:
        return self.won

    def of_runs(self, runs: Ints) -> "Grid":
        return replace(self, points=self.points.take(runs, axis=2), score=self.score[:, runs], won=self.won[:, runs])


class RoundRobin:
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        self._tournament, self._strengths = tournament, strengths
        size, games = len(tournament.players), tournament.regular_games
        limits.enforce(size, limits.ROUNDS + 1, "players in a round robin", "Change the format to Swiss.")
        self.batch_size = int(np.clip(2**21 // size**2, 256, 2**15))
        open_places = [i for i, game in enumerate(tournament.games) if game.pending and game.kind is Kind.REGULAR]
        self.pending = [tournament.games[index] for index in open_places]
        self.armageddons = [game for game in games if awaits_armageddon(tournament, game)]
        self._next = [open_places.index(index) for index in next_games(tournament)]
        self._play = strengths.player_of(self.pending)
        self._playoff = Playoff(tournament, strengths)

        white, black = np.array([[game.white, game.black] for game in self.armageddons], int).reshape(-1, 2).T
        self._armageddon_cuts = dice.cuts(strengths.chances_at(Speed.ARMAGEDDON, white, black))[0][:, None]
        self._taken, self._met = np.zeros((2, size, size, 1), np.int16)
        self._won = np.zeros((size, 1), np.int8)
        for game in games:
            for player in game.pair:
                self._taken[game.opponent_of(player), player] += round(2 * tournament.points_for(game, player))
                self._met[game.opponent_of(player), player] += 1
                self._won[player] += game.share_of(player) == 1
        self._from_byes = (2 * np.array(tournament.scores)[:, None] - self._taken.sum(axis=0)).astype(np.int16)
        for bye in tournament.byes:
            self._won[bye.player] += bye.share == 1
        if self._met.sum(axis=0).max() * 2 * tournament.rules.scoring.win < 128:
            self._taken = self._taken.astype(np.int8)

    def run(self, rng: np.random.Generator, runs: int) -> Batch:
        results = self._play(rng, self._strengths.draw_form(rng, runs), runs)
        white_takes_armageddon = dice.roll(rng, len(self.armageddons), runs) < self._armageddon_cuts
        grid = self.grid(results, white_takes_armageddon)
        return finish(grid, self._tournament.rules, self._playoff, results[self._next], rng)

    def alive(self, seen_winning: Bools) -> Bools:
        return alive_in_round_robin(self._tournament, self, seen_winning)

    def notices(self) -> list[str]:
        return []

    def grid(self, results: Ints, white_takes_armageddon: Bools) -> Grid:
        """The final crosstables, from White's half points in `pending` and the winners of `armageddons`."""
        scoring, runs = self._tournament.rules.scoring, results.shape[1]
        win, draw, loss, bonus = (
            round(2 * x) for x in (scoring.win, scoring.draw, scoring.loss, scoring.armageddon_bonus)
        )
        points, won = self._taken.repeat(runs, axis=2), self._won.repeat(runs, axis=1)
        for game, result in zip(self.pending, results, strict=True):
            for player, opponent, halves in ((game.white, game.black, result), (game.black, game.white, 2 - result)):
                wins = (halves == 2).view(np.int8)
                won[player] += wins
                usual = (win, draw, loss) == (2, 1, 0)
                points[opponent, player] += (
                    halves if usual else loss + halves * (draw - loss) + wins * (win - 2 * draw + loss)
                )
        still_open = iter(results)
        for game, white_wins in zip(self.armageddons, white_takes_armageddon, strict=True):
            drawn = next(still_open) == 1 if game.pending else np.True_
            points[game.black, game.white] += (drawn & white_wins).view(np.int8) * bonus
            points[game.white, game.black] += (drawn & ~white_wins).view(np.int8) * bonus
        score = points.sum(axis=0, dtype=points.dtype) + self._from_byes
        ratings = np.array([player.rating or 0 for player in self._tournament.players], np.int32)
        return Grid(points, self._met, score, won, ratings)
