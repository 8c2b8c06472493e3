"""One player's event in words."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..odds import Odds
from ..odds.scenario import Scenario
from ..tournament import Format, Tournament, naming
from ..tournament.standings import Standing
from ..words import a_chance, ordinal, points, spoken_percent
from . import stages, stakes
from .vocabulary import round_name
from .what_ifs import after

_SINGLE_PLACES = 14  # In a larger field, places are told in bands.
_LEAST_PEAK = 0.03  # A smaller rise may be only the noise of the runs.
_BAND_ENDS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500)


class PlaceBand(NamedTuple):
    name: str
    chance: float


def name(tournament: Tournament, player: int) -> str:
    if tournament.squads:
        return tournament.players[player].name
    return naming.full_name(naming.as_listed(tournament.players[player].name, tournament.listed_name(player)))


def identity(tournament: Tournament, player: int) -> str:
    """`GM · IND · 2794 · Candidates 2024`"""
    own = tournament.players[player]
    facts = (own.title, tournament.federation_of(player), str(own.rating or "unrated"), tournament.name)
    return " · ".join(filter(None, facts))


def to_come(tournament: Tournament, player: int) -> tuple[int, ...]:
    """The places of a player's pending games among the tournament's games, in order of play."""
    games = tournament.games
    pending = [index for index, game in enumerate(games) if game.pending and player in game.pair]
    return tuple(sorted(pending, key=lambda index: games[index].round))


def tally(people: Tournament, member: int) -> tuple[float, int]:
    """A member's points and games, with forfeits."""
    games = [game for game in people.games_of(member) if not game.pending]
    return sum(game.share_of(member) for game in games), len(games)


def headline(scenario: Scenario, odds: Odds, standings: Sequence[Standing], player: int) -> str:
    """The sentence that opens a player's page. A look back at an earlier round is told in the past tense."""
    tournament = scenario.supposed
    label = tournament.labels[player]
    is_past = scenario.as_of is not None and not scenario.has_what_ifs
    if odds.over:
        told = [_finish(tournament, standings, player), _final_fate(tournament, odds, player)]
    else:
        told = [_standing(tournament, player, is_past), _prospect(tournament, odds, player, is_past)]
    openings = [] if scenario.as_of is None else [after(tournament, scenario.as_of)]
    if scenario.has_what_ifs:
        openings.append("with these what-ifs")
    opening = f"{' and '.join(openings).capitalize()}, " if openings else ""
    return f"{opening}{label} {', and '.join(filter(None, told))}."


def _finish(tournament: Tournament, standings: Sequence[Standing], player: int) -> str:
    rank = next(standing.rank for standing in standings if standing.player == player)
    place = _place(rank, sharing=sum(standing.rank == rank for standing in standings))
    if stages.ends_in_knockout(tournament):
        return f"finished {place}"
    return f"finished {place} on {points(tournament.scores[player])}"


def _final_fate(tournament: Tournament, odds: Odds, player: int) -> str:
    qualified = odds.race.through[player] and stakes.achieved(tournament) == "qualified"
    return "qualified" if qualified else ""


def _standing(tournament: Tournament, player: int, is_past: bool) -> str:
    if stages.is_in_knockout(tournament):
        knockout = stages.knockout_alone(tournament)
        return "did not go through" if knockout and player not in knockout[1] else ""
    if not tournament.last_round:
        return ""
    if tournament.format is Format.MATCH:
        own, other = tournament.scores[player], tournament.scores[1 - player]
        standing = "level" if own == other else "ahead" if own > other else "behind"
        return f"{'was' if is_past else 'is'} {standing} at {points(own)}–{points(other)}"
    group, rivals = next(each for each in stages.groups(tournament).items() if player in each[1])
    score = tournament.scores[player]
    scores = [tournament.scores[rival] for rival in rivals]
    place = _place(1 + sum(other > score for other in scores), sharing=scores.count(score))
    return f"{'was' if is_past else 'is'} {place}{f' in {group}' if group else ''} on {points(score)}"


def _place(rank: int, sharing: int) -> str:
    return ordinal(rank) if sharing == 1 else f"joint {ordinal(rank)}"


def _prospect(tournament: Tournament, odds: Odds, player: int, is_past: bool) -> str:
    race = odds.race
    goal = stakes.goal(tournament)
    has = "had" if is_past else "has"
    if race.left_out[player]:
        return f"{has} qualified already"
    if race.through[player]:
        return f"{has} clinched {stakes.prize(tournament)}"
    if not race.alive[player]:
        return f"{'could' if is_past else 'can'} no longer {goal}"
    if race.presumed is not None:
        verb = "takes" if race.presumed[player] else "misses"
        return f"{verb} {stakes.prize(tournament)} if the event ends as assumed"
    chance = f"{a_chance(float(race.chances[player]))} to {goal}"
    league = stages.league(tournament, odds)
    if league is None:
        return f"{has} {chance}"
    if league.odds.race.through[player]:
        return f"{'was' if is_past else 'is'} through, with {chance}"
    return f"{has} {a_chance(float(league.odds.race.chances[player]))} to go through and {chance}"


def course(tournament: Tournament, rounds: Sequence[int], chances: Sequence[float]) -> str:
    """A sentence on where the odds began, and on their peak if that has passed."""
    start = f"after {round_name(tournament, rounds[0])}" if rounds[0] else "at the start"
    told = f"The chance was {spoken_percent(chances[0])} {start}"
    best = max(chances)
    if best - max(chances[0], chances[-1]) < _LEAST_PEAK:
        return f"{told}."
    return f"{told}, and peaked at {spoken_percent(best)} after {round_name(tournament, rounds[chances.index(best)])}."


def place_bands(tournament: Tournament, odds: Odds, player: int) -> list[PlaceBand]:
    """The player's chance of each band of places that is not proved out of reach, the best first."""
    bands = []
    for start, end in pairwise([0, *_band_ends(tournament)]):
        if end <= odds.best_place[player] or start > odds.worst_place[player]:
            continue
        span = ordinal(end) if end - start == 1 else f"{ordinal(start + 1)} to {ordinal(end)}"
        bands.append(PlaceBand(span, float(odds.places[player, start:end].sum())))
    return bands


def _band_ends(tournament: Tournament) -> list[int]:
    """A band always ends at the last place that is at stake. A knockout's are those who go out together."""
    field = len(tournament.players)
    ends: Sequence[int] = _BAND_ENDS
    if tournament.format is Format.KNOCKOUT:
        ends = [2**round for round in range(tournament.rounds)]
    elif field <= _SINGLE_PLACES:
        ends = range(1, field)
    if knockout := tournament.closing_knockout:
        later = (end for end in ends if end > knockout.players)
        ends = [*(2**round for round in range(knockout.rounds)), knockout.players, *later]
    return sorted({end for end in ends if end < field} | {tournament.stake.places, field})
