"""Gives every game a round, where the file does not."""

import datetime
from collections import Counter

from ... import limits
from ...tournament import Kind
from ...tournament.schedule import berger, rounds_per_cycle
from ...words import counted
from ..draft import Pairing
from .duplicates import Seats, pair_of


def number_match_games(games: list[Pairing]) -> None:
    """A match's rounds are its games."""
    if all(game.round for game in games):
        games.sort(key=lambda game: (game.kind is not Kind.REGULAR, game.round, game.part or 0))
        if len({game.round for game in games if game.kind is Kind.REGULAR}) == sum(
            game.kind is Kind.REGULAR for game in games
        ):
            return
    elif all(game.date for game in games):
        games.sort(key=lambda game: game.date or datetime.date.min)
    for number, game in enumerate(games):
        game.round = number * min(len(games), limits.ROUNDS) // len(games) + 1


def fill_rounds(pairings: list[Pairing], seats: Seats, players: int, notices: list[str]) -> None:
    """Each game without a round goes in the first one after both players' previous games."""
    games = [pairing for pairing in pairings if pairing.kind is not Kind.PLAYOFF]
    missing = [game for game in games if game.round is None]
    if not missing:
        return
    dated = all(game.date for game in games)
    if dated and len(missing) == len(games):
        games.sort(key=lambda game: game.date or datetime.date.min)
    latest: Counter[int] = Counter()
    for game in games:
        pair = [player for player in pair_of(game, seats) if player >= 0]
        game.round = game.round or max(latest[player] for player in pair) + (game.kind is Kind.REGULAR) or 1
        for player in pair:
            latest[player] = max(latest[player], game.round)
    how = "follow the order of the games" + (" and their dates" if dated else "")
    most = max(latest.values())
    if len(missing) == len(games) and _fit_round_robin(games, seats, players, most):
        how = "are made up from the Berger tables: totals are right, but round-by-round figures are not the event's own"
    elif most > limits.ROUNDS and len(missing) == len(games):
        for game in games:
            game.round = -(-(game.round or 1) * limits.ROUNDS // most)
        how += f", packed into {limits.ROUNDS}"
    notices.append(f"The file gives no round for {counted(len(missing), 'game')}. Rounds {how}.")


def _fit_round_robin(games: list[Pairing], seats: Seats, players: int, rounds: int) -> bool:
    """Schedules games that come in no order of play, such as a grid's."""
    meetings = Counter(pair_of(game, seats) for game in games)
    cycles, length = max(meetings.values()), rounds_per_cycle(players)
    dense = len(games) >= 0.75 * cycles * players * (players - 1) / 2
    from_grid = all(game.card and not game.date for game in games) and players <= 30
    if any(game.black is None for game in games) or not (from_grid or (dense and rounds > cycles * length)):
        return False
    table = {(min(pair), max(pair)): round for round, boards in enumerate(berger(players), 1) for pair in boards}
    for game in reversed(games):
        pair = pair_of(game, seats)
        meetings[pair] -= 1
        game.round = table[pair] + length * meetings[pair]
    return True
