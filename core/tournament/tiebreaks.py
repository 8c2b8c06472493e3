"""FIDE's tie-breaks (Handbook C.07), in the editions of 2024 and of 1 March 2026.

Those of teams are in `team_tiebreaks.py`.
Left out: progressive scores, Fore Buchholz, and those based on performance ratings.
"""

import datetime
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .game import Game
from .model import Format, Tournament
from .rules import Tiebreak
from .team_tiebreaks import team_values

_DIGITS = 9  # Averages of three games differ in their last bits, which must not part equal players.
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
    Tiebreak.GAME_POINTS: "Game points",
    Tiebreak.OLYMPIAD_SONNEBORN_BERGER: "Sonneborn-Berger cut 1",
    Tiebreak.OPPONENTS_MATCH_POINTS_CUT1: "Opponents' match points cut 1",
    Tiebreak.OPPONENTS_GAME_POINTS: "Opponents' game points",
    Tiebreak.BEATEN_GAME_POINTS: "Game points of teams beaten",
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


def edition_note(tournament: Tournament) -> str:
    """Which edition is used, and why."""
    year = edition(tournament)
    if not tournament.date:
        reason = "as the event has no date"
    elif tournament.date.year < year:
        reason = "the oldest that Kibitz has. This event came before them, so its own order may have differed"
    else:
        reason = "going by the event's date"
    return f"Tie-breaks follow FIDE's {year} rules, {reason}."


def scorecards(tournament: Tournament) -> list[list[Round]]:
    """Games in progress count for nothing. Only a Swiss has unplayed rounds: elsewhere a forfeit is a game (15.2)."""
    is_swiss = tournament.format is Format.SWISS
    bye_shares = {(bye.round, bye.player): bye.share for bye in tournament.byes}
    rounds_begun = {game.round for game in tournament.regular_games if game.round <= tournament.last_round}
    cards = []
    for player in tournament.field:
        games = tournament.games_of(player)
        card = [_game_line(tournament, game, player) for game in games if not game.pending]
        if is_swiss:
            for round in rounds_begun.difference(game.round for game in games):
                card.append(_bye_line(tournament, round, bye_shares.get((round, player), 0)))
        cards.append(sorted(card, key=lambda line: line.number))
    return cards


def _game_line(tournament: Tournament, game: Game, player: int) -> Round:
    played = game.played or tournament.format is not Format.SWISS
    lost_by_forfeit = not played and game.share_of(player) == 0
    return Round(game.round, game.opponent_of(player), tournament.points_for(game, player), played, lost_by_forfeit)


def _bye_line(tournament: Tournament, round: int, share: float) -> Round:
    points = tournament.rules.scoring.points(share) if share else 0.0
    return Round(round, None, points, played=False, voluntary=share < 1)


class Encounters(NamedTuple):
    """One player's results against the others in a tie."""

    points: float
    unmet: int


class Tiebreaks:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._scores = tournament.scores
        self._scoring = tournament.rules.scoring
        self.cards = scorecards(tournament)
        self._of_teams = team_values(tournament) if tournament.squads else None
        self.adjusted = [self._adjusted_score(player) for player in tournament.field]

    def _adjusted_score(self, player: int) -> float:
        """The score that opponents get. Byes with no willing round after them count as draws (16.3)."""
        score = self._scores[player]
        for line in reversed(self.cards[player]):
            if not line.voluntary:
                break
            if line.opponent is None:
                score += self._scoring.draw - line.points
        return score

    def opposition(self, player: int, line: Round) -> float:
        """The opponent's score. An unplayed round is against a dummy with the player's own, capped from 2026 (16.4)."""
        if line.played and line.opponent is not None:
            return self.adjusted[line.opponent]
        if edition(self._tournament) < EDITION_2026.year:
            return self._scores[player]
        all_draws = self._scoring.draw * self._tournament.last_round
        cap = all_draws if line.opponent is None else self.adjusted[line.opponent]
        return min(self._scores[player], cap)

    def values(self, player: int) -> dict[Tiebreak, float | None]:
        """All but direct encounter, which depends on who else is tied."""
        card = self.cards[player]
        played = [game for game in self._tournament.games_of(player) if game.played]
        # A cut takes a voluntarily unplayed round first (16.5).
        in_order_of_cutting = sorted((not line.voluntary, self.opposition(player, line)) for line in card)
        opposition = [score for _, score in in_order_of_cutting]
        without_lowest = opposition[1:]
        without_either_end = sorted(without_lowest)[:-1]
        opponents = [self._tournament.players[game.opponent_of(player)] for game in played]
        ratings = sorted(opponent.rating for opponent in opponents if opponent.rating)
        with_black = [game for game in played if game.colours_known and game.black == player]
        against_top_half = [line for line in card if line.opponent is not None and self._has_half(line.opponent)]
        values: dict[Tiebreak, float | None] = {
            Tiebreak.BUCHHOLZ: sum(opposition),  # 8.1
            Tiebreak.BUCHHOLZ_CUT1: sum(without_lowest),
            Tiebreak.BUCHHOLZ_CUT2: sum(opposition[2:]),
            Tiebreak.BUCHHOLZ_MEDIAN1: sum(without_either_end),
            Tiebreak.SONNEBORN_BERGER: sum(line.points * self.opposition(player, line) for line in card),  # 9.1
            Tiebreak.WINS: [line.points for line in card].count(self._scoring.win),  # 7.1
            Tiebreak.WINS_WITH_BLACK: [game.winner for game in with_black].count(player),  # 7.4
            Tiebreak.KOYA: sum(line.points for line in against_top_half),  # 9.2
            Tiebreak.ARO: average_rating(ratings),  # 10.1
            Tiebreak.ARO_CUT1: average_rating(ratings[1:]),
        }
        if self._of_teams:
            values.update(self._of_teams[player])
        return values

    def _has_half(self, player: int) -> bool:
        return 2 * self._scores[player] >= self._scoring.win * len(self.cards[player])

    def encounters(self, group: Sequence[int]) -> dict[int, Encounters]:
        """Each player's points within the group, averaged over repeated meetings (6.1), and those not met."""
        members = set(group)
        table = {}
        for player in group:
            points_against: dict[int, list[float]] = {}
            for line in self.cards[player]:
                if line.played and line.opponent in members:
                    points_against.setdefault(line.opponent, []).append(line.points)
            points = sum(sum(taken) / len(taken) for taken in points_against.values())
            if self._tournament.format is not Format.SWISS:
                # Back to the scale of the crosstable, where every cycle counts.
                points *= max(map(len, points_against.values()), default=1)
            table[player] = Encounters(round(points, _DIGITS), unmet=len(group) - 1 - len(points_against))
        return table

    def by_direct_encounter(self, group: Sequence[int]) -> list[list[int]]:
        """The group in ranked parts, each ranked again among itself (6.2)."""
        table = self.encounters(group)
        order = sorted(group, key=lambda player: -table[player].points)
        if any(encounters.unmet for encounters in table.values()):
            parts = self._uncatchable_first(order, table)
        else:
            parts = [list(part) for _, part in groupby(order, key=lambda player: table[player].points)]
        if len(parts) == 1:
            return [list(group)]
        return [level for part in parts for level in self.by_direct_encounter(part)]

    def _uncatchable_first(self, order: list[int], table: dict[int, Encounters]) -> list[list[int]]:
        """If some have not met, only a leader whom no missing result could catch stands out (6.3)."""
        best = {player: points + unmet * self._scoring.win for player, (points, unmet) in table.items()}
        parts = []
        leader, *rivals = order
        while rivals and table[leader].points > max(best[rival] for rival in rivals):
            parts.append([leader])
            leader, *rivals = rivals
        return [*parts, [leader, *rivals]]


def average_rating(ratings: Sequence[int]) -> int | None:
    """Rounded to a whole number, halves up."""
    return (2 * sum(ratings) + len(ratings)) // (2 * len(ratings)) if ratings else None
