"""A broadcast's tours as one event."""

from dataclasses import replace

from ...errors import InputError
from ...notices import Weight, routine, weight_of
from ...readers import Reading
from ...readers.assembly.checks import summary
from ...services.relay import Relay
from ...tournament import Format, Guess, Speed, Tournament
from .description import Description, describe
from .fide import with_fide_ratings
from .length import assembled
from .scoring import with_scoring
from .sessions import sessions_of
from .stages import Stages
from .standings import with_missing_boards
from .tiebreaks import with_tiebreaks

_SPEEDS = {"standard": Speed.CLASSICAL, "rapid": Speed.RAPID, "blitz": Speed.BLITZ}
_PROPOSAL = "Proposed rules:"


def read_relay(relay: Relay, rounds: int | None = None) -> Reading:
    """`rounds` is the host's word on the length. Raises `InputError`."""
    notices: list[str] = []
    stages = Stages(relay)
    relay = stages.in_order(relay, notices)
    description = describe(tour.about.tour for tour in relay.tours)
    if stages.show_a_knockout and not description.has_one_table:
        description = description._replace(format=Format.KNOCKOUT)
    sessions = sessions_of(relay, stages.numbers, description.rounds)
    if not any(session.listings for session in sessions):
        raise InputError("This broadcast has no pairings yet. Come back nearer its first round.")

    reading = assembled(sessions, description, rounds)
    event = stages.applied(reading.tournament, sessions, notices)
    event = _with_doubts_on_format(event, description, notices)
    event = with_scoring(event, sessions, notices)
    event = with_tiebreaks(event, relay, notices)
    event = with_missing_boards(event, relay, sessions, notices)
    event = with_fide_ratings(event, relay.fide)
    event = replace(event, speed=_SPEEDS.get(relay.tours[0].about.tour.info.fide_tc, event.speed))
    return Reading(event, (*_brought_up_to_date(reading, event), *notices), reading.merged_names)


def _with_doubts_on_format(event: Tournament, description: Description, notices: list[str]) -> Tournament:
    if description.for_teams and event.squads is None:
        notices.append(
            "The broadcast describes a team event, but Kibitz could not make a table of teams from its games. "
            "These are the players' own points, and they may not decide who wins."
        )
        return event.with_guesses(Guess.FORMAT)
    if description.unknown_system:
        notices.append(
            "The broadcast describes groups or several formats, which Kibitz does not score. "
            "This is one table of all its games, and it may not decide who wins."
        )
        return event.with_guesses(Guess.FORMAT)
    # The first board to be paired looks like a match, and a match's organiser may relay other games with it.
    is_another_format = description.format not in (None, event.format)
    is_a_final = description.format is Format.KNOCKOUT and event.format is Format.MATCH
    return event.with_guesses(Guess.FORMAT) if is_another_format and not is_a_final else event


def _brought_up_to_date(reading: Reading, event: Tournament) -> list[str]:
    """The reader's notices, of which two tell of what has changed since."""
    notices: list[str] = [summary(event)]
    for notice in reading.notices:
        if notice.startswith(_PROPOSAL):
            notices.append(routine(f"{_PROPOSAL} {event.rules.name} ({event.rules.summary})."))
        elif weight_of(notice) is not Weight.SUMMARY:
            notices.append(notice)
    return notices
