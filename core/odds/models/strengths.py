"""How strong the players are at this event: their ratings, and what the results so far say of their form.

Chances end in an axis of three: White wins, draw, Black wins. A played game is White's half points.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...tournament import Game, Speed, Tournament
from .. import dice
from ..settings import Model
from . import live
from .boards import by_colour
from .field_ratings import estimate_for_people, ratings_by_speed
from .fitted import Fitted
from .form import Form
from .line_ups import LineUps
from .team_matches import TeamMatches

_MATCH_FORMS = 15  # Gauss-Hermite points. A match's chances are smooth in form, so these few stand for all.
_PAIRS_IN_A_BLOCK = 2**15  # Few enough to stay in the processor's cache.

# From a generator, the runs' form and their number, to results of shape (games, runs).
PlayGames = Callable[[np.random.Generator, Floats | None, int], Ints]


class Teams(NamedTuple):
    """A team's strength is that of its people."""

    line_ups: LineUps
    people: "Strengths"  # By their places in `Squads.members`.
    matches: TeamMatches


class Strengths:
    """Gives the chances of any game at the event, and plays games many times over."""

    def __init__(self, tournament: Tournament, model: Model, unrated_as: int | None = None) -> None:
        self._model = model
        self._ratings_at = ratings_by_speed(tournament, unrated_as)
        self.ratings = self._ratings_at[Speed.CLASSICAL]
        self._form: Form | None = None  # None under a model that takes ratings for exact.
        self.teams: Teams | None = None
        if tournament.squads:
            line_ups = LineUps(tournament)
            people = Strengths(line_ups.people, model, estimate_for_people(line_ups.people))
            self.teams = Teams(line_ups, people, TeamMatches(tournament, line_ups, people))
        elif isinstance(model, Fitted):
            self._form = Form(tournament, model.curves(tournament.speed), self.ratings)

    def chances(self, white: Ints, black: Ints) -> Floats:
        """Regular games' chances, given the results so far."""
        form = self._form
        if form is None:
            return self._model.chances(self.ratings[white], self.ratings[black])
        lead, margin = form.curves.lead_and_margin(self.ratings[white], self.ratings[black])
        lead_with_form = lead + form.mean[white] - form.mean[black]
        return form.curves.outcomes(lead_with_form, margin, form.gap_variance(white, black))

    def chances_of(self, games: Sequence[Game]) -> Floats:
        """Shape (games, 3), with the position weighed in for a game in progress. A match has its boards'."""
        if self.teams:
            return self.teams.matches.chances_of(games)
        chances = self.chances(*by_colour(games))
        in_progress = [index for index, game in enumerate(games) if game.live]
        if in_progress:
            evaluation = np.array([games[index].evaluation for index in in_progress])
            ply = np.array([games[index].ply for index in in_progress])
            chances[in_progress] = live.chances(chances[in_progress], evaluation, ply)
        return chances

    def chances_in_either_colour(self, game: Game) -> Floats:
        """From the listed White's side: as listed, or averaged over both ways round if the colours are not known."""
        if self.teams:  # Each team has both colours.
            return np.asarray(self.chances_of([game])[0])
        swapped = replace(game, white=game.black, black=game.white)
        as_listed, other_way = self.chances_of([game, swapped])
        return np.asarray(as_listed if game.colours_known or game.live else (as_listed + other_way[::-1]) / 2)

    def chances_at(self, speed: Speed, white: Ints, black: Ints) -> Floats:
        """The chances of play-off and armageddon games, from the ratings at that speed where there are any."""
        ratings = self._ratings_at[speed]
        return self._model.chances(ratings[white], ratings[black], speed)

    @property
    def playoff_key(self) -> Hashable:
        """Equal where `chances_at` is, as it is all through an event: no result bears on it."""
        return self._model, *(ratings.tobytes() for ratings in self._ratings_at.values())

    def match_chances(self, games: Sequence[Game]) -> tuple[Floats, Floats]:
        """For two players: the weight of each difference in their form, and the chances (games, forms, 3) at each."""
        whatever_the_form = self.chances_of(games)[:, None]
        if self._form is None or not games:
            return np.ones(1), whatever_the_form
        deviations, weights = np.polynomial.hermite_e.hermegauss(_MATCH_FORMS)
        gaps = self._form.match_gaps(deviations)
        white, black = by_colour(games)
        curves = self._form.curves
        lead, margin = curves.lead_and_margin(self.ratings[white, None], self.ratings[black, None])
        first_has_white = white[:, None] == 0
        at_each_form = curves.outcomes(lead + np.where(first_has_white, gaps, -gaps), margin)
        in_progress = np.array([game.live for game in games])[:, None, None]
        return weights / weights.sum(), np.where(in_progress, whatever_the_form, at_each_form)

    def draw_form(self, rng: np.random.Generator, runs: int) -> Floats | None:
        """Shape (players, runs), or None under a model that takes ratings for exact."""
        return None if self._form is None else self._form.draw(rng, runs)

    def play(self, rng: np.random.Generator, form: Floats | None, white: Ints, black: Ints) -> Ints:
        """Games whose players differ from run to run. All are (boards, runs), and tables are read flattened."""
        pairing = white * len(self.ratings) + black
        if self._form is None or form is None:
            wins, holds = self._all_cuts
            return dice.halves(dice.roll(rng, *white.shape), wins.take(pairing), holds.take(pairing))
        leads, margins = self._all_leads_and_margins
        runs = form.shape[1]
        each_run = np.arange(runs)
        swing = dice.draw(rng, dice.luck(self._form.curves), *white.shape)
        swing += form.take(white * runs + each_run)
        swing -= form.take(black * runs + each_run)
        lead = leads.take(pairing) + swing
        margin = margins.take(pairing)
        return _halves(lead, to_win=margin, to_hold=-margin)

    @cached_property
    def _all_cuts(self) -> Ints:
        """`dice.cuts` for every pairing: (2, White, Black)."""
        everyone = np.arange(len(self.ratings))
        blocks = [dice.cuts(self.chances(white[:, None], everyone)) for white in in_blocks(len(everyone))]
        return np.concatenate(blocks, axis=1)

    @cached_property
    def _all_leads_and_margins(self) -> Floats:
        """For every pairing: (2, White, Black)."""
        assert self._form
        table = np.empty((2, len(self.ratings), len(self.ratings)), np.float32)
        for white in in_blocks(len(self.ratings)):
            table[:, white] = self._form.curves.lead_and_margin(self.ratings[white, None], self.ratings)
        return table

    def function_to_play(self, games: Sequence[Game]) -> PlayGames:
        """A function that plays these same games in every run of a batch. What batches share is worked out once."""
        wins, holds = dice.cuts(self.chances_of(games))
        luck = None
        if self._form:
            luck = dice.luck(self._form.curves)
            white, black = by_colour(games)
            lead, margin = self._form.curves.lead_and_margin(self.ratings[white], self.ratings[black])
            to_win = (margin - lead).astype(np.float32)
            to_hold = (-margin - lead).astype(np.float32)

        def play(rng: np.random.Generator, form: Floats | None, runs: int) -> Ints:
            results = np.empty((len(games), runs), np.int8)
            for row, game in enumerate(games):  # A row at a time stays in the cache.
                if luck is None or form is None or game.live:
                    results[row] = dice.halves(dice.roll(rng, runs), wins[row], holds[row])
                else:
                    swing = dice.draw(rng, luck, runs)
                    swing += form[game.white]
                    swing -= form[game.black]
                    _halves(swing, to_win[row], to_hold[row], out=results[row])
            return results

        return play


def in_blocks(players: int) -> list[Ints]:
    """Everyone, a few at a time. A table of all against all is made in such rows, to spare memory in a large field."""
    blocks = min(math.ceil(players**2 / _PAIRS_IN_A_BLOCK), players)
    return np.array_split(np.arange(players), blocks)


def _halves(lead: Floats, to_win: Floats, to_hold: Floats, out: Ints | None = None) -> Ints:
    """A half point for each mark that White's lead passes. Viewing truth values as bytes adds them without a copy."""
    return np.asarray(np.add((lead > to_win).view(np.int8), (lead > to_hold).view(np.int8), out=out))
