"""Reads sections as the stages of one event, and asks how they count unless that is known."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...errors import EarlierFilesNeeded, InputError
from ...tournament import Format, Guess, Kind, Speed, Tournament, next_stage, preset
from ...tournament.berger import rounds_per_cycle
from ...tournament.doubts import Answer, AnswerNeeded, Answers, Doubt
from ...tournament.event import Event
from ...tournament.joining import bracket_sizes, joined, shared_name, side_by_side
from ...tournament.leg_edits import BLITZ_CYCLES, DOUBLED, first_length, later_rounds, with_blitz_to_come
from ...tournament.part_names import names_a_first_stage
from ...tournament.rules import GRAND_CHESS_TOUR
from ...words import listed, quoted
from ..asking import Notes, ask, given_answer, with_doubts
from ..draft import Assembled, Draft, Entrant, Options
from ..event import assemble_event
from ..values import names_both_speeds, speed_named
from .finding import Stages
from .sections import Section, who

STAGES = "stages"  # The id of the question.
CARRIED = "carried"
DOUBLE = "rapid-double"
THROUGH = "through"
SEPARATE = "separate"
_LABELS = {
    CARRIED: "Yes, the points add up",
    DOUBLE: "Yes, and the rapid counts double",
    THROUGH: "Yes, the best go through",
    SEPARATE: "No, separate events",
}
_LAST_RAPID = re.compile(r"rapid(?!.*rapid)", re.I)


class NotOneEvent(InputError):
    """The sections cannot be joined."""


def asks_about_stages(error: InputError) -> bool:
    return isinstance(error, AnswerNeeded) and error.doubt.id == STAGES


def is_assumed(stages: Stages, options: Options) -> bool:
    """Whether the sections are one event unless the user says otherwise."""
    return _is_known(stages, options) or stages.were_one or stages.ends_in_a_knockout


def is_said_to_be_the_tour(options: Options) -> bool:
    return options.rules == GRAND_CHESS_TOUR


def _is_known(stages: Stages, options: Options) -> bool:
    return stages.is_of_the_tour or (is_said_to_be_the_tour(options) and len(stages.sections) == 2)


def assemble_stages(stages: Stages, options: Options) -> Assembled:
    """The sections as one event. Raises `NotOneEvent`, or `AnswerNeeded` where nothing is safe to assume."""
    notes: Notes = []
    if _is_known(stages, options):
        return _assembled(stages, options, DOUBLE, notes)
    doubt = _question(stages, options)
    if doubt.assumed is None and given_answer(STAGES) not in doubt.answer_ids:
        _assembled(stages, options, CARRIED, [])  # So that nothing is offered that would then be refused.
    return _assembled(stages, options, ask(notes, doubt), notes)


def _question(stages: Stages, options: Options) -> Doubt:
    names = listed(quoted(name) for name in stages.sections)
    question = f"{names} share their players. Are they stages of one event?"
    has_one_table = len(stages.sections) == 2 or len(stages.groups) > 1
    if stages.ends_in_a_knockout and has_one_table:
        return Doubt(STAGES, question, answers_about_stages(THROUGH, SEPARATE), THROUGH)
    tables = list(stages.sections.values())[: -1 if stages.ends_in_a_knockout else None]
    speeds = [section.speed for section in tables]
    may_count_double = Speed.RAPID in speeds or speeds == [None, None]
    may_be_a_knockout = not stages.ends_in_a_knockout and tables[-1].may_be_a_knockout
    choices = answers_about_stages(CARRIED, *[DOUBLE] * may_count_double, *[THROUGH] * may_be_a_knockout, SEPARATE)
    if not is_assumed(stages, options):
        return Doubt(STAGES, question, choices)
    assumption = "We assume that the points of the stages add up, and that each game counts the same."
    return Doubt(STAGES, question, choices, CARRIED, assumption, blocks_verdicts=True)


def answers_about_stages(*ids: str) -> tuple[Answer, ...]:
    return tuple(Answer(each, _LABELS[each]) for each in ids)


def _assembled(stages: Stages, options: Options, answer: str, notes: Notes) -> Assembled:
    is_known = _is_known(stages, options)
    ends_in_a_knockout = answer == THROUGH or (stages.ends_in_a_knockout and not is_known)
    first_format = Format.ROUND_ROBIN if is_known or len(stages.groups) > 1 else None
    readings = [_read(group, options, first_format, cycles=int(is_known)) for group in stages.groups.values()]
    groups = [reading.tournament for reading in readings]
    try:
        parts = [side_by_side(groups, _group_names(stages)) if len(groups) > 1 else groups[0]]
        own_options = replace(options, rounds=None, format=None, date=None, rules=None)
        for number, section in enumerate(map(stages.from_round_one, stages.later), 1):
            if ends_in_a_knockout and number == len(stages.later):
                readings.append(_read(section, own_options, Format.KNOCKOUT))
            else:
                readings.append(_read_table(section, parts[-1], own_options, is_known))
            parts.append(readings[-1].tournament)
        if answer == DOUBLE:
            parts = list(_with_the_rapid_doubled(parts, is_known, ends_in_a_knockout))
        whole = joined(parts, stages.name, _going_through(parts, notes) if ends_in_a_knockout else None)
    except InputError as error:
        raise NotOneEvent(f"These cannot be read as stages of one event. {error}") from error
    if is_known:
        whole = under_the_tours_rules(whole, options)
    return Assembled(
        replace(whole, doubts=(*with_doubts(whole, notes, {}).doubts, *whole.doubts)),
        tuple(dict.fromkeys(notice for reading in readings for notice in reading.notices)),
        any(reading.merged_names for reading in readings),
        {players: position for reading in readings for players, position in reading.boards.items()},
    )


def _going_through(parts: list[Tournament], notes: Notes) -> int:
    """Ask where players are level, and the knockout's first games fit more than one bracket."""
    return how_many_go_through(bracket_sizes(joined(parts[:-1]), parts[-1]), notes)


def how_many_go_through(sizes: list[int], notes: Notes) -> int:
    """One of these sizes, of which the first is assumed."""
    if len(sizes) == 1:
        return sizes[0]
    choices = tuple(Answer(str(size), str(size)) for size in sorted(sizes))
    assumption = f"We assume that {sizes[0]} players go through to the knockout."
    question = "How many players go through to the knockout?"
    return int(ask(notes, Doubt(THROUGH, question, choices, str(sizes[0]), assumption, blocks_verdicts=True, leg=1)))


def _group_names(stages: Stages) -> list[str]:
    """What tells each group from the others, as the A of "Cup, Group A"."""
    words = [re.findall(r"\w+", name) for name in stages.groups]
    names = [" ".join(word for word in own if not all(word in other for other in words)) for own in words]
    return names if len(set(filter(None, names))) == len(names) else [str(number + 1) for number in range(len(names))]


def _read(section: Section, options: Options, format: Format | None = None, cycles: int = 0) -> Assembled:
    """The section by itself, in what is known of its format and length."""
    main, *others = section.drafts
    rounds = cycles * rounds_per_cycle(len(section.field)) or main.rounds
    drafts = [replace(main, rounds=rounds), *others]
    if format and len(section.field) > 2:
        options = replace(options, format=options.format or format)
    # Assembly settles rounds and kinds in place, and a section may be read again by itself.
    return assemble_event([replace(each, pairings=list(map(replace, each.pairings))) for each in drafts], options)


def _read_table(section: Section, last: Tournament, options: Options, is_known: bool) -> Assembled:
    if last.format is not Format.ROUND_ROBIN:
        return _read(section, options)
    main, *others = section.drafts
    cycle = rounds_per_cycle(len(last.players))
    if len(section.field) < len(last.players) and len({game.round for game in section.games}) == 1:
        # Its first round is listed in part, and the others will play too.
        absent = (entrant for entrant in map(Entrant, last.players) if who(entrant) not in section.field)
        main = replace(main, entrants=[*main.entrants, *absent])
    if is_known:
        main = replace(main, rounds=BLITZ_CYCLES * cycle)
    elif last.speed is Speed.RAPID and section.speed is Speed.BLITZ:  # Half of it must not pass for the whole.
        main = replace(main, fewest_rounds=main.fewest_rounds or BLITZ_CYCLES * cycle)
    return _read(Section([replace(main, format=main.format or Format.ROUND_ROBIN), *others]), options)


def _with_the_rapid_doubled(parts: list[Tournament], is_known: bool, ends_in_a_knockout: bool) -> Iterator[Tournament]:
    """Where the files give no speeds, the first stage is the rapid and the second the blitz."""
    if is_known or all(part.speed is not Speed.RAPID for part in parts):
        parts = [replace(parts[0], speed=Speed.RAPID), replace(parts[1], speed=Speed.BLITZ), *parts[2:]]
    for part in parts:
        is_a_table = not (ends_in_a_knockout and part is parts[-1])
        doubled = replace(part.rules.scoring, win=DOUBLED.win, draw=DOUBLED.draw)
        yield part.with_scoring(doubled) if part.speed is Speed.RAPID and is_a_table else part


def under_the_tours_rules(event: Tournament, options: Options) -> Tournament:
    """How the tour breaks a tie differs from year to year, so that stays a guess unless the user gives the rules."""
    if options.rules or any(game.kind is Kind.PLAYOFF for game in event.games):
        return event
    return replace(event, rules=preset(GRAND_CHESS_TOUR)).with_guesses(Guess.RULES)


def answer_for(event: Event) -> Answers:
    """The answer under which later files make the stages that the event has, unless that is still in question."""
    tournament = event.tournament
    if not later_rounds(tournament) or any(doubt.id == STAGES for doubt in tournament.doubts):
        return ()
    if tournament.table_rounds == first_length(tournament):
        return ((STAGES, THROUGH),)
    counts_double = any(leg.speed is Speed.RAPID and leg.scoring == DOUBLED for leg in tournament.legs)
    return ((STAGES, DOUBLE if counts_double else CARRIED),)


def assemble_section(drafts: list[Draft], options: Options, is_picked: bool = False) -> Assembled:
    """One section. The rapid of a rapid and blitz gets its blitz as a stage to come, unless it `is_picked` alone."""
    section = Section(drafts)
    is_said = is_said_to_be_the_tour(options)
    if not is_said and (is_picked or not section.is_of_the_tour):
        reading = assemble_event(drafts, options)
        return reading if is_picked else reading._replace(tournament=_asking_what_follows(reading.tournament, section))
    if section.speed is Speed.BLITZ and section.games:
        if is_said:
            raise EarlierFilesNeeded(
                f"These rules add the blitz's points to the rapid's, and {quoted(section.name)} is only the blitz. "
                "Load the rapid's file with it."
            )
        reading = assemble_event(drafts, options)
        advice = "This is only the blitz of a rapid and blitz. For the whole event, load the rapid's file with it."
        return reading._replace(notices=(*reading.notices, advice))
    reading = _read(section, options, Format.ROUND_ROBIN, cycles=1)
    if reading.tournament.squads:
        raise InputError(f"The rules {quoted(GRAND_CHESS_TOUR)} are for individuals. Pick rules for teams.")
    return reading._replace(tournament=under_the_tours_rules(as_the_rapid(reading.tournament), options))


def _asking_what_follows(table: Tournament, section: Section) -> Tournament:
    """The table, with a question if its name says that it is not the whole event."""
    if table.squads or table.format not in (Format.ROUND_ROBIN, Format.SWISS) or not table.asks_first_place:
        return table
    if names_a_first_stage(table.name):
        return next_stage.asking_about_a_knockout(table)
    is_one_cycle = table.format is Format.ROUND_ROBIN and table.rounds == rounds_per_cycle(len(table.players))
    if is_one_cycle and names_both_speeds(table.name) and section.speed in (Speed.RAPID, None):
        return next_stage.asking_about_a_blitz(table)
    return table


def as_the_rapid(rapid: Tournament) -> Tournament:
    """The whole of a rapid and blitz of which this is the rapid, under the name of both."""
    event = with_blitz_to_come(rapid)
    blitz = _LAST_RAPID.sub("Blitz", event.name) if speed_named(event.name) else event.name
    return replace(event, name=shared_name([event.name, blitz]))
