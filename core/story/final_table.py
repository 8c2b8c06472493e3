"""What the standings come to, and why they may not be final."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from ..odds import Odds
from ..odds.proofs import contention
from ..tournament import Format, Guess, Tiebreak, Tournament, groups, legs
from ..tournament.captions import pairing_in_round
from ..tournament.matches import in_the_knockout, matches
from ..tournament.progress import has_no_verdicts, lacks_games, open_ended, played_out
from ..tournament.standings import Standing, before_tiebreaks, first_place, standings
from ..tournament.tiebreaks import NAMES
from ..words import listed, points
from . import guesses

_MOST_NAMED_GAMES = 3  # A few may be gaps in the file, for the host to fill. More are a round under way.


def doubts(tournament: Tournament) -> list[str]:
    """A sentence for each reason to call the standings provisional."""
    first_is_clear = len(before_tiebreaks(tournament)[0]) == 1
    guessed = guesses.sentences(tournament)
    if tournament.closing_knockout:
        return [*_knockout_doubts(tournament), *guessed]
    if _is_over(tournament):
        return guessed
    if tournament.ended and not first_is_clear and played_out(tournament):
        return ["The tie for first place is not settled.", *guessed]
    if tournament.ended or (played_out(tournament) and has_no_verdicts(tournament) and not open_ended(tournament)):
        return ["These standings may not be the official ones.", *guessed]
    if _only_assumed_rounds_remain(tournament):
        return ["The event may not be finished.", *guessed]
    if tournament.format is Format.KNOCKOUT or not played_out(tournament):
        return ["The event is not finished.", *_results_awaited(tournament), *guessed]
    if open_ended(tournament) or lacks_games(tournament) or first_is_clear:
        return ["The event may not be finished.", *guessed]
    return ["The tie for first place is not settled.", *guessed]


def _knockout_doubts(tournament: Tournament) -> list[str]:
    if not played_out(tournament) or any(match.winner is None for match in matches(tournament)):
        return ["The event is not finished.", *_results_awaited(tournament)]
    if has_no_verdicts(tournament) or not played_out(legs.table(tournament).tournament):
        return ["These standings may not be the official ones."]
    return []


def _results_awaited(tournament: Tournament) -> list[str]:
    """The last few games without a result, in rounds that have results."""
    if tournament.format not in (Format.ROUND_ROBIN, Format.SWISS):
        return []
    unfinished = [game for game in tournament.regular_games if game.pending and not game.inferred]
    awaited = [game for game in unfinished if game.round_known and game.round <= tournament.last_round]
    if not awaited or len(awaited) > _MOST_NAMED_GAMES:
        return []
    games = listed(pairing_in_round(tournament, game) for game in awaited)
    return [f"There is no result for {games}."]


def _only_assumed_rounds_remain(tournament: Tournament) -> bool:
    """Whether only a Swiss's guessed rounds remain, so that the file's last round may have been the event's."""
    if tournament.format is not Format.SWISS or Guess.LENGTH not in tournament.guesses:
        return False
    games = tournament.regular_games
    return bool(games) and not played_out(tournament) and not any(game.pending for game in games)


def _is_over(tournament: Tournament) -> bool:
    may_end_early = tournament.ended or tournament.format in (Format.MATCH, Format.KNOCKOUT)
    if not may_end_early and not played_out(tournament):
        return False
    nobody = np.zeros(len(tournament.players), bool)
    return contention.is_over(tournament, contention.alive(tournament, nobody))


def headline(tournament: Tournament, table: Sequence[Standing]) -> str:
    """A sentence on who tops the table. It names no winner, so it holds for a provisional table too."""
    if not any(tournament.scores):
        return "Nobody has scored yet."
    leaders = [standing.player for standing in table if standing.rank == 1]
    names = listed(tournament.labels[player] for player in leaders)
    if tournament.format is Format.KNOCKOUT or legs.knockout_is_listed(tournament):
        finals = [match for match in matches(tournament) if match.round == tournament.rounds and not match.for_third]
        if [match.winner for match in finals] == leaders:
            return f"{names} tops the standings after the final."
        return f"{names} {'is' if len(leaders) == 1 else 'are'} still in the knockout."
    if tournament.has_groups:
        return " ".join(_group_leaders(tournament, table, group) for group in tournament.groups)
    score = tournament.scores[leaders[0]]
    if tournament.format is Format.MATCH:
        return _of_a_match(tournament, leaders[0])
    if len(leaders) == len(tournament.players):
        return "Everyone is level."
    sentence = f"{names} {'tops' if len(leaders) == 1 else 'top'} the table"
    level = [tournament.labels[player] for player in tournament.field if tournament.scores[player] == score]
    behind = [name for name in level if name not in {tournament.labels[player] for player in leaders}]
    scored = points(score)
    if tournament.squads:
        scored += " match point" if score == 1 else " match points"
    elif not behind:  # "Level on points" names them.
        scored = {0.5: "half a point", 1: "1 point"}.get(score, f"{scored} points")
    if behind:
        return f"{sentence} with {scored}, level on points with {listed(behind, 3)}."
    return f"{sentence} with {scored}."


def _of_a_match(tournament: Tournament, leader: int) -> str:
    best, worst = max(tournament.scores), min(tournament.scores)
    score = f"{points(best)}–{points(worst)}"
    if best > worst:
        return f"{tournament.labels[leader]} is ahead, {score}."
    playoff = first_place(tournament)
    if playoff and playoff.beaten and playoff.winner is not None:
        return f"The match ended {score}, and {tournament.labels[playoff.winner]} won the play-off."
    return f"The match is level, {score}."


def _group_leaders(tournament: Tournament, table: Sequence[Standing], group: str) -> str:
    lines = [standing for standing in table if standing.player in tournament.groups[group]]
    leaders = [tournament.labels[standing.player] for standing in lines if standing.rank == lines[0].rank]
    return f"{listed(leaders)} {'tops' if len(leaders) == 1 else 'top'} group {group}."


def deciders(tournament: Tournament, order: Sequence[Tiebreak]) -> dict[int, str]:
    """What set each player who was level on points apart from the last of the others."""
    if tournament.closing_knockout:
        in_knockout = in_the_knockout(tournament)
        return deciders(legs.table(tournament).tournament, order) | dict.fromkeys(in_knockout, "Knockout")
    if tournament.has_groups:
        return {
            part.seats[player]: decider
            for part in groups.parts(tournament)
            for player, decider in deciders(part.tournament, order).items()
        }
    ranks = {player: place for place, group in enumerate(before_tiebreaks(tournament)) for player in group}
    level = _company(ranks)
    decided = {}
    if tournament.format is not Format.KNOCKOUT:
        on_points = _company(dict(enumerate(tournament.scores)))
        decided = {player: "Play-off" for player in tournament.field if level[player] < on_points[player]}
    for count, tiebreak in enumerate(order, 1):
        table = standings(tournament, order[:count])
        still_level = _company({standing.player: standing.rank for standing in table})
        decided |= {player: NAMES[tiebreak] for player in tournament.field if still_level[player] < level[player]}
        level = still_level
    return decided | {player: "Still level" for player in tournament.field if level[player] > 1}


def _company(values: Mapping[int, float]) -> dict[int, int]:
    """How many players have each player's value."""
    counts = Counter(values.values())
    return {player: counts[value] for player, value in values.items()}


def ranks(tournament: Tournament, odds: Odds) -> dict[int, int]:
    """Each player's rank, in the order of the standings. Where first place is shared, the tie-breaks only order it."""
    is_first = odds.alive & odds.over
    return {line.player: 1 if is_first[line.player] else line.rank for line in standings(tournament)}
