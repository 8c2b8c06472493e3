"""Reads a broadcast's parts one by one, and joins them as the stages of one event."""

from dataclasses import replace
from enum import Enum, auto

from ...errors import InputError
from ...readers.asking import Notes, with_doubts
from ...readers.draft import Assembled, Options
from ...readers.stages.assemble import under_the_tours_rules
from ...readers.stages.placing import fitted
from ...tournament import Format, Guess, Leg, Player, Scoring, Speed, Tournament
from ...tournament.joining import shared_name, shared_seats, side_by_side, with_next_stage
from ...tournament.leg_edits import BLITZ_CYCLES, DOUBLED, with_later_legs
from ...tournament.live_boards import LiveBoards, Position
from ...words import listed, quoted
from .description import Description, describe
from .listed_legs import going_through, knockout_leg, table_leg, with_listed_matches
from .one_part import numbered_sessions, read_part
from .parts import Part
from .scoring import counted_legs
from .sessions import Session


class Counting(Enum):
    """How the tables' points add up, where the broadcast's rounds have none of their own."""

    PLAIN = auto()
    RAPID_DOUBLE = auto()
    GRAND_CHESS_TOUR = auto()  # That too, and with its formats and rules.


def read_parts(parts: list[Part], rounds: int | None, counting: Counting) -> Assembled:
    """The parts as one event. `rounds` is the host's word on the first stage's length. Raises `InputError`."""
    firsts = [part for part in parts if part.group] or parts[:1]
    joiner = _Joiner(parts, counting)
    joiner.begin(firsts, rounds)
    for part in parts[len(firsts) :]:
        if part.is_knockout:
            joiner.add_knockout(part)
        else:
            joiner.add_table(part)
    return joiner.whole()


class _Joiner:
    def __init__(self, parts: list[Part], counting: Counting) -> None:
        self._parts = parts
        self._counting = counting
        self._readings: list[Assembled] = []
        self._notes: Notes = []
        self._awaited: Part | None = None  # The first without pairings.
        self._event: Tournament

    def begin(self, firsts: list[Part], rounds: int | None) -> None:
        for part in firsts:
            if not part.is_paired:
                raise InputError(f"{quoted(part.name)} has no pairings yet.")
        tables = [self._read(part, self._description(part), rounds) for part in firsts]
        self._event = side_by_side(tables, [part.group for part in firsts]) if len(tables) > 1 else tables[0]

    def add_table(self, part: Part) -> None:
        description = self._description(part)
        sessions = numbered_sessions(part, description, self._event.rounds)
        leg = table_leg(part, description, sessions, self._event)
        if not part.is_paired:
            self._await(part, counted_legs(replace(leg, scoring=self._scoring(part) or leg.scoring), sessions))
            return
        later = self._read(part, description._replace(format=leg.format), None, self._event.rounds, leg.speed)
        is_open = Guess.LENGTH in later.guesses
        has_the_field = len(later.players) >= len(self._event.players)
        rounds = max(leg.rounds, later.rounds) if has_the_field else leg.rounds
        leg = replace(leg, rounds=rounds, scoring=later.rules.scoring)
        later = fitted(later, leg, self._event.rounds, self._event, None)
        self._join(part, later.with_guesses(Guess.LENGTH) if is_open else later)

    def add_knockout(self, part: Part) -> None:
        if describe(part.abouts).is_double_elimination:
            raise InputError(f"{quoted(part.name)} is a double elimination.")
        before = self._event
        sessions = numbered_sessions(part, part.description)
        speed = part.speed or before.legs[-1].speed
        later = self._read(part, part.description, None, before.rounds, speed) if part.is_paired else None
        size = going_through(part, self._parts[0], sessions, before, later, self._notes)
        if later is None:
            self._await(part, [with_listed_matches(knockout_leg(part, size, before), sessions)])
            return
        self._join(part, later, size)
        self._with_listed_matches(sessions)

    def whole(self) -> Assembled:
        event = self._event
        if self._counting is Counting.GRAND_CHESS_TOUR:
            event = under_the_tours_rules(event, Options()).with_scoring(event.rules.scoring)
        doubts = (*with_doubts(event, self._notes, {}).doubts, *event.doubts)
        return Assembled(
            replace(event, name=shared_name([part.name for part in self._parts]), doubts=doubts),
            tuple(dict.fromkeys(notice for reading in self._readings for notice in reading.notices)),
            any(reading.merged_names for reading in self._readings),
            {pair: board for reading in self._readings for pair, board in _boards_in(event, reading).items()},
        )

    def _description(self, part: Part) -> Description:
        if self._counting is not Counting.GRAND_CHESS_TOUR:
            return part.description
        return Description(Format.ROUND_ROBIN, cycles=BLITZ_CYCLES if part.speed is Speed.BLITZ else 1)

    def _scoring(self, part: Part) -> Scoring | None:
        is_doubled = self._counting is not Counting.PLAIN and part.speed is Speed.RAPID and not part.is_knockout
        return DOUBLED if is_doubled and not any(session.round.custom_scoring for session in part.sessions) else None

    def _read(
        self, part: Part, description: Description, rounds: int | None, before: int = 0, speed: Speed | None = None
    ) -> Tournament:
        reading = read_part(part, description, rounds, before, speed or part.speed)
        if reading.tournament.squads:
            raise InputError(f"{quoted(part.name)} is a team event.")
        self._readings.append(reading)
        scoring = self._scoring(part)
        return reading.tournament.with_scoring(scoring) if scoring else reading.tournament

    def _await(self, part: Part, legs: list[Leg]) -> None:
        self._awaited = self._awaited or part
        self._event = with_later_legs(self._event, (*self._event.later_legs, *legs))

    def _join(self, part: Part, later: Tournament, through: int | None = None) -> None:
        if self._awaited:
            raise InputError(f"{quoted(self._awaited.name)} has no pairings, although a later stage has.")
        seated = shared_seats(self._event, later)
        if strangers := [player.name for seat, player in enumerate(later.players) if seat not in seated]:
            raise InputError(f"{quoted(part.name)} has {listed(strangers, most=3)}, and the stage before does not.")
        self._event = with_next_stage(self._event, later, through)

    def _with_listed_matches(self, sessions: list[Session]) -> None:
        *earlier, knockout = self._event.later_legs
        self._event = with_later_legs(self._event, (*earlier, with_listed_matches(knockout, sessions)))


def _boards_in(event: Tournament, reading: Assembled) -> LiveBoards:
    """A stage's positions by the event's players, who may be spelt and rated otherwise."""
    own = reading.tournament
    seats = shared_seats(event, own) if reading.boards else {}
    players = {own.players[one]: event.players[other] for one, other in seats.items()}
    boards: dict[tuple[Player, Player], Position] = {}
    for (white, black), position in reading.boards.items():
        boards[players.get(white, white), players.get(black, black)] = position
    return boards
