"""An event in stages as the plain tournaments that the sentences know, and the words on how its stages count."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..odds import Odds
from ..odds.stage_in_play import knockout_in_play, stage_in_play
from ..tournament import Format, Leg, Tournament, legs
from ..tournament.leg_names import goes_by_speed, leg_names, round_name
from ..words import listed, points
from .stakes import GoingThrough, asks_going_through

_MULTIPLES = {2: "double", 3: "triple"}
_NUMBERS = {2: "two", 3: "three", 4: "four", 6: "six", 8: "eight"}


class PresentStage(NamedTuple):
    """A part of an event as a tournament of its own, with the event's odds in its seats."""

    tournament: Tournament
    odds: Odds
    seats: Sequence[int]  # Each of its players' seat in the event.


def ends_in_knockout(tournament: Tournament) -> bool:
    """Whether matches decide the event, and not points."""
    return tournament.legs[-1].format is Format.KNOCKOUT


def is_in_knockout(tournament: Tournament) -> bool:
    """Whether the event is a knockout, or has reached its closing one."""
    return legs.knockout_is_listed(tournament) or knockout_alone(tournament) is not None


def knockout_alone(tournament: Tournament) -> tuple[Tournament, Sequence[int]] | None:
    """The knockout that the event is, or whose players it has found, with each one's seat in the event."""
    if tournament.format is Format.KNOCKOUT:
        return tournament, tournament.field
    part = knockout_in_play(tournament) if tournament.closing_knockout else None
    return (part.tournament, part.seats) if part else None


def groups(tournament: Tournament) -> dict[str, tuple[int, ...]]:
    """Each group's seats by its name in a sentence, as in `group A`. An event without groups has one, unnamed."""
    return {name and f"group {name}": seats for name, seats in tournament.groups.items()}


def present(tournament: Tournament, odds: Odds) -> PresentStage:
    """What is being played for now: a place in a closing knockout, that knockout, or else the whole event."""
    stage = stage_in_play(tournament, odds)
    if stage is None:
        return PresentStage(tournament, odds, tournament.field)
    own = stage.tournament
    if tournament.closing_knockout and own.format is not Format.KNOCKOUT:
        own = replace(own, stake=GoingThrough(own.stake.places, qualifying=True))
    return PresentStage(own, stage.odds, stage.seats)


def league(tournament: Tournament, odds: Odds) -> PresentStage | None:
    """The stages before a closing knockout, while the places in it are at stake."""
    found = present(tournament, odds)
    return found if asks_going_through(found.tournament) else None


def knockout(tournament: Tournament, odds: Odds) -> PresentStage | None:
    """The knockout that the event is, or whose players it has found."""
    found = present(tournament, odds)
    return found if found.tournament.format is Format.KNOCKOUT else None


def how_they_count(tournament: Tournament) -> str:
    """`Rapid games count double.` `The top four go through to the semi-finals.` Nothing for an event of one stage."""
    return " ".join([*_points_in_the_table(tournament), *_who_goes_through(tournament)])


def _points_in_the_table(tournament: Tournament) -> Iterator[str]:
    table = legs.table_legs(tournament)
    if len(table) == 1:
        return
    named = list(zip(leg_names(tournament), table, strict=False))
    by_speed = goes_by_speed(tournament)
    usual = min(table, key=lambda leg: leg.scoring.win)
    unusual = [(name, leg) for name, leg in named if leg.scoring != usual.scoring]
    if not unusual:
        yield f"The {listed(name.lower() for name, _ in named)} points add up." if by_speed else "The points carry on."
    for name, leg in unusual:
        games = f"{name} games" if by_speed else f"Games in {name.lower()}"
        yield f"{games} {_worth(leg, usual)}."


def _worth(leg: Leg, usual: Leg) -> str:
    own, other = ((each.scoring.win, each.scoring.draw, each.scoring.loss) for each in (leg, usual))
    for times, word in _MULTIPLES.items():
        if own == tuple(times * each for each in other):
            return f"count {word}"
    return f"score {points(leg.scoring.win)} for a win and {points(leg.scoring.draw)} for a draw"


def _who_goes_through(tournament: Tournament) -> Iterator[str]:
    if not tournament.closing_knockout:
        return
    places = tournament.closing_knockout.players
    where = round_name(tournament, tournament.table_rounds + 1)
    if places & (places - 1):  # Some have a bye in that round.
        where = "a knockout"
    each = places // len(tournament.groups)
    if not tournament.has_groups:
        who = "Everyone goes" if places == len(tournament.players) else f"The top {_NUMBERS.get(each, each)} go"
    else:
        who = "The group winners go" if each == 1 else f"The top {_NUMBERS.get(each, each)} of each group go"
    yield f"{who} through to {where}."
