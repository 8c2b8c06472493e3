"""A broadcast's tours as one event. Where its sections may be stages or events of their own, it asks."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ... import limits
from ...errors import InputError
from ...readers.asking import answering, given_answer, to_confirm
from ...readers.draft import Assembled
from ...readers.stages.assemble import CARRIED, DOUBLE, SEPARATE, STAGES, THROUGH, answers_about_stages, as_the_rapid
from ...services.lichess_broadcasts import BroadcastState, TourState
from ...tournament import Format, Speed
from ...tournament.decisions import Decisions
from ...tournament.doubts import Answers, Doubt
from ...words import listed, quoted
from .boundaries import is_of_the_tour
from .description import describe, says_points_add_up, says_rapid_counts_double, tells_of_a_knockout
from .fide import with_fide_ratings
from .groups import Links, Section, event_with, possible_links, sections_beside
from .joined import Counting, read_parts
from .one_part import read_part
from .parts import Part, parts_of
from .sessions import regular


class BroadcastReading(NamedTuple):
    assembled: Assembled
    tours: tuple[TourState, ...]  # Those of the event, in their order of play.
    due: tuple[TourState, ...]  # The same, without the stages that wait for an earlier one to end.


def answers_in(decisions: Decisions) -> Answers:
    """The host's answers that change how a broadcast is read. To add a stage is to say that the event has one."""
    added = [leg for leg in decisions.later_legs or () if not leg.continues]
    implied = {STAGES: THROUGH if added[0].format is Format.KNOCKOUT else CARRIED} if added else {}
    given = {question: answer for question, answer in decisions.answers if question in (STAGES, THROUGH)}
    return tuple(sorted((implied | given).items()))


def read_broadcast(broadcast: BroadcastState, rounds: int | None = None, answers: Answers = ()) -> Assembled:
    """Read a broadcast as an event. `rounds` is the host's word on the length. Raises `InputError`."""
    return read_event(broadcast, rounds, answers).assembled


def read_event(broadcast: BroadcastState, rounds: int | None, answers: Answers) -> BroadcastReading:
    with answering(answers):
        assembled, parts = _Chooser(broadcast, rounds).read()
    event = with_fide_ratings(assembled.tournament, broadcast.fide)
    return BroadcastReading(
        assembled._replace(tournament=event), _tours(broadcast, parts), _tours(broadcast, _due(parts))
    )


def _tours(broadcast: BroadcastState, parts: list[Part]) -> tuple[TourState, ...]:
    whole = {tour.about.tour.id: tour for tour in broadcast.tours}
    return tuple(whole[id] for id in dict.fromkeys(tour.id for part in parts for tour in part.abouts))


def _due(parts: list[Part]) -> list[Part]:
    """A later stage may have its time while the next round, which simply follows the one before, has none."""
    begun = [place for place, part in enumerate(parts) if any(one.round.has_started for one in part.sessions)]
    latest = max([*begun, *(place for place, part in enumerate(parts) if part.group)], default=0)
    has_rounds_left = any(not session.round.has_started for session in regular(parts[latest].sessions)[-1:])
    return parts[: latest + 1] if has_rounds_left else parts


class _Chooser:
    """Chooses the sections that make the event of the tour which was asked for."""

    def __init__(self, broadcast: BroadcastState, rounds: int | None) -> None:
        self._rounds = rounds
        self._tours = {tour.about.tour.id: tour for tour in broadcast.tours}
        self._lead = self._tours.get(broadcast.lead, broadcast.tours[0]).about
        self._links = possible_links(self._lead)
        listed = event_with(self._lead.tour.id, sections_beside(self._lead), self._links)
        self._own = next(section for section in listed if section.has(self._lead.tour.id))
        fetched = [section for section in listed if any(map(section.has, self._tours))]
        lacks_a_group = any(section.name.group for section in listed if section not in fetched)
        self._sections = [self._own] if lacks_a_group else fetched

    def read(self) -> tuple[Assembled, list[Part]]:
        possible = self._event(self._links)
        parts = self._parts(possible)
        if len(possible) == 1:
            return self._read(parts)
        abouts = [tour for part in parts for tour in part.abouts]
        sure = self._event(Links(self._links.speeds and _adds_up(parts), tells_of_a_knockout(abouts)))
        answer = given_answer(STAGES)
        if sure == possible and answer == SEPARATE:
            return self._read_or_own(self._event(Links()))
        if sure == possible or answer in (CARRIED, DOUBLE, THROUGH):
            return self._read_or_own(possible)
        assembled, own_parts = self._read_or_own(sure)
        if answer != SEPARATE:
            with suppress(InputError):  # What could not be joined is not asked about.
                self._read(parts)
                assembled = _with_doubt(assembled, _are_they_stages(possible, parts, assembled.tournament.name))
        return assembled, own_parts

    def _event(self, links: Links) -> list[Section]:
        return event_with(self._lead.tour.id, self._sections, links)

    def _parts(self, sections: list[Section]) -> list[Part]:
        if not self._lead.group:
            return parts_of([(self._own.name, tuple(self._tours.values()))])
        fetched = ([tour for id, tour in self._tours.items() if section.has(id)] for section in sections)
        return parts_of([(section.name, tuple(tours)) for section, tours in zip(sections, fetched, strict=True)])

    def _read_or_own(self, sections: list[Section]) -> tuple[Assembled, list[Part]]:
        """Sections that cannot be joined leave the one that was asked for. A knockout still has the event's winner."""
        try:
            return self._read(self._parts(sections))
        except InputError as error:
            if len(sections) == 1:
                raise
            assembled, parts = self._read(self._parts([self._own]))
            cause = str(error).partition(". ")[0].removesuffix(".")
        finding = f"This is only {quoted(assembled.tournament.name)}, as its stages cannot be joined. {cause}."
        if assembled.tournament.squads or parts[-1].is_knockout:
            return assembled._replace(notices=(*assembled.notices, finding)), parts
        return _with_doubt(assembled, to_confirm("stage", finding, "Is that what you want?", True)), parts

    def _read(self, parts: list[Part]) -> tuple[Assembled, list[Part]]:
        if not any(part.is_paired for part in parts):
            raise InputError("This broadcast has no pairings yet. Come back nearer its first round.")
        if len(parts) == 1:
            return _read_alone(parts[0], self._rounds), parts
        if not (parts[-1].is_knockout or parts[-1].named_speed):
            raise InputError(f"{quoted(parts[-1].name)} is no knockout.")
        assembled = read_parts(parts, self._rounds, _counting(parts))
        shares_a_tour = any(part.shares_tours for part in _tables(parts)[1:])
        if shares_a_tour and not _adds_up(parts) and _choices(parts) != [CARRIED] and not given_answer(STAGES):
            assembled = _with_doubt(assembled, _how_do_they_count(parts))
        return assembled, parts


def _read_alone(part: Part, rounds: int | None) -> Assembled:
    """The rapid of one of the tour's events has its blitz to come, whether or not that is listed."""
    if not is_of_the_tour(part.sessions, part.speed) or part.is_knockout or given_answer(STAGES) == SEPARATE:
        return read_part(part, describe(part.abouts), rounds)
    if part.speed is Speed.BLITZ:
        assembled = read_part(part, describe(part.abouts), rounds)
        notice = "This is only the blitz of a rapid and blitz. Its rapid is not in the same group on Lichess."
        return assembled._replace(notices=(*assembled.notices, notice))
    assembled = read_parts([replace(part, named_speed=Speed.RAPID)], rounds, Counting.GRAND_CHESS_TOUR)
    return assembled._replace(tournament=as_the_rapid(assembled.tournament))


def _tables(parts: list[Part]) -> list[Part]:
    """The parts whose points would add up. Groups are played side by side."""
    return [part for part in parts if not part.is_knockout and not part.group]


def _is_of_the_tour(tables: list[Part]) -> bool:
    speeds = [part.speed for part in tables]
    is_rapid_and_blitz = speeds == [Speed.RAPID, Speed.BLITZ]
    return is_rapid_and_blitz and tables[0].is_paired and is_of_the_tour(tables[0].sessions, Speed.RAPID)


def _adds_up(parts: list[Part]) -> bool:
    """Whether the event is known, or its description or its scoring says that the tables' points add up."""
    tables = _tables(parts)
    is_weighted = len({part.sessions[0].win if part.sessions else 1 for part in tables}) > 1
    return _is_of_the_tour(tables) or is_weighted or says_points_add_up(tour for part in tables for tour in part.abouts)


def _counting(parts: list[Part]) -> Counting:
    tables = _tables(parts)
    if _is_of_the_tour(tables) and len(tables) == len(parts):
        return Counting.GRAND_CHESS_TOUR
    is_said = says_rapid_counts_double(tour for part in tables for tour in part.abouts)
    is_double = len(tables) > 1 and (is_said or given_answer(STAGES) == DOUBLE)
    return Counting.RAPID_DOUBLE if is_double else Counting.PLAIN


def _choices(parts: list[Part]) -> list[str]:
    tables = _tables(parts)
    if len(tables) < 2:
        return [THROUGH]
    return [CARRIED, DOUBLE] if any(part.speed is Speed.RAPID for part in tables) else [CARRIED]


def _are_they_stages(sections: list[Section], parts: list[Part], own_name: str) -> Doubt:
    names = listed(quoted(section.tours[0].name) for section in sections)
    how = "share their players" if all(part.is_paired for part in parts) else "are listed together"
    question = f"{names} {how}. Are they stages of one event?"
    answers = answers_about_stages(*_choices(parts), SEPARATE)
    return Doubt(STAGES, question, answers, SEPARATE, f"We take {quoted(own_name)} as an event of its own.")


def _how_do_they_count(parts: list[Part]) -> Doubt:
    question = "The broadcast has rounds at more than one speed. Do their points add up?"
    assumption = "We assume that the points of the stages add up, and that each game counts the same."
    return Doubt(STAGES, question, answers_about_stages(*_choices(parts)), CARRIED, assumption, blocks_verdicts=True)


def _with_doubt(assembled: Assembled, doubt: Doubt) -> Assembled:
    most = limits.QUESTION_CHARACTERS
    doubt = replace(doubt, question=doubt.question[:most], assumption=doubt.assumption[:most])
    event = assembled.tournament
    return assembled._replace(tournament=replace(event, doubts=(doubt, *event.doubts[: limits.DOUBTS - 1])))
