"""A broadcast's tours as one event."""

from ...errors import InputError
from ...readers import Options, Reading, read_tournament
from ...services.relay import Relay
from ...sources import Source

_MOST_FIDE_IDS = 16  # Each costs a request.


def read_relay(relay: Relay, rounds: int | None = None) -> Reading:
    """`rounds` is the host's word on the length. Raises `InputError`."""
    source = pgn_of(relay)
    if not source.content:
        raise InputError("This broadcast has no pairings yet. Try again nearer its first round.")
    return read_tournament([source], Options(rounds=rounds))


def pgn_of(relay: Relay) -> Source:
    """All the games."""
    texts = [tour.games.get(round.id, "") for tour in relay.tours for round in tour.about.rounds]
    return Source.from_text("\n\n".join(texts).strip(), "The broadcast")


def wants_standings(relay: Relay) -> bool:
    """Whether the players' standings could add to the games."""
    return any(tour.games for tour in relay.tours)


def fide_ids_wanted(reading: Reading) -> tuple[int, ...]:
    """Those whose rapid and blitz ratings could matter for a play-off, the likeliest first."""
    tournament = reading.tournament
    leaders = sorted(tournament.field, key=lambda seat: -tournament.scores[seat])
    ids = [tournament.players[seat].fide_id for seat in leaders]
    return tuple(int(id) for id in ids if id.isdecimal())[:_MOST_FIDE_IDS]
