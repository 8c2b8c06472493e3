"""How strong the players are at this event: their ratings, and what the results so far say of their form."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...errors import RatingsNeeded
from ...tournament import OVER_THE_BOARD, Game, Speed, Tournament
from ...words import listed
from .. import dice
from ..settings import Model
from . import live
from .fitted import Curves, Fitted

UNRATED_DEVIATION = 200
_ENOUGH_GAPS = 4  # Fewer say more about those players than about the list.
_FORMS = 15  # Gauss-Hermite points, for a match.
_JOINT_FIELD = 40  # In a larger field two players' forms are nearly independent, and drawing them so is linear.


def estimated_rating(tournament: Tournament) -> int:
    """What an unrated player is taken to be rated: the lower quartile of the field."""
    rated = [player.rating for player in tournament.players if player.rating]
    if not rated:
        raise RatingsNeeded(
            "No player has a rating, and odds need ratings. "
            "Add a list of names and ratings, pasted or as a second file, or use a PGN with WhiteElo and BlackElo tags."
        )
    return round(float(np.percentile(rated, 25)))


def unrated_notices(tournament: Tournament, model: Model) -> list[str]:
    unrated = [player.name for player in tournament.players if not player.rating]
    if not unrated:
        return []
    doubt = f", give or take {UNRATED_DEVIATION}" if isinstance(model, Fitted) else ""
    return [
        f"Without a rating: {listed(unrated)}. Taken as {estimated_rating(tournament)}{doubt}, the field's lower "
        "quartile."
    ]


def _filled_in(faster: list[int | None], classical: Floats) -> Floats:
    """Faster lists run lower, so a player who is not on one would gain by keeping a classical rating whole."""
    known = np.array([rating or np.nan for rating in faster])
    gaps = (known - classical)[~np.isnan(known)]
    return np.where(np.isnan(known), classical + (np.median(gaps) if len(gaps) >= _ENOUGH_GAPS else 0), known)


class Strengths:
    """Gives the chances of any game at the event, and plays games many times over."""

    def __init__(self, tournament: Tournament, model: Model) -> None:
        self._model, self._speed = model, tournament.speed
        estimate, players = estimated_rating(tournament), tournament.players
        self.ratings = np.array([player.rating or estimate for player in players], float)
        rapid = _filled_in([player.rapid for player in players], self.ratings)
        blitz = _filled_in([player.blitz for player in players], self.ratings)
        self._ratings_at = {
            Speed.CLASSICAL: self.ratings,
            Speed.RAPID: rapid,
            Speed.BLITZ: blitz,
            Speed.ARMAGEDDON: blitz,
        }
        self._curves = model.curves(self._speed) if isinstance(model, Fitted) else None
        if self._curves:
            unrated = np.array([not player.rating for player in players])
            doubt = (UNRATED_DEVIATION * self._curves.levels_per_point(self.ratings)) ** 2
            prior = np.where(unrated, doubt, self._curves.form_variance(self.ratings))
            played = [game for game in tournament.regular_games if game.played]
            self._form, self._covariance = _update_form(self._curves, self.ratings, np.maximum(prior, 1e-9), played)
            joint = self._covariance.ndim == 2
            self._root = (np.linalg.cholesky(self._covariance) if joint else np.sqrt(self._covariance)).astype(
                np.float32
            )

    def chances(self, white: Ints, black: Ints) -> Floats:
        """Regular games' chances, shape (..., 3), given the results so far."""
        if not self._curves:
            return self._model.chances(self.ratings[white], self.ratings[black])
        lead, margin = self._curves.lead_and_margin(self.ratings[white], self.ratings[black])
        spread = self._covariance
        if spread.ndim == 2:
            variance = spread[white, white] + spread[black, black] - 2 * spread[white, black]
        else:
            variance = spread[white] + spread[black]
        return self._curves.outcomes(lead + self._form[white] - self._form[black], margin, variance)

    def chances_of(self, games: Sequence[Game]) -> Floats:
        """Shape (games, 3), with the position weighed in for a game in progress."""
        white, black = np.array([[game.white, game.black] for game in games], int).reshape(-1, 2).T
        chances = self.chances(white, black)
        if playing := [index for index, game in enumerate(games) if game.live]:
            evaluation, ply = np.array([[games[index].evaluation, games[index].ply] for index in playing]).T
            chances[playing] = live.chances(chances[playing], evaluation, ply)
        return chances

    def chances_at(self, speed: Speed, white: Ints, black: Ints) -> Floats:
        """The chances of play-off and armageddon games, from the ratings at that speed where there are any."""
        ratings = self._ratings_at[speed]
        return self._model.chances(ratings[white], ratings[black], speed)

    def draw_form(self, rng: np.random.Generator, runs: int) -> Floats | None:
        """Shape (players, runs), or None under a model that takes ratings for exact."""
        if not self._curves:
            return None
        bell = dice.draw(rng, dice.BELL, len(self.ratings), runs)
        form = self._root @ bell if self._root.ndim == 2 else self._root[:, None] * bell
        form += self._form.astype(np.float32)[:, None]
        return form

    def match_chances(self, games: Sequence[Game]) -> tuple[Floats, Floats]:
        """For two players: the weight of each difference in their form, and the chances (games, forms, 3) at each."""
        usual = self.chances_of(games)[:, None]
        if not self._curves or not games:
            return np.ones(1), usual
        forms, weights = np.polynomial.hermite_e.hermegauss(_FORMS)
        gaps = self._form[0] - self._form[1] + forms * np.sqrt([1, -1] @ self._covariance @ [1, -1])
        white = np.array([[game.white] for game in games])
        lead, margin = self._curves.lead_and_margin(self.ratings[white], self.ratings[1 - white])
        playing = np.array([game.live for game in games])[:, None, None]
        return weights / weights.sum(), np.where(
            playing, usual, self._curves.outcomes(lead + (1 - 2 * white) * gaps, margin)
        )

    def play(self, rng: np.random.Generator, form: Floats | None, white: Ints, black: Ints) -> Ints:
        """White's half points in games whose players differ from run to run. All are (boards, runs)."""
        if self._curves is None or form is None:
            wins, holds = (cut.take(white * len(self.ratings) + black) for cut in self._all_cuts)
            return dice.halves(dice.roll(rng, *white.shape), wins, holds)
        lead, margin = (table.take(white * len(self.ratings) + black) for table in self._all_leads)
        runs = np.arange(form.shape[1])
        lead += (
            dice.draw(rng, dice.luck(self._curves), *white.shape)
            + form.take(white * len(runs) + runs)
            - form.take(black * len(runs) + runs)
        )
        return np.asarray((lead > margin).view(np.int8) + (lead > -margin).view(np.int8))

    @cached_property
    def _all_cuts(self) -> Ints:
        everyone = np.arange(len(self.ratings))
        return np.stack([dice.cuts(self.chances(np.array(player), everyone)) for player in everyone], axis=1)

    @cached_property
    def _all_leads(self) -> Floats:
        assert self._curves
        return np.array(self._curves.lead_and_margin(self.ratings[:, None], self.ratings), np.float32)

    def player_of(self, games: Sequence[Game]) -> Callable[[np.random.Generator, Floats | None, int], Ints]:
        """A function from the runs' form to White's half points in each of these games, shape (games, runs)."""
        white, black = np.array([[game.white, game.black] for game in games], int).reshape(-1, 2).T
        wins, holds = dice.cuts(self.chances_of(games))
        if curves := self._curves:
            lead, margin = curves.lead_and_margin(self.ratings[white], self.ratings[black])
            to_win, to_hold = (margin - lead).astype(np.float32), (-margin - lead).astype(np.float32)

        def play(rng: np.random.Generator, form: Floats | None, runs: int) -> Ints:
            halves = np.empty((len(games), runs), np.int8)
            for index, game in enumerate(games):  # A row at a time stays in the cache.
                if curves is None or form is None or game.live:
                    halves[index] = dice.halves(dice.roll(rng, runs), wins[index], holds[index])
                else:
                    pull = dice.draw(rng, dice.luck(curves), runs)
                    pull += form[game.white]
                    pull -= form[game.black]
                    np.add(
                        (pull > to_win[index]).view(np.int8), (pull > to_hold[index]).view(np.int8), out=halves[index]
                    )
            return halves

        return play


def _update_form(curves: Curves, ratings: Floats, prior: Floats, games: list[Game]) -> tuple[Floats, Floats]:
    """The most likely form given these results, and its covariance (Laplace's approximation, by Fisher scoring).

    The covariance of a large field is its diagonal alone.
    """
    size = len(ratings)
    white, black = np.array([[game.white, game.black] for game in games], int).reshape(-1, 2).T
    outcomes = np.array([OVER_THE_BOARD.index(game.result) for game in games], int)
    coloured = np.array([game.colours_known for game in games], float)
    lead, margin = curves.lead_and_margin(ratings[white], ratings[black], coloured)
    form = np.zeros(size)
    for _ in range(200):
        slopes, information = curves.evidence(lead + form[white] - form[black], margin)
        surprise = slopes[np.arange(len(games)), outcomes]
        pull = np.bincount(white, surprise, size) - np.bincount(black, surprise, size) - form / prior
        precision = np.bincount(white, information, size) + np.bincount(black, information, size) + 1 / prior
        # Half steps, since both players of a game move at once.
        form += pull / precision / 2
        if np.abs(pull / precision).max() < 1e-6:
            break
    if size > _JOINT_FIELD:
        return form, 1 / precision
    matrix = np.diag(precision)
    np.subtract.at(matrix, (np.r_[white, black], np.r_[black, white]), np.r_[information, information])
    return form, np.linalg.inv(matrix)
