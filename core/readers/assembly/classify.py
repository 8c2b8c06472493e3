"""Settles each game's kind and round, and the event's format where that takes knowing it."""

from ...tournament import Format, Kind
from ..draft import Pairing
from . import deciders, rounds
from .knockouts import is_knockout
from .seats import Seats, field_size

_ROUNDS_TO_BE_SURE_OF_KNOCKOUT = 3  # Over fewer, the top boards of a Swiss can look the same.


def classify(
    pairings: list[Pairing], seats: Seats, name: str, length: int | None, format: Format | None, notices: list[str]
) -> Format | None:
    """Changes the pairings in place. `length` and `format` are the stated ones, and None is a format still open."""
    if all(pairing.kind is not Kind.REGULAR for pairing in pairings):
        _score_as_regular(pairings, notices)

    if field_size(seats) == 2:
        _count_armageddons_as_playoff(pairings)
        rounds.number_match_games(pairings)
        deciders.mark_match_playoff(pairings, seats, length)
        return Format.MATCH

    rounds_are_given = all(pairing.round for pairing in pairings if pairing.kind is Kind.REGULAR)
    rounds.fill_rounds(pairings, seats, notices)

    if format is None and is_knockout(pairings, seats, name):
        format = Format.KNOCKOUT
        if len({pairing.round for pairing in pairings}) < _ROUNDS_TO_BE_SURE_OF_KNOCKOUT:
            notices.append(
                "The file does not state the event's format, taken to be a knockout. Change that if it is wrong."
            )
    if format is Format.KNOCKOUT:
        _count_armageddons_as_playoff(pairings)
        deciders.mark_knockout_playoffs(pairings, seats)
        return format

    if rounds_are_given or deciders.has_armageddons(pairings):
        deciders.mark_armageddons(pairings, seats)
    if rounds_are_given:
        deciders.mark_playoff(pairings, seats)
    return format


def _score_as_regular(pairings: list[Pairing], notices: list[str]) -> None:
    """Deciders without the games that they decide are an event of their own."""
    if deciders.has_armageddons(pairings):
        notices.append(
            "These are armageddon games alone, scored as ordinary ones. "
            "Load the classical games with them for the event's standings."
        )
    for pairing in pairings:
        pairing.kind = Kind.REGULAR


def _count_armageddons_as_playoff(pairings: list[Pairing]) -> None:
    """In a match an armageddon earns no bonus: it is the play-off's last game."""
    for pairing in pairings:
        if pairing.kind is Kind.ARMAGEDDON:
            pairing.kind = Kind.PLAYOFF
