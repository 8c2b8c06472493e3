"""What a format's simulator hands back, and the steps that all formats share."""

from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Bools, Ints
from ..tournament import Format, Game, Kind, Result, Rules, Tournament
from .playoffs import Playoff
from .ranking import Cards, places_by_lots, tiebreak_key

_TOP_BOARDS, _TOP_KNOCKOUT_GAMES = 12, 32


class Batch(NamedTuple):
    places: Ints  # (players, runs), from 0.
    score: Ints  # (players, runs), in half points.
    tied: Ints  # (runs,): how many are level at the top, before any play-off or lots.
    next_results: Ints  # (next games, runs): White's half points.


class Simulator(Protocol):
    batch_size: int

    def run(self, rng: np.random.Generator, runs: int) -> Batch: ...

    def alive(self, seen_winning: Bools) -> Bools:
        """False only for players proved to be out. A run that a player won is proof that they are in."""

    def notices(self) -> list[str]: ...


def next_games(tournament: Tournament) -> list[int]:
    """The places in `games` of the round under way or the next one, with any postponed game before it.

    In a large field, only its top boards. In a knockout, where points count for nothing, those of the highest rated.
    """
    pending = {
        index: game.round for index, game in enumerate(tournament.games) if game.pending and game.kind is Kind.REGULAR
    }
    current = min((round for round in pending.values() if round >= tournament.current_round), default=tournament.rounds)
    games = [index for index, round in pending.items() if round <= current]

    knockout = tournament.format is Format.KNOCKOUT

    def standing(index: int) -> list[tuple[float, int]]:
        return sorted(
            (
                (0 if knockout else tournament.scores[p], tournament.players[p].rating or 0)
                for p in tournament.games[index].pair
            ),
            reverse=True,
        )

    return sorted(sorted(games, key=standing, reverse=True)[: _TOP_KNOCKOUT_GAMES if knockout else _TOP_BOARDS])


def awaits_armageddon(tournament: Tournament, game: Game) -> bool:
    if not tournament.rules.scoring.armageddon_bonus:
        return False
    return game.pending or (game.result is Result.DRAW and tournament.armageddon_winner(game) is None)


def first_place_key(cards: Cards, rules: Rules) -> Ints:
    """The order that says who is level at the top, and so goes to the play-off or to lots."""
    return cards.score if rules.playoff and not rules.tiebreaks_before_playoff else tiebreak_key(cards, rules.tiebreaks)


def finish(cards: Cards, rules: Rules, playoff: Playoff, results: Ints, rng: np.random.Generator) -> Batch:
    """From the scorecards to the final places."""
    key = tiebreak_key(cards, rules.tiebreaks)
    top = key if rules.tiebreaks_before_playoff else cards.score
    tied = (top == top.max(axis=0)).sum(axis=0, dtype=np.int16)
    places = places_by_lots(key, rng)
    playoff.settle(places, tied, rng)
    return Batch(places, cards.score, tied, results)
