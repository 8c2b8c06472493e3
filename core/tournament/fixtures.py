"""What a game is known by while edits move it about in `Tournament.games`."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .game import Game, Kind, Pair
from .model import Tournament


class Fixture(NamedTuple):
    round: int
    pair: Pair
    kind: Kind
    number: int  # From 1, among the pair's games of this kind in this round.


def fixtures(games: Iterable[Game]) -> list[Fixture]:
    """One for each game, in their order."""
    met: Counter[tuple[int, Pair, Kind]] = Counter()
    found = []
    for game in games:
        meeting = (game.round, game.pair, game.kind)
        met[meeting] += 1
        found.append(Fixture(*meeting, met[meeting]))
    return found


def new_places(before: Tournament, after: Tournament) -> dict[int, int]:
    """Where each game is after an edit. A pair's second meeting stays their second, whatever its round."""
    places = _places_by_meeting(after)
    return {place: places[meeting] for meeting, place in _places_by_meeting(before).items() if meeting in places}


def _places_by_meeting(tournament: Tournament) -> dict[tuple[Pair, Kind, int], int]:
    met: Counter[tuple[Pair, Kind]] = Counter()
    places = {}
    for place, game in sorted(enumerate(tournament.games), key=lambda placed: placed[1].round):
        met[game.pair, game.kind] += 1
        places[game.pair, game.kind, met[game.pair, game.kind]] = place
    return places
