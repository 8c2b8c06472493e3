"""A Swiss of double rounds whose file numbers each game as a round, so that every even round repeats the one before."""

import numpy as np

from ...arrays import Ints
from ...tournament import Game, Tournament
from .swiss_history import RoundPairings

_REPEATED = 0.8  # Of an even round's pairings. A few differ after a forfeit or a withdrawal.
_FEWEST_BOARDS = 2


def _boards(tournament: Tournament, round: int) -> list[Game]:
    return tournament.games_by_round.get(round, [])


def has_return_rounds(tournament: Tournament) -> bool:
    """Whether each listed even round has the pairings of the round before it. At least one must show that."""
    if tournament.has_mini_matches or tournament.squads:
        return False
    even_rounds = sorted({game.round for game in tournament.regular_games if game.round % 2 == 0})
    for round in even_rounds:
        pairs = [game.pair for game in _boards(tournament, round)]
        earlier = {game.pair for game in _boards(tournament, round - 1)}
        if len(earlier) < _FEWEST_BOARDS or sum(pair in earlier for pair in pairs) < _REPEATED * len(pairs):
            return False
    return bool(even_rounds)


def listed_pairing(tournament: Tournament, round: int, seeds: Ints, runs: int) -> RoundPairings | None:
    """A listed round's pairings among these players, in every run. None if they leave more than one without a game."""
    playing = set(seeds.tolist())
    boards = [(game.white, game.black) for game in _boards(tournament, round) if playing.issuperset(game.pair)]
    resting = sorted(playing.difference(*boards))
    if not boards or 2 * len(boards) + len(resting) != len(playing) or len(resting) > 1:
        return None
    white, black = np.array(boards).T[..., None].repeat(runs, axis=-1)
    return RoundPairings(white, black, np.ones(white.shape, bool), np.array(resting, int)[:, None].repeat(runs, axis=1))
