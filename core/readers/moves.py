"""Finds the moves of a tournament's regular games in the files that it was read from."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ..errors import InputError
from ..pgn import Game
from ..pgn.dialects import Interpreter
from ..pgn.reader import game_of
from ..pgn.records import Record, has_tags, split_records
from ..players.names import nearest
from ..sources import Source
from ..tournament import Kind, Player, Tournament, teams
from .draft import Pairing
from .pgn import read_records

_SAME_SPEED = 0.5  # A game with less than this share of another's time was a decider.


class _Listed(NamedTuple):
    event: str
    pairing: Pairing
    record: Record


def read_moves(
    tournament: Tournament, sources: Sequence[Source], only: Container[int] | None = None
) -> Iterator[tuple[int, Game]]:
    """Each game's place in `games`, with its moves. One that is not surely there, or cannot be read, is left out.

    A team event's games are those of `teams.individuals`. With `only`, the games at other places are left out too.
    """
    if tournament.squads and not tournament.squads.members:
        return
    tournament = teams.individuals(tournament)

    @cache
    def seat_of(name: str, fide_id: str) -> int | None:
        return _seat(tournament.players, name, fide_id)

    listed: dict[tuple[int | None, ...], list[_Listed]] = defaultdict(list)
    for entry in _listed_games(sources):
        sides = (entry.pairing.white, entry.pairing.black)
        listed[tuple(seat_of(side.player.name, side.player.fide_id) for side in sides if side)].append(entry)

    meetings: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, game in sorted(enumerate(tournament.games), key=lambda placed: placed[1].round):
        if game.kind is Kind.REGULAR and (game.in_progress or not game.pending):
            meetings[game.white, game.black].append(index)

    interpreter = Interpreter()
    for colours, indexes in meetings.items():
        for index, record in _matched(tournament, indexes, listed[colours]):
            if only is not None and index not in only:
                continue
            with suppress(InputError):
                (moves,) = interpreter.interpret([game_of(record)])
                if moves.moves:
                    yield index, moves


def _listed_games(sources: Sequence[Source]) -> Iterator[_Listed]:
    for source in sources:
        with suppress(InputError):  # A workbook, say, beside the games.
            for name, chunks in source.texts([]):
                with suppress(InputError):
                    yield from _games_in(name, list(chunks))


def _games_in(name: str, chunks: list[str]) -> Iterator[_Listed]:
    if not any(map(has_tags, chunks)):
        return
    records = {record.label: record for record in split_records(chunks)}
    for draft in read_records(records.values(), name):
        for pairing in draft.pairings:
            if pairing.kind is Kind.REGULAR:
                yield _Listed(draft.name, pairing, records[pairing.place])


def _seat(players: Sequence[Player], name: str, fide_id: str) -> int | None:
    """A player's seat, by the surest sign that fits exactly one."""
    by_name = [seat for seat, player in enumerate(players) if player.name == name]
    by_id = [seat for seat, player in enumerate(players) if fide_id and player.fide_id == fide_id]
    for seats in (by_name, by_id):
        if len(seats) == 1:
            return seats[0]
    return nearest(name, [player.name for player in players])


def _matched(tournament: Tournament, indexes: list[int], listed: list[_Listed]) -> Iterator[tuple[int, Record]]:
    """Match two players' games in the same colours with their records.

    Armageddons and play-offs come later, on a shorter clock.
    """
    listed = [entry for entry in listed if entry.event == tournament.name] or listed
    rounds = {tournament.games[index].round for index in indexes}
    numbered_alike = any(entry.pairing.round in rounds for entry in listed)
    left = sorted(listed, key=lambda entry: (entry.pairing.round or 0, entry.pairing.part or 0))
    for index in indexes:
        game = tournament.games[index]
        in_round = [entry for entry in left if entry.pairing.round == game.round or not numbered_alike]
        fitting = [entry for entry in in_round if entry.pairing.result is game.result]
        if fitting:
            chosen = _first_at_full_length(fitting)
            left = [entry for entry in left if entry is not chosen]
            yield index, chosen.record


def _first_at_full_length(listed: list[_Listed]) -> _Listed:
    longest = max(entry.pairing.minutes or 0 for entry in listed)
    return next(entry for entry in listed if (entry.pairing.minutes or longest) >= _SAME_SPEED * longest)
