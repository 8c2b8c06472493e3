"""Plays out a round robin whose table counts matches: game by game, and then with each match as one result."""

from dataclasses import replace

import numpy as np

from ...arrays import Ints
from ...tournament import Game, Kind, Speed, Tournament
from .. import dice
from ..batch import Batch, finish, open_games
from ..duels import chances_as_it_stands
from ..halves import DRAW, in_halves
from ..models.strengths import Strengths
from .round_robin import GamesToPlay, GridSimulator


class MiniMatchRoundRobin(GridSimulator):
    """A match that stops early is played to its end here, which changes nothing of its result."""

    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        super().__init__(tournament, strengths)
        listed = list(open_games(tournament).values())
        self._listed = len(listed)
        matches = [match for match in tournament.mini_matches.values() if match.scoring.by_match]
        games = [*listed, *(game for match in matches for game in match.unlisted_games())]
        self._games = GamesToPlay(tournament, games, strengths)

        # Each open game's row in the grid, and its lead so far in half points, which are White's less Black's.
        self._leads = np.zeros((len(self._grid.pending), 1), np.int8)
        row_of = {id(game): row for row, game in enumerate(self._grid.pending)}
        for match in matches:
            if id(match.as_game) in row_of:
                self._leads[row_of[id(match.as_game)]] = in_halves(match.lead)
        self._counted: list[tuple[int, int, int]] = []  # A game's row, its match's, and the sign of its White's lead.
        for index, game in enumerate(games):
            counts_in = tournament.as_scored(game)
            if id(counts_in) in row_of:
                self._counted.append((index, row_of[id(counts_in)], 1 if game.white == counts_in.white else -1))

        chances = np.array([self._white_takes_armageddon(game) for game in self._grid.armageddons])
        self._armageddon_cuts = dice.cuts(np.stack([chances, 0 * chances, 1 - chances], axis=-1))[0][:, None]

    def _white_takes_armageddon(self, match: Game) -> float:
        """The chance of the match's White. Colours are bid for or drawn, so either is as likely until it is listed."""
        meeting = (Kind.ARMAGEDDON, match.round, match.pair)
        listed = [game for game in self._tournament.games if (game.kind, game.round, game.pair) == meeting]
        colours = [game for game in listed if game.colours_known or game.live]
        if not colours:
            colours = [match.before_play()]
            if self._tournament.scoring_in(match.round).by_match:
                colours.append(replace(colours[0], white=match.black, black=match.white))
        wins = [chances_as_it_stands(self._strengths, Speed.ARMAGEDDON, game)[0] for game in colours]
        own = [win if game.white == match.white else 1 - win for game, win in zip(colours, wins, strict=True)]
        return float(np.mean(own))

    def run(self, rng: np.random.Generator, runs: int) -> Batch:
        form = self._strengths.draw_form(rng, runs)
        results, _ = self._games.play(rng, form, runs)
        white_takes_armageddon = dice.roll(rng, len(self._grid.armageddons), runs) < self._armageddon_cuts
        grid = self._grid.filled(self._match_results(results), white_takes_armageddon)
        return finish(grid, self._tournament.rules, self._playoff, results[: self._listed], rng)

    def _match_results(self, results: Ints) -> Ints:
        """White's half points in each open match, shape (matches, runs), from those of the games."""
        leads = self._leads.repeat(results.shape[1], axis=1)
        for index, row, sign in self._counted:
            leads[row] += 2 * sign * (results[index] - DRAW)
        return np.asarray(np.sign(leads) + DRAW)

    def notices(self) -> list[str]:
        return []
