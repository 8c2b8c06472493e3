"""A seat is a player's index in the tournament. Every mention of one player has the same seat."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ..draft import Entrant, Pairing

Seats = Mapping[Entrant, int]
Pair = tuple[int, int]  # Two seats, the lower first.

NOBODY = -1  # The opponent in a bye.


def pair_of(pairing: Pairing, seats: Seats) -> Pair:
    white = seats[pairing.white]
    black = seats[pairing.black] if pairing.black else NOBODY
    return (white, black) if white < black else (black, white)


def field_size(seats: Seats) -> int:
    return len(set(seats.values()))


def by_round(pairings: Iterable[Pairing]) -> dict[int, list[Pairing]]:
    """Each round's games, in order of round. Byes and games without a round are left out."""
    rounds = defaultdict(list)
    for pairing in pairings:
        if pairing.round and pairing.black:
            rounds[pairing.round].append(pairing)
    return dict(sorted(rounds.items()))
