"""What a host can change about an event's stages. Each edit returns a new tournament, or raises `InputError`."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ..errors import InputError
from ..words import counted
from .berger import rounds_per_cycle
from .game import Game, Kind, Pair
from .legs import first_rounds
from .model import USUAL_MATCH_GAMES, Format, Guess, Leg, Tournament
from .rules import Scoring, Speed
from .schedule import rescheduled

BLITZ_CYCLES = 2  # After a rapid round robin, as on the Grand Chess Tour.
DOUBLED = Scoring(2, 1)  # Of a rapid whose games count twice as much as those of its blitz.
NEXT_STAGE = "next-stage"  # The id of the question whether another stage follows.


def later_rounds(tournament: Tournament) -> int:
    """The rounds of the stages after the first. A leg that only continues the first is part of it."""
    return _rounds_paired_afresh(tournament.later_legs)


def _rounds_paired_afresh(later: Sequence[Leg]) -> int:
    own = next((number for number, leg in enumerate(later) if not leg.continues), len(later))
    return sum(leg.rounds for leg in later[own:])


def first_length(tournament: Tournament) -> int:
    """The rounds of the first stage, which a decision on the length is about."""
    return tournament.rounds - later_rounds(tournament)


def begun_legs(tournament: Tournament) -> int:
    """How many of the later legs a source or a host has given games of, counting any before those."""
    latest = max((game.round for game in tournament.games if _is_listed(tournament, game)), default=1)
    return bisect_right(first_rounds(tournament), latest) - 1


def is_past_first_stage(tournament: Tournament) -> bool:
    """Whether a later stage has begun. The guesses at a format, a length and an ending are then about that one."""
    return bool(tournament.later_legs) and first_rounds(tournament)[begun_legs(tournament)] > first_length(tournament)


def with_later_legs(tournament: Tournament, legs: Sequence[Leg]) -> Tournament:
    """The event with these stages after its first. Games stay in their stages, which are matched by their order.

    Legs that continue the first take their rounds from it.
    """
    legs = tuple(legs)
    if legs == tournament.later_legs:
        return tournament
    rounds = first_length(tournament) + _rounds_paired_afresh(legs)
    frame = replace(tournament, rounds=rounds, later_legs=legs, games=(), byes=(), rulings=(), adjustments=())
    old_stages, new_stages = _stages(tournament), _stages(frame)
    old_starts, new_starts = list(old_stages), list(new_stages)

    def moved(round: int) -> int:
        number = bisect_right(old_starts, round) - 1
        own_round = round - old_starts[number] + 1
        _check_room(old_stages[old_starts[number]], list(new_stages.values())[number:], number, own_round)
        return new_starts[number] + own_round - 1

    # A play-off for a place in the table follows its last round, and decides nothing once points carry on.
    table_rounds = tournament.table_rounds
    keeps_playoff = bisect_right(new_starts, frame.table_rounds) <= bisect_right(old_starts, table_rounds)
    games = [game.in_round(moved(game.round)) for game in tournament.games if _is_listed(tournament, game)]
    rulings = [replace(each, round=moved(each.round)) for each in tournament.rulings if each.round > table_rounds]
    if keeps_playoff:
        deciders = (game for game in tournament.games if _breaks_a_tie_in_the_table(tournament, game))
        games += [game.in_round(frame.table_rounds) for game in deciders]
        rulings += [replace(one, round=frame.table_rounds) for one in tournament.rulings if one.round <= table_rounds]
    changed = replace(
        frame,
        games=tuple(_sorted_anew(games, tournament, frame)),
        byes=tuple(replace(bye, round=moved(bye.round)) for bye in tournament.byes),
        rulings=tuple(rulings),
        adjustments=tuple(replace(each, round=moved(each.round)) for each in tournament.adjustments),
    )
    if rounds > tournament.rounds:
        changed = replace(changed, ended=False).without_guesses(Guess.ENDED)
    return rescheduled(with_next_stage_settled(changed) if _rounds_paired_afresh(legs) else changed)


def with_next_stage_settled(tournament: Tournament) -> Tournament:
    return replace(tournament, doubts=tuple(doubt for doubt in tournament.doubts if doubt.id != NEXT_STAGE))


def _stages(tournament: Tournament) -> dict[int, Leg]:
    """Each stage by its first round, with the rounds that only count differently taken into it."""
    every_leg = zip(first_rounds(tournament), tournament.legs, strict=True)
    starts = {start: leg for start, leg in every_leg if not leg.continues}
    spans = pairwise([*starts, tournament.rounds + 1])
    return {start: replace(starts[start], rounds=end - start) for start, end in spans}


def with_blitz_to_come(tournament: Tournament) -> Tournament:
    """A round robin as a rapid that counts double, and that a blitz follows unless it has a later stage already."""
    if tournament.format is not Format.ROUND_ROBIN or tournament.squads:
        raise InputError("A rapid and blitz begins with a round robin of individuals. Change the format first.")
    rapid = replace(tournament, speed=Speed.RAPID).with_scoring(DOUBLED)
    blitz = Leg(Format.ROUND_ROBIN, BLITZ_CYCLES * rounds_per_cycle(len(rapid.players)), Speed.BLITZ)
    return rapid if later_rounds(rapid) else with_later_legs(rapid, (*rapid.later_legs, blitz))


def with_last_stage_going_on(tournament: Tournament) -> Tournament:
    """Reopen an event in stages that was taken to be over. The length of its last stage is then a guess again."""
    *others, last = tournament.later_legs
    reopened = replace(tournament, ended=False).without_guesses(Guess.ENDED)
    if last.format is Format.KNOCKOUT:
        return reopened.with_guesses(Guess.MATCH_LENGTH)
    if not any(game.pending for game in tournament.regular_games):
        step = rounds_per_cycle(len(tournament.players)) if last.format is Format.ROUND_ROBIN else 1
        reopened = with_later_legs(reopened, (*others, replace(last, rounds=last.rounds + step)))
    return reopened.with_guesses(Guess.LENGTH)


def _is_listed(tournament: Tournament, game: Game) -> bool:
    return not game.owed and not _breaks_a_tie_in_the_table(tournament, game)


def _breaks_a_tie_in_the_table(tournament: Tournament, game: Game) -> bool:
    is_of_the_table = game.round <= tournament.table_rounds and tournament.format is not Format.KNOCKOUT
    return game.kind is Kind.PLAYOFF and is_of_the_table


def _check_room(old: Leg, new: Sequence[Leg], number: int, own_round: int) -> None:
    """Raise `InputError` unless the leg, if it stays, has room for a game in this round of its own."""
    stage = f"Stage {number + 1}"
    if not new:
        raise InputError(f"{stage} has games, so it cannot be removed. Load the event without its file.")
    if (old.format is Format.KNOCKOUT) != (new[0].format is Format.KNOCKOUT):
        raise InputError(f"{stage} has games, so it cannot change to or from a knockout. Remove them first.")
    if own_round > new[0].rounds:
        raise InputError(f"{stage} has games in its round {own_round}. Give it at least {counted(own_round, 'round')}.")


def _sorted_anew(games: list[Game], before: Tournament, after: Tournament) -> Iterator[Game]:
    """The games, with those past the new length of a closing knockout's match as its play-off."""
    old, new = before.closing_knockout, after.closing_knockout
    met: Counter[tuple[int, Pair]] = Counter()
    for game in games:
        own_round = game.round - after.table_rounds
        if not (old and new) or own_round < 1 or _match_games(old, own_round) == _match_games(new, own_round):
            yield game
            continue
        met[game.round, game.pair] += 1
        is_regular = met[game.round, game.pair] <= _match_games(new, own_round)
        yield replace(game, kind=Kind.REGULAR if is_regular else Kind.PLAYOFF)


def _match_games(knockout: Leg, own_round: int) -> int:
    lengths = knockout.match_games or (USUAL_MATCH_GAMES,)
    return lengths[min(own_round, len(lengths)) - 1]
