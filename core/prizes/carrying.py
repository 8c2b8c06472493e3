"""Takes a prize list along to a later file of its event, where the earlier file is no longer at hand."""

from collections.abc import Set
from dataclasses import replace

from ..tournament import Tournament
from ..tournament.prize_list import NO_PRIZES


def with_prizes_of(earlier: Tournament, later: Tournament) -> Tournament:
    """With the birth years and sexes that `later` lacks. Another event, or one with its own prizes, stays as it is."""
    if not earlier.prizes.categories or later.prizes != NO_PRIZES or not _continues(earlier, later):
        return later
    known = dict(zip(earlier.unique_names, earlier.players, strict=True))
    players = []
    for name, player in zip(later.unique_names, later.players, strict=True):
        before = known.get(name, player)
        players.append(replace(player, born=player.born or before.born, sex=player.sex or before.sex))
    return replace(later, players=tuple(players), prizes=earlier.prizes)


def _continues(earlier: Tournament, later: Tournament) -> bool:
    """Players may have joined, and a file may have been renamed."""
    if earlier.date and later.date and earlier.date != later.date:
        return False
    if earlier.last_round == 0:
        return _mostly_in(set(earlier.unique_names), set(later.unique_names))
    return _mostly_in(_results(earlier), _results(later))


def _results(tournament: Tournament) -> set[object]:
    names = tournament.unique_names
    return {
        (game.round, names[player], names[game.opponent_of(player)], game.share_of(player))
        for game in tournament.regular_games
        if not game.pending
        for player in game.pair
    }


def _mostly_in(some: Set[object], others: Set[object]) -> bool:
    return len(some & others) > len(some - others)
