"""Gives each session of a broadcast its kind and its round."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ... import limits
from ...readers.values import speed_of
from ...services.lichess_broadcasts import BroadcastState, TourRound, TourState
from ...tournament import Format, Kind, Result, Speed
from . import tour_names
from .boards import ListedBoard, all_boards, read_board
from .description import Description
from .section_names import speed_in

# Lichess translates a name, but makes the slug from the organiser's own, which may be in any language.
_PLAYOFF = re.compile(
    r"tie[- ]?break|play[- ]?off|sudden[- ]death|\btb\d*\b|desempat|d[eé]partage|barrage|spareggi|stichk|stechen"
    r"|dogrywk|тай-?брейк",
    re.I,
)
_ARMAGEDDON = re.compile(r"armagedd?[oó]n|армагеддон", re.I)
_NUMBER = re.compile(
    r"(?:^(?=\d+$)|\b(?:round|game|rd|r|rond[ae]|rund[ae]|rodada|turno|tour|tur|kolo|partie|partida|тур|партия)[-. ]*)"
    r"(?P<number>\d{1,3})\b",
    re.I,
)
_GAME = re.compile(r"(?:\b(?:game|g|partie|partida|partita|партия)[-. ]*|\b\d{1,2}\.)(?P<number>\d{1,2})\b", re.I)
_FINALISTS = 2


@dataclass(eq=False)
class Session:
    tour: TourState
    round: TourRound
    listings: list[ListedBoard] = field(default_factory=list)
    nameless_results: int = 0
    kind: Kind = Kind.REGULAR
    number: int = 0  # The event's round. A decider has that of the games before it, or 0 if its tour has none.
    knockout_round: int = 0  # Its round if the event is a knockout, whose matches take several sessions.

    @property
    def number_in_name(self) -> int | None:
        """The round's number, from its name or its slug.

        The name comes first, as the slug of "Round 3.1" is round-31.
        """
        found = _NUMBER.search(self.round.name) or _NUMBER.search(self.round.slug)
        if found and 0 < int(found["number"]) <= limits.ROUNDS:
            return int(found["number"])
        return None

    @property
    def round_in_name(self) -> tour_names.NamedRound | None:
        return tour_names.round_of_session(self.round.name) or tour_names.round_of_session(
            self.round.slug.replace("-", " ")
        )

    @property
    def game_in_name(self) -> int | None:
        """Which game of a match it is, as in "Round 2 Game 1", "Round 2.1" or "Semifinals | Round 1"."""
        if found := _GAME.search(self.round.name) or _GAME.search(self.round.slug):
            return int(found["number"])
        round = self.round_in_name
        return self.number_in_name if round and round.players else None

    @property
    def speed(self) -> Speed | None:
        """By its name, or else by its games' clocks."""
        games = (listing.pairing for listing in self.listings)
        clocks = Counter(speed_of("", one.minutes, one.allotted) for one in games if one.minutes or one.allotted)
        named = speed_in(self.round.name) or speed_in(self.round.slug)
        return named or max(clocks, key=clocks.__getitem__, default=None)

    @property
    def win(self) -> float:
        """The points that Lichess gives for a win in it."""
        return self.round.custom_scoring.white.win if self.round.custom_scoring else 1.0

    @property
    def has_begun(self) -> bool:
        return bool(self.listings and self.round.ongoing) or self.round.is_finished or self._has_result

    @property
    def _has_result(self) -> bool:
        return any(listing.pairing.result is not Result.PENDING for listing in self.listings)

    @property
    def holds_several_rounds(self) -> bool:
        """Whether most players have more than one opponent in it, as on "Day 1" of a rapid event."""
        opponents = defaultdict(set)
        for listing in self.listings:
            game = listing.pairing
            if game.black:
                opponents[game.white.player.name].add(game.black.player.name)
                opponents[game.black.player.name].add(game.white.player.name)
        with_several = [name for name, met in opponents.items() if len(met) > 1]
        return self.kind is Kind.REGULAR and 2 * len(with_several) > len(opponents)


def sessions_of(broadcast: BroadcastState, round_of_tour: dict[str, int], description: Description) -> list[Session]:
    """A broadcast's sessions, tour by tour.

    `round_of_tour` has the round of each tour that is all one round, by its id.
    """
    by_tour = listed_sessions(broadcast)
    for id, sessions in by_tour.items():
        if id in round_of_tour:
            for session in sessions:
                session.number = session.knockout_round = round_of_tour[id]
            continue
        _give_knockout_rounds(sessions)
        if is_one_knockout(sessions, description):
            for session in sessions:
                session.number = session.knockout_round
        else:
            _mark_unnamed_playoff(sessions, description.rounds)
            _give_numbers(sessions)
    return [session for sessions in by_tour.values() for session in sessions]


def listed_sessions(broadcast: BroadcastState) -> dict[str, list[Session]]:
    """Each tour's sessions by its id, with their kinds and as yet without numbers."""
    by_tour = defaultdict(list)
    for tour, round, boards in all_boards(broadcast):
        listings = [read_board(board, round) for board in boards if board.named]
        nameless_results = len([board for board in boards if board.has_result and not board.named])
        by_tour[tour.about.tour.id].append(Session(tour, round, listings, nameless_results))
    for sessions in by_tour.values():
        _give_kinds(sessions)
    return dict(by_tour)


def field_of(sessions: list[Session]) -> set[str]:
    return {name for session in sessions for listing in session.listings for name in listing.names}


def regular(sessions: list[Session]) -> list[Session]:
    return [session for session in sessions if session.kind is Kind.REGULAR]


def is_one_knockout(sessions: list[Session], description: Description) -> bool:
    """Whether one tour's rounds are the games of a knockout's matches, by its description or by their names."""
    games = regular(sessions)
    if not games or not all(session.game_in_name for session in games):
        return False
    rounds = {session.round_in_name for session in games}
    is_named_so = len(rounds) > 1 and None not in rounds and any(round and round.players for round in rounds)
    return description.format is Format.KNOCKOUT or (is_named_so and not description.has_one_table)


def _give_knockout_rounds(sessions: list[Session]) -> None:
    """Number the rounds that a knockout of these sessions would have. A decider belongs to the round that it names."""
    named: dict[tour_names.NamedRound, int] = {}
    previous = None
    latest = 0
    for session in sessions:
        name = session.round_in_name
        if session.kind is Kind.REGULAR:
            if previous is None or _opens_a_round(session, previous):
                latest = max(name.number if name else 0, latest + 1)
            if name:
                named[name] = latest
            previous = session
        session.knockout_round = named.get(name, latest) if name else latest


def _opens_a_round(session: Session, previous: Session) -> bool:
    name = session.round_in_name
    if name and previous.round_in_name:
        if name != previous.round_in_name:
            return True
        # Other languages call every round a final of some kind, so there only the games' numbers tell.
        is_for_third = any(tour_names.is_for_third_place(one.round.name) for one in (session, previous))
        if name.players != _FINALISTS or is_for_third:
            return False
    return (session.game_in_name or 1) <= (previous.game_in_name or 1)


def _give_kinds(sessions: list[Session]) -> None:
    previous = Kind.REGULAR
    for session in sessions:
        if is_playoff(session.tour, session.round):
            session.kind = Kind.PLAYOFF
        elif is_armageddon(session.round):
            session.kind = Kind.PLAYOFF if previous is Kind.PLAYOFF else Kind.ARMAGEDDON
        previous = session.kind


def is_playoff(tour: TourState, round: TourRound) -> bool:
    return bool(_PLAYOFF.search(f"{round.name} {round.slug}") or tour_names.parse(tour.about.tour.name).tiebreaks)


def is_armageddon(round: TourRound) -> bool:
    """Whether a round is an armageddon, by its name or because a draw is a win for Black."""
    if _ARMAGEDDON.search(f"{round.name} {round.slug}"):
        return True
    scoring = round.custom_scoring
    if scoring is None or not scoring.black.win:
        return False
    return scoring.white.draw == 0 and scoring.black.draw == scoring.black.win


def _mark_unnamed_playoff(sessions: list[Session], stated_rounds: int | None) -> None:
    """What follows the stated last round and has no number, as "Rapid" after "Game 14", is no round."""
    past_the_end = False
    for session in regular(sessions):
        if session.number_in_name:
            past_the_end = session.number_in_name == stated_rounds
        elif past_the_end:
            session.kind = Kind.PLAYOFF


def _give_numbers(sessions: list[Session]) -> None:
    """The names' numbers, since a broadcast may start part-way, unless they start again. Otherwise they are counted."""
    named = [session.number_in_name for session in regular(sessions) if session.number_in_name]
    names_tell = named == sorted(named) or len(set(named)) == len(named)
    latest = 0
    for session in sessions:
        own_number = session.number_in_name if names_tell else None
        if session.kind is Kind.REGULAR:
            latest = own_number or latest + 1
        session.number = latest
        if session.kind is Kind.ARMAGEDDON and own_number in named:
            session.number = own_number or latest
