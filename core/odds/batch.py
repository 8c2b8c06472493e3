"""What a format's simulator hands back, and the steps that all formats share."""

from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Ints
from ..tournament import Game, Kind, Rules, Tournament
from .cards import Cards
from .keys import how_many, places_by_lots
from .playoffs import Playoffs
from .ranking import OfTeams, tiebreak_key

# Following a game costs a count in every batch, and the lower boards of a large field hardly bear on the title.
_TOP_BOARDS = 12
_TOP_KNOCKOUT_GAMES = 32  # Sixteen matches of two games.


class Batch(NamedTuple):
    places: Ints  # (players, runs), from 0.
    score: Ints  # (players, runs), in half points.
    tied: Ints  # (runs,): how many are level at the top, before any play-off or lots.
    results: Ints  # (open games, runs): White's half points.
    table: "Batch | None" = None  # The same runs up to a closing knockout, until that has a game.


class Simulator(Protocol):
    batch_size: int

    def run(self, rng: np.random.Generator, runs: int) -> Batch: ...

    def notices(self) -> list[str]: ...


def open_games(tournament: Tournament) -> dict[int, Game]:
    """The regular games still to be played, by their place in `games`."""
    return {index: game for index, game in enumerate(tournament.games) if game.pending and game.kind is Kind.REGULAR}


def next_games(tournament: Tournament) -> list[int]:
    """The places in `games` of the round under way or the next one, with any postponed game before it. None that is
    not yet scheduled.

    In a large field, only its top boards. In a knockout, where points count for nothing, those of the highest rated.
    """
    games = {index: game for index, game in open_games(tournament).items() if game.round_known}
    rounds_to_come = [game.round for game in games.values() if game.round >= tournament.current_round]
    next_round = min(rounds_to_come, default=tournament.rounds)
    due = [index for index, game in games.items() if game.round <= next_round]
    knockout = tournament.is_knockout_round(next_round)

    def standing(player: int) -> tuple[float, int]:
        score = 0 if knockout else tournament.scores[player]
        return score, tournament.players[player].rating or 0

    def board_order(index: int) -> list[tuple[float, int]]:
        return sorted(map(standing, games[index].pair), reverse=True)

    top_board_first = sorted(due, key=board_order, reverse=True)
    followed = _TOP_KNOCKOUT_GAMES if knockout else _TOP_BOARDS
    return sorted(top_board_first[:followed])


def next_rows(tournament: Tournament) -> list[int]:
    """The rows of `next_games` in a simulator's results, which follow `open_games`."""
    rows = list(open_games(tournament))
    return [rows.index(index) for index in next_games(tournament)]


def first_place_key(cards: Cards, rules: Rules) -> Ints:
    """The order that says who is level at the top, and so goes to the play-off or to lots."""
    if rules.tiebreaks_decide_first_place:
        return tiebreak_key(cards, rules.tiebreaks)
    return cards.score


def finish(
    cards: Cards,
    rules: Rules,
    playoff: Playoffs,
    results: Ints,
    rng: np.random.Generator,
    of_teams: OfTeams | None = None,
) -> Batch:
    """Turn the scorecards into final places, by the tie-breaks, the play-off and lots."""
    key = tiebreak_key(cards, rules.tiebreaks, of_teams)
    before_playoff = key if rules.tiebreaks_before_playoff else cards.score
    at_the_top = before_playoff == before_playoff.max(axis=0)
    tied = how_many(at_the_top).astype(np.int16)
    places = places_by_lots(key, rng)
    playoff.settle(places, tied, rng)
    return Batch(places, cards.score, tied, results)
