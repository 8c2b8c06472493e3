"""What a game is known by while edits and later files move it about in `Tournament.games`."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .game import Game, Kind, Pair
from .legs import paired_afresh
from .model import Format, Tournament
from .seating import Seating

_When = tuple[int, int]  # A stage, and a round within it.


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


class Place(NamedTuple):
    """A place in `Tournament.games` and, for a board of a team match, a place in its `boards`."""

    game: int
    board: int | None = None

    def game_in(self, tournament: Tournament) -> Game:
        game = tournament.games[self.game]
        return game if self.board is None else game.boards[self.board]

    def is_open_in(self, tournament: Tournament) -> bool:
        return tournament.games[self.game].pending and self.game_in(tournament).pending


class Finder:
    """Finds the games of one version of an event in another, whose seats, spellings and places may differ."""

    def __init__(self, old: Tournament, new: Tournament, seats: Seating) -> None:
        self._old = old
        self._new = new
        self._seating = seats
        formats = zip(paired_afresh(old).values(), paired_afresh(new).values(), strict=False)
        by_round = {stage for stage, both in enumerate(formats) if set(both) <= {Format.SWISS, Format.KNOCKOUT}}
        self._meetings = {place: meeting for meeting, place in _places_by_meeting(old, by_round).items()}
        self._places = _places_by_meeting(new, by_round)

    def find(self, place: Place) -> tuple[Place | None, bool]:
        """The game's new place, and whether its colours are the other way round there."""
        seats = self._seating.players
        when, pair, kind, number = self._meetings[place.game]
        if not seats.keys() >= set(pair):
            return None, False
        first, second = sorted(seats[player] for player in pair)
        index = self._places.get((when, (first, second), kind, number))
        if index is None:
            return None, False
        old = place.game_in(self._old)
        if place.board is None:
            return Place(index), self._new.games[index].white != seats[old.white]
        white, black = (self._seating.members.get(member) for member in (old.white, old.black))
        for board, game in enumerate(self._new.games[index].boards):
            if {game.white, game.black} == {white, black}:
                return Place(index, board), game.white != white
        return None, False


def _places_by_meeting(tournament: Tournament, by_round: set[int]) -> dict[tuple[_When, Pair, Kind, int], int]:
    """Each game's place in `games`, by a key that finds it in another version.

    In a round robin or a match, a pair's second meeting stays their second, whatever its round. `by_round` has the
    other stages.
    """
    starts = list(paired_afresh(tournament))
    met: Counter[tuple[_When, Pair, Kind]] = Counter()
    places = {}
    for place, game in sorted(enumerate(tournament.games), key=lambda placed: placed[1].round):
        stage = bisect_right(starts, game.round) - 1
        meeting = ((stage, game.round - starts[stage] if stage in by_round else 0), game.pair, game.kind)
        met[meeting] += 1
        places[*meeting, met[meeting]] = place
    return places
