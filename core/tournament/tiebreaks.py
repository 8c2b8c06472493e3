"""FIDE's tie-breaks (Handbook C.07), in the editions of 2024 and of 1 March 2026.

Left out: team tie-breaks, progressive scores, Fore Buchholz, and those based on performance ratings.
"""

import datetime
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .model import Format, Tournament
from .rules import Tiebreak

EDITION_2026 = datetime.date(2026, 3, 1)
NAMES = {
    Tiebreak.DIRECT_ENCOUNTER: "Direct encounter",
    Tiebreak.WINS: "Wins",
    Tiebreak.WINS_WITH_BLACK: "Wins with Black",
    Tiebreak.SONNEBORN_BERGER: "Sonneborn-Berger",
    Tiebreak.KOYA: "Koya",
    Tiebreak.BUCHHOLZ: "Buchholz",
    Tiebreak.BUCHHOLZ_CUT1: "Buchholz cut 1",
    Tiebreak.BUCHHOLZ_CUT2: "Buchholz cut 2",
    Tiebreak.BUCHHOLZ_MEDIAN1: "Median Buchholz",
    Tiebreak.ARO: "Opponents' rating",
    Tiebreak.ARO_CUT1: "Opponents' rating cut 1",
}


class Round(NamedTuple):
    """One line of a scorecard."""

    number: int
    opponent: int | None
    points: float
    played: bool
    voluntary: bool  # A requested bye, an absence or a forfeit loss (16.1.2).


def edition(tournament: Tournament) -> int:
    """An event without a date gets the current rules."""
    return 2024 if tournament.date and tournament.date < EDITION_2026 else 2026


def scorecards(tournament: Tournament) -> list[list[Round]]:
    """Games in progress count for nothing. Only a Swiss has unplayed rounds: elsewhere a forfeit is a game (15.2)."""
    swiss, scoring = tournament.format is Format.SWISS, tournament.rules.scoring
    byes = {(bye.round, bye.player): bye.share for bye in tournament.byes}
    rounds = (
        sorted({game.round for game in tournament.regular_games if game.round <= tournament.last_round})
        if swiss
        else []
    )
    cards = []
    for player in tournament.field:
        games = tournament.games_of(player)
        card = [
            Round(
                game.round,
                game.opponent_of(player),
                tournament.points_for(game, player),
                game.played or not swiss,
                swiss and not game.played and not game.share_of(player),
            )
            for game in games
            if not game.pending
        ]
        for round in set(rounds).difference(game.round for game in games):
            share = byes.get((round, player), 0)
            card.append(Round(round, None, scoring.points(share) if share else 0.0, False, share < 1))
        cards.append(sorted(card, key=lambda line: line.number))
    return cards


class Tiebreaks:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._scores, self.cards = tournament, tournament.scores, scorecards(tournament)
        self.adjusted = [self._adjusted_score(player) for player in tournament.field]

    def _adjusted_score(self, player: int) -> float:
        """The score that opponents get. Byes with no willing round after them count as draws (16.3)."""
        score = self._scores[player]
        for line in reversed(self.cards[player]):
            if not line.voluntary:
                break
            if line.opponent is None:
                score += self._tournament.rules.scoring.draw - line.points
        return score

    def opposition(self, player: int, line: Round) -> float:
        """The opponent's score. An unplayed round is against a dummy with the player's own, capped from 2026 (16.4)."""
        if line.played and line.opponent is not None:
            return self.adjusted[line.opponent]
        if edition(self._tournament) < 2026:
            return self._scores[player]
        half = self._tournament.rules.scoring.draw * self._tournament.last_round
        return min(self._scores[player], half if line.opponent is None else self.adjusted[line.opponent])

    def values(self, player: int) -> dict[Tiebreak, float | None]:
        """All but direct encounter, which depends on who else is tied."""
        tournament, card = self._tournament, self.cards[player]
        scoring = tournament.rules.scoring
        # A cut takes a voluntarily unplayed round first (16.5).
        met = [score for _, score in sorted((not line.voluntary, self.opposition(player, line)) for line in card)]
        played = [game for game in tournament.games_of(player) if game.played]
        ratings = sorted(filter(None, (tournament.players[game.opponent_of(player)].rating for game in played)))
        return {
            Tiebreak.BUCHHOLZ: sum(met),  # 8.1
            Tiebreak.BUCHHOLZ_CUT1: sum(met[1:]),
            Tiebreak.BUCHHOLZ_CUT2: sum(met[2:]),
            Tiebreak.BUCHHOLZ_MEDIAN1: sum(sorted(met[1:])[:-1]),
            Tiebreak.SONNEBORN_BERGER: sum(line.points * self.opposition(player, line) for line in card),  # 9.1
            Tiebreak.WINS: sum(line.points == scoring.win for line in card),  # 7.1
            Tiebreak.WINS_WITH_BLACK: sum(
                g.colours_known and g.black == player and g.share_of(player) == 1 for g in played
            ),  # 7.4
            Tiebreak.KOYA: sum(
                line.points for line in card if line.opponent is not None and self._has_half(line.opponent)
            ),  # 9.2
            Tiebreak.ARO: average_rating(ratings),  # 10.1
            Tiebreak.ARO_CUT1: average_rating(ratings[1:]),
        }

    def _has_half(self, player: int) -> bool:
        return 2 * self._scores[player] >= self._tournament.rules.scoring.win * len(self.cards[player])

    def encounters(self, group: Sequence[int]) -> dict[int, tuple[float, int]]:
        """Each player's points within the group, averaged over repeated meetings (6.1), and those not met."""
        members, table = set(group), {}
        for player in group:
            met: dict[int, list[float]] = {}
            for line in self.cards[player]:
                if line.played and line.opponent in members:
                    met.setdefault(line.opponent, []).append(line.points)
            games = max(map(len, met.values()), default=1) if self._tournament.format is not Format.SWISS else 1
            table[player] = games * sum(sum(points) / len(points) for points in met.values()), len(group) - 1 - len(met)
        return table

    def by_direct_encounter(self, group: Sequence[int]) -> list[list[int]]:
        """The group in ranked parts, each ranked again among itself (6.2).

        If some have not met, only a leader whom no missing result could catch stands out (6.3).
        """
        table = self.encounters(group)
        order = sorted(group, key=lambda player: -table[player][0])
        if not any(unmet for _, unmet in table.values()):
            parts = [list(part) for _, part in groupby(order, key=lambda player: table[player][0])]
        else:
            best = {
                player: points + unmet * self._tournament.rules.scoring.win for player, (points, unmet) in table.items()
            }
            parts = []
            while order[1:] and table[order[0]][0] > max(best[rival] for rival in order[1:]):
                parts.append([order.pop(0)])
            parts.append(order)
        return (
            [list(group)] if len(parts) == 1 else [level for part in parts for level in self.by_direct_encounter(part)]
        )


def average_rating(ratings: Sequence[int]) -> int | None:
    """Rounded to a whole number, halves up."""
    return (2 * sum(ratings) + len(ratings)) // (2 * len(ratings)) if ratings else None
