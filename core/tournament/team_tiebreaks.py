"""The tie-breaks that count game points: the Olympiad's (Handbook D.02.02) and the European Team Championship's.

Left out: Board Count, Top Board Results, and any adjustment for an opponent who forfeited a match or withdrew.
"""

from typing import NamedTuple

from .model import Format, Tournament
from .rules import Tiebreak
from .teams import game_points_for, total_game_points


class _Line(NamedTuple):
    """One finished match of a team. Lines sort in the order in which they are cut."""

    their_match_points: float
    product: float  # Those, times the game points scored against them.
    their_game_points: float
    share: float


def team_values(tournament: Tournament) -> list[dict[Tiebreak, float]]:
    totals = total_game_points(tournament)
    return [_values(tournament, team, totals) for team in tournament.field]


def cuts_a_bye(tournament: Tournament, team: int) -> bool:
    """A Swiss's round without an opponent is the one that is cut."""
    rounds_paired = {match.round for match in tournament.games_of(team)}
    rounds_so_far = set(range(1, tournament.last_round + 1))
    return tournament.format is Format.SWISS and not rounds_so_far <= rounds_paired


def _values(tournament: Tournament, team: int, totals: list[float]) -> dict[Tiebreak, float]:
    lines = []
    for match in tournament.games_of(team):
        if not match.pending:
            opponent = match.opponent_of(team)
            theirs = tournament.scores[opponent]
            product = theirs * game_points_for(tournament, match, team)
            lines.append(_Line(theirs, product, totals[opponent], match.share_of(team)))
    # It is the weakest opponent that is cut, which need not be the least product.
    kept = lines if cuts_a_bye(tournament, team) else sorted(lines)[1:]
    return {
        Tiebreak.GAME_POINTS: totals[team],
        Tiebreak.OLYMPIAD_SONNEBORN_BERGER: sum(line.product for line in kept),
        Tiebreak.OPPONENTS_MATCH_POINTS_CUT1: sum(line.their_match_points for line in kept),
        Tiebreak.OPPONENTS_GAME_POINTS: sum(line.their_game_points for line in lines),
        Tiebreak.BEATEN_GAME_POINTS: sum(line.their_game_points * line.share for line in lines),
    }
