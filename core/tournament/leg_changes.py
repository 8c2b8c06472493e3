"""The host's changes to one stage at a time. `number` is a place in `Tournament.legs`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ..errors import InputError
from . import custom_rules, edits, group_edits, legs
from .game import Game, Kind
from .groups import cycle_length
from .leg_edits import later_rounds, with_later_legs
from .lengths import usual_match_games, usual_swiss_rounds
from .model import USUAL_MATCH_GAMES, Format, Guess, Leg, Tournament
from .rules import GRAND_CHESS_TOUR, Speed, Stage
from .schedule import with_schedule

_USUALLY_THROUGH = 4
_USUAL_PLAYOFF = (Stage(Speed.BLITZ, 2), Stage(Speed.ARMAGEDDON, 1))
_NEXT_SPEED = {Speed.CLASSICAL: Speed.RAPID}  # After any other, blitz.


def with_another_leg(tournament: Tournament) -> Tournament:
    """The event with a faster stage at the end of its table, into which the points carry on."""
    has_playoff = any(game.kind is Kind.PLAYOFF and not game.owed for game in legs.table(tournament).tournament.games)
    if has_playoff or any(ruling.round <= tournament.table_rounds for ruling in tournament.rulings):
        raise InputError("A further stage would void the play-off that has been entered. Remove that first.")
    _check_no_games_after(tournament, tournament.table_rounds)
    last = legs.table_legs(tournament)[-1]
    leg = Leg(last.format, _usual_length(tournament, last.format), _NEXT_SPEED.get(last.speed, Speed.BLITZ))
    return _spliced(tournament, len(legs.table_legs(tournament)), 0, [leg])


def with_knockout(tournament: Tournament) -> Tournament:
    """The event with a closing knockout for its best few."""
    players = _USUALLY_THROUGH if len(tournament.players) > _USUALLY_THROUGH else 2
    speed = tournament.legs[-1].speed
    leg = Leg(Format.KNOCKOUT, _knockout_rounds(players), speed, players=players, playoff=_USUAL_PLAYOFF)
    return _spliced(tournament, len(tournament.legs), 0, [leg])


def with_later_rounds_apart(tournament: Tournament) -> Tournament:
    """The event with the table's last rounds as a leg of their own. No score changes until it gets other points."""
    number = len(legs.table_legs(tournament)) - 1
    leg = tournament.legs[number]
    if leg.rounds == 1:
        raise InputError("The last stage has only one round. Change that stage's points instead.")
    later = replace(leg, rounds=leg.rounds // 2, continues=True)
    return _spliced(tournament, number, 1, [replace(leg, rounds=leg.rounds - later.rounds), later])


def with_start(tournament: Tournament, number: int, round: int) -> Tournament:
    """The event in which the rounds that count differently begin with this one."""
    before, leg = tournament.legs[number - 1 : number + 1]
    start = legs.first_rounds(tournament)[number]
    earliest, latest = start - before.rounds + 1, start + leg.rounds - 1
    if not earliest <= round <= latest:
        raise InputError(f"These rounds cannot begin with round {round}. Give one from {earliest} to {latest}.")
    shift = round - start
    both = [replace(before, rounds=before.rounds + shift), replace(leg, rounds=leg.rounds - shift)]
    return _spliced(tournament, number - 1, 2, both)


def with_leg(tournament: Tournament, number: int, **fields: Any) -> Tournament:
    return _spliced(tournament, number, 1, [replace(tournament.legs[number], **fields)])


def with_speed(tournament: Tournament, number: int, speed: Speed) -> Tournament:
    if number:
        return with_leg(tournament, number, speed=speed)
    return _with_true_summary(tournament, replace(tournament, speed=speed))


def formats_for(tournament: Tournament) -> list[Format]:
    """Those that a stage of the table can have."""
    if not tournament.later_legs:
        return edits.formats_for(tournament)
    if len(tournament.players) == 2:
        return [Format.MATCH]
    return [Format.ROUND_ROBIN] if tournament.has_groups else [Format.ROUND_ROBIN, Format.SWISS]


def with_format(tournament: Tournament, number: int, format: Format) -> Tournament:
    """The event with the stage in this format, and of a length that suits it."""
    if not tournament.later_legs or (not number and format is tournament.format):
        return edits.with_format(tournament, format)
    paired = _paired_with(tournament, number)
    changed = [replace(leg, format=format) for leg in paired]
    listed = max((game.round for game in _listed_games(tournament, number)), default=0)
    at_least = max(listed - legs.first_rounds(tournament)[number] + 1, len(paired))
    rounds = _usual_length(tournament, format, at_least)
    if number:
        return _resized(tournament, number, changed, rounds)
    if len(paired) > 1:
        raise InputError("Some of this stage's rounds count differently. Undo that before you change its format.")
    scheduled = with_schedule(tournament, format, rounds + later_rounds(tournament))
    return scheduled.without_guesses(Guess.FORMAT)


def paired_rounds(tournament: Tournament, number: int) -> int:
    """A stage's length, with those of its rounds that count differently."""
    return sum(leg.rounds for leg in _paired_with(tournament, number))


def with_length(tournament: Tournament, number: int, rounds: int) -> Tournament:
    if not number:
        return edits.with_length(tournament, rounds + later_rounds(tournament))
    return _resized(tournament, number, _paired_with(tournament, number), rounds)


def with_cycles(tournament: Tournament, number: int, cycles: int) -> Tournament:
    return with_length(tournament, number, cycles * cycle_length(tournament))


def with_going_through(tournament: Tournament, number: int, players: int) -> Tournament:
    """The event with so many in its knockout. The final keeps its length, and so on backwards."""
    rounds = _knockout_rounds(players)
    lengths = match_lengths(tournament.legs[number])
    lengths = (lengths[:1] * rounds + lengths)[-rounds:]
    return with_leg(tournament, number, players=players, rounds=rounds, match_games=lengths)


def with_group_count(tournament: Tournament, count: int) -> Tournament:
    """The event in so many groups, with as many going through from each."""
    knockout = tournament.closing_knockout
    if knockout and knockout.players % count:
        ungrouped = group_edits.with_group_count(tournament, 1)
        players = count * max(knockout.players // count, 1)
        tournament = with_going_through(ungrouped, len(tournament.later_legs), players)
    return group_edits.with_group_count(tournament, count)


def match_lengths(knockout: Leg) -> tuple[int, ...]:
    """The games to a match, for every round."""
    stated = knockout.match_games or (USUAL_MATCH_GAMES,)
    return (stated + stated[-1:] * knockout.rounds)[: knockout.rounds]


def with_match_games(tournament: Tournament, number: int, games: int, own_round: int) -> Tournament:
    lengths = list(match_lengths(tournament.legs[number]))
    if own_round > len(lengths):
        raise InputError("The knockout no longer has that round. Choose again.")
    lengths[own_round - 1] = games
    return with_leg(tournament, number, match_games=tuple(lengths))


def with_playoff(
    tournament: Tournament, number: int, changed: Callable[[tuple[Stage, ...]], tuple[Stage, ...]]
) -> Tournament:
    """The event with a change to the play-off of its knockout's level matches."""
    checked = custom_rules.own_rules(tournament.rules, (), changed(tournament.legs[number].playoff))
    return with_leg(tournament, number, playoff=checked.playoff)


def games_lost_with(tournament: Tournament, number: int) -> int:
    """How many listed games go if the stage is removed. Rounds that only count differently keep theirs."""
    return 0 if tournament.legs[number].continues else len(_listed_games(tournament, number))


def without_leg(tournament: Tournament, number: int, games: int = 0) -> Tournament:
    """The event without this stage. The host has agreed to lose so many of its `games`."""
    leg = tournament.legs[number]
    if leg.continues:
        before = tournament.legs[number - 1]
        return _spliced(tournament, number - 1, 2, [replace(before, rounds=before.rounds + leg.rounds)])
    if games_lost_with(tournament, number) > games:
        raise InputError("This stage has new games. Look at them before you remove it.")
    rounds = _rounds(tournament, number)
    _check_no_games_after(tournament, rounds[-1])
    if leg.format is Format.KNOCKOUT:
        tournament = group_edits.with_group_count(tournament, 1)  # Without it they have no winner.
        rounds = _rounds(tournament, number)
    emptied = replace(
        tournament,
        games=tuple(game for game in tournament.games if game.round not in rounds),
        byes=tuple(bye for bye in tournament.byes if bye.round not in rounds),
        rulings=tuple(ruling for ruling in tournament.rulings if ruling.round not in rounds),
    )
    return _spliced(emptied, number, len(_paired_with(tournament, number)), [])


def _spliced(tournament: Tournament, start: int, count: int, new: Sequence[Leg]) -> Tournament:
    """The event with `new` in place of so many legs from `start`."""
    changed = [*tournament.legs[:start], *new, *tournament.legs[start + count :]]
    return with_legs(tournament, changed[1:])


def with_legs(tournament: Tournament, later: Sequence[Leg]) -> Tournament:
    return _with_true_summary(tournament, with_later_legs(tournament, later))


def _with_true_summary(tournament: Tournament, changed: Tournament) -> Tournament:
    """The changed event. Rules whose summary names each stage's points become the host's own once it is untrue."""
    before, after = ({(leg.speed, leg.scoring) for leg in legs.table_legs(each)} for each in (tournament, changed))
    if changed.rules.name == GRAND_CHESS_TOUR and before != after:
        return replace(changed, rules=custom_rules.as_own(changed.rules))
    return changed


def _resized(tournament: Tournament, number: int, paired: Sequence[Leg], rounds: int) -> Tournament:
    """The event with these legs in place of a stage's, of which the first grows or shrinks."""
    first, *others = paired
    own_rounds = rounds - sum(leg.rounds for leg in others)
    return _spliced(tournament, number, len(paired), [replace(first, rounds=own_rounds), *others])


def _paired_with(tournament: Tournament, number: int) -> list[Leg]:
    """The leg, and those that continue it."""
    first, *later = tournament.legs[number:]
    return [first, *takewhile(lambda leg: leg.continues, later)]


def _rounds(tournament: Tournament, number: int) -> range:
    return legs.paired_with(tournament, legs.first_rounds(tournament)[number])


def _listed_games(tournament: Tournament, number: int) -> list[Game]:
    rounds = _rounds(tournament, number)
    return [game for game in tournament.games if game.round in rounds and not game.owed]


def _check_no_games_after(tournament: Tournament, round: int) -> None:
    if any(game.round > round and not game.owed for game in tournament.games):
        raise InputError("A later stage has begun, so the order of the stages must stay. Remove that one first.")


def _usual_length(tournament: Tournament, format: Format, at_least: int = 1) -> int:
    if format is Format.ROUND_ROBIN:
        return math.ceil(at_least / cycle_length(tournament)) * cycle_length(tournament)
    if format is Format.MATCH:
        return usual_match_games(at_least)
    return usual_swiss_rounds(len(tournament.players), at_least)


def _knockout_rounds(players: int) -> int:
    return (players - 1).bit_length()
