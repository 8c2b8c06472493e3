"""Whether two files that were loaded one after the other are parts of one event."""

import re

from ..tournament import Tournament
from .assembly.names import identify
from .draft import Draft

_SHARED_PLAYERS = 2 / 3  # Of the smaller field. Two events may have a few players in common, and a few are misspelt.
_UNNAMED = re.compile(r"Player (?P<number>\d+)")  # As `roster` names one whom the games only number.


def completes(one: Tournament, other: Tournament) -> bool:
    """Whether either is a bare list of players, and the other those players' games without ratings."""
    if one.squads or other.squads or _is_bare_list(one) == _is_bare_list(other):
        return False
    entry_list, event = (one, other) if _is_bare_list(one) else (other, one)
    if any(player.rating for player in event.players):
        return False
    shared = max(_shared_names(entry_list, event), _shared_numbers(entry_list, event))
    smaller_field = min(len(entry_list.players), len(event.players))
    return shared >= _SHARED_PLAYERS * smaller_field


def _is_bare_list(tournament: Tournament) -> bool:
    return all(game.inferred for game in tournament.games)


def _shared_names(entry_list: Tournament, event: Tournament) -> int:
    """How many people are in both, by the rules that merge spellings."""
    drafts = [_draft_of(entry_list), _draft_of(event)]
    return sum(1 for person in identify(drafts) if len(person.numbers) == len(drafts))


def _draft_of(tournament: Tournament) -> Draft:
    """Seats serve as numbers, which keep namesakes in one field apart."""
    draft = Draft(tournament.name)
    for seat, player in enumerate(tournament.players):
        draft.entrant(player, str(seat))
    return draft


def _shared_numbers(entry_list: Tournament, event: Tournament) -> int:
    """A tournament keeps no start numbers, so a list's are taken to run from 1, or to be the ids of an equal field."""
    matches = (_UNNAMED.fullmatch(player.name) for player in event.players)
    numbers = [int(match["number"]) for match in matches if match]
    if len(numbers) < len(event.players) or len(numbers) > len(entry_list.players):
        return 0
    if len(numbers) == len(entry_list.players):
        return len(numbers)
    return sum(1 for number in numbers if number <= len(entry_list.players))
