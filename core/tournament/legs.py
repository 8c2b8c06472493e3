"""Takes an event in stages apart into plain tournaments, and puts one together from them.

A *leg* is one stage. The *table* is all the legs whose points add up, which is all but a closing knockout.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from .game import Kind
from .model import Format, Guess, Leg, Stake, Tournament
from .prize_list import NO_PRIZES
from .rules import USUAL_POINTS

_OF_AN_OPEN_END = frozenset({Guess.FORMAT, Guess.LENGTH})


class Part(NamedTuple):
    """Some of an event's legs as a tournament of their own, with the same seats and its rounds numbered from 1."""

    tournament: Tournament
    games: tuple[int, ...]  # The place of each of its games in the whole event's.
    rounds_before: int


class SeatedPart(NamedTuple):
    """A `Part` with only some of the players."""

    tournament: Tournament
    games: tuple[int, ...]
    rounds_before: int
    seats: tuple[int, ...]  # Each of its players' in the whole event.


def first_rounds(tournament: Tournament) -> list[int]:
    """The round in which each leg begins."""
    return list(accumulate((leg.rounds for leg in tournament.legs[:-1]), initial=1))


def table_legs(tournament: Tournament) -> tuple[Leg, ...]:
    return tournament.legs[:-1] if tournament.closing_knockout else tournament.legs


def table(tournament: Tournament) -> Part:
    """The event without its closing knockout, if it has one. The places in that are then what is at stake."""
    knockout = tournament.closing_knockout
    part = _part(tournament, 0, len(table_legs(tournament)))
    if knockout is None:
        return part
    players = tuple(replace(player, qualified=False) for player in tournament.players)
    stake = Stake(knockout.players, qualifying=True)
    guesses = tournament.guesses - {Guess.MATCH_LENGTH}
    if knockout_is_listed(tournament):
        guesses -= _OF_AN_OPEN_END
    plain = replace(part.tournament, players=players, stake=stake, guesses=guesses)
    return part._replace(tournament=plain if plain.has_groups else only_seeding(plain))


def knockout_is_listed(tournament: Tournament) -> bool:
    """Whether a closing knockout has a game."""
    last = tournament.table_rounds
    return last < tournament.rounds and any(game.round > last for game in tournament.games)


def only_seeding(table: Tournament) -> Tournament:
    """The table without a play-off for first place, unless its games show that ties are played off."""
    if not table.rules.playoff:
        return table
    playing_off = {player for game in table.games if game.kind is Kind.PLAYOFF for player in game.pair}
    leaders = [player for player in table.field if table.scores[player] == max(table.scores)]
    if playing_off and (len(leaders) == 1 or playing_off.intersection(leaders)):
        return table
    return replace(table, rules=replace(table.rules, playoff=(), playoff_field=None, tiebreaks_before_playoff=False))


def closing_part(tournament: Tournament, seats: Sequence[int]) -> SeatedPart:
    """The closing knockout among these players, without its bracket. `seeding.knockout` finds both."""
    *_, leg = tournament.legs
    players = tuple(replace(player, group="", annulled=False) for player in tournament.players)
    whole = _part(replace(tournament, players=players), len(tournament.legs) - 1, len(tournament.legs))
    part = among(whole.tournament, seats)
    rules = replace(tournament.rules, tiebreaks=(), playoff=leg.playoff, playoff_field=None, scoring=USUAL_POINTS)
    plain = replace(
        part.tournament,
        rules=replace(rules, tiebreaks_before_playoff=False, forfeits_count_in=()),
        match_games=leg.match_games,
        guesses=tournament.guesses - _OF_AN_OPEN_END - {Guess.WITHDRAWALS},
    )
    return SeatedPart(plain, tuple(whole.games[index] for index in part.games), whole.rounds_before, part.seats)


def among(whole: Tournament, seats: Sequence[int]) -> SeatedPart:
    """The tournament with only these players, and the games between them."""
    own = {seat: number for number, seat in enumerate(seats)}
    games = {index: game for index, game in enumerate(whole.games) if game.white in own and game.black in own}
    doubts = (doubt for doubt in whole.doubts if not doubt.players or own.keys() & doubt.players)
    tournament = replace(
        whole,
        players=tuple(whole.players[seat] for seat in seats),
        games=tuple(replace(game, white=own[game.white], black=own[game.black]) for game in games.values()),
        byes=tuple(replace(bye, player=own[bye.player]) for bye in whole.byes if bye.player in own),
        rulings=tuple(replace(each, winner=own[each.winner]) for each in whole.rulings if each.winner in own),
        adjustments=tuple(replace(each, player=own[each.player]) for each in whole.adjustments if each.player in own),
        doubts=tuple(replace(each, players=tuple(own[one] for one in each.players if one in own)) for each in doubts),
        stake=replace(whole.stake, places=min(whole.stake.places, len(seats))),
        prizes=NO_PRIZES,
    )
    return SeatedPart(tournament, tuple(games), 0, tuple(seats))


def of_leg(tournament: Tournament, number: int) -> Part:
    """One leg of the table, counted from 0, with its own points alone."""
    return _part(tournament, number, number + 1)


def paired_parts(tournament: Tournament) -> list[Part]:
    """The table in the parts that are each paired afresh: a leg, with any that continue it."""
    legs = table_legs(tournament)
    starts = [number for number, leg in enumerate(legs) if not leg.continues]
    return [_part(tournament, start, end) for start, end in zip(starts, [*starts[1:], len(legs)], strict=True)]


def paired_afresh(tournament: Tournament) -> dict[int, Format]:
    """The format of each stage that does not continue the one before, by its first round."""
    legs = zip(first_rounds(tournament), tournament.legs, strict=True)
    return {first: leg.format for first, leg in legs if not leg.continues}


def paired_with(tournament: Tournament, round: int) -> range:
    """The rounds that are paired as one with this one."""
    starts = paired_afresh(tournament)
    end = min((first for first in starts if first > round), default=tournament.rounds + 1)
    return range(max(first for first in starts if first <= round), end)


def _part(whole: Tournament, start: int, end: int) -> Part:
    if end - start == len(whole.legs):
        return Part(whole, tuple(range(len(whole.games))), 0)
    first, *later = whole.legs[start:end]
    before = first_rounds(whole)[start] - 1
    rounds = range(before + 1, before + 1 + first.rounds + sum(leg.rounds for leg in later))
    places = tuple(index for index, game in enumerate(whole.games) if game.round in rounds)
    players = tuple(replace(player, earlier_points=0.0) for player in whole.players) if start else whole.players
    tournament = replace(
        whole,
        players=players,
        format=first.format,
        rounds=len(rounds),
        speed=first.speed,
        rules=replace(whole.rules, scoring=first.scoring),
        later_legs=tuple(later),
        games=tuple(whole.games[index].in_round(whole.games[index].round - before) for index in places),
        byes=tuple(replace(bye, round=bye.round - before) for bye in whole.byes if bye.round in rounds),
        rulings=tuple(replace(each, round=each.round - before) for each in whole.rulings if each.round in rounds),
        adjustments=tuple(
            replace(each, round=each.round - before) for each in whole.adjustments if each.round in rounds
        ),
    )
    return Part(tournament, places, before)


def followed_by(event: Tournament, later: Tournament, seats: Mapping[int, int] | None = None) -> Tournament:
    """The event with another tournament as its next leg. `seats` has that one's players' seats in the event.

    All else stays the event's own. A play-off for a leg whose points carry on decides nothing, and is left out.
    """
    seat = {player: player for player in later.field} if seats is None else seats
    before = event.rounds
    first, *others = later.legs
    games, rulings = event.games, event.rulings
    if later.format is Format.KNOCKOUT:
        first = replace(first, players=len(later.players), match_games=later.match_games, playoff=later.rules.playoff)
    else:
        games, rulings = tuple(game for game in games if game.kind is not Kind.PLAYOFF), ()
    games += tuple(
        replace(game.in_round(game.round + before), white=seat[game.white], black=seat[game.black])
        for game in later.games
    )
    rulings += tuple(replace(each, round=each.round + before, winner=seat[each.winner]) for each in later.rulings)
    byes = (replace(bye, round=bye.round + before, player=seat[bye.player]) for bye in later.byes)
    adjustments = (replace(each, round=each.round + before, player=seat[each.player]) for each in later.adjustments)
    return replace(
        event,
        rounds=before + later.rounds,
        later_legs=(*event.later_legs, first, *others),
        games=games,
        byes=(*event.byes, *byes),
        rulings=rulings,
        adjustments=(*event.adjustments, *adjustments),
    )
