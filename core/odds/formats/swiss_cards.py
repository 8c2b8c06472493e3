"""A Swiss's scorecards as arrays, with FIDE's treatment of unplayed rounds (C.07, 16). Points are in halves."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Ints
from ...tournament import Game, Tournament
from ...tournament.tiebreaks import Round, edition, scorecards
from ..halves import Awards, in_halves
from ..ranking import Cards, Meeting

NOTHING, PLAYED, FORFEIT, BYE = range(4)  # What a line of a card is. Nothing pads the shorter cards.
_CAPPED_DUMMY_EDITION = 2026  # The first to limit what an unplayed round is worth (16.4).
_TIER = np.int32(2**20)  # More than any score, so that a multiple of it sorts lines before their scores do.


@dataclass
class SwissCards(Cards):
    """`opponent`, `points` and `kind` are (lines, players, runs). Without an opponent, a player faces themselves."""

    opponent: Ints
    points: Ints
    kind: Ints
    voluntary: Bools  # (lines, players, 1): a requested bye, an absence or a forfeit loss.
    score: Ints  # (players, runs)
    ratings: Ints
    adjustment: Ints  # (players, 1): what trailing byes add to the score that opponents get.
    win: int
    dummy_cap: int | None  # For a bye, in the editions that have a cap.
    all_play_all: bool = False

    def meetings(self, values: Ints) -> Iterator[Meeting]:
        for opponent, points, kind in zip(self.opponent, self.points, self.kind, strict=True):
            played = (kind == PLAYED).view(np.int8)  # As bytes, to count games without a copy.
            yield Meeting(np.take_along_axis(values, opponent, axis=0), points * played, played)

    def opponents_scores(self) -> Iterator[Meeting]:
        """Every round counts here: an unplayed one as a game against a dummy."""
        meetings = self.meetings(self.score + self.adjustment)
        for meeting, points, kind in zip(meetings, self.points, self.kind, strict=True):
            theirs = np.where(meeting.games, meeting.theirs, self._dummy_score(kind, meeting.theirs))
            yield Meeting(theirs, points, (kind != NOTHING).view(np.int8))

    def _dummy_score(self, kind: Ints, opponents_score: Ints) -> Ints:
        """The player's own score. Where it is capped, a forfeit's cap is the score of the opponent on paper (16.4)."""
        if self.dummy_cap is None:
            return self.score
        cap = np.where(kind == BYE, self.dummy_cap, opponents_score)
        return np.asarray(np.minimum(self.score, cap))

    def buchholz_cut(self) -> Ints:
        """The least of the voluntarily unplayed rounds, or without any, the least of all (16.5)."""
        padding_tier = 2 * _TIER
        in_order_of_cutting = []
        for meeting, voluntary in zip(self.opponents_scores(), self.voluntary, strict=True):
            tier = np.where(voluntary, 0, _TIER)
            in_order_of_cutting.append(np.where(meeting.games, tier + meeting.theirs, padding_tier))
        return np.asarray(np.min(in_order_of_cutting, axis=0) % _TIER)

    def wins(self) -> Ints:
        """Rounds that brought a win's points, played or not (7.1)."""
        return np.asarray((self.points == self.win).sum(axis=0, dtype=np.int16))

    def repeated(self, runs: int) -> "SwissCards":
        """So many copies of the first run."""
        return self.of_runs(np.zeros(runs, int))

    def of_runs(self, runs: Ints) -> "SwissCards":
        return replace(
            self,
            opponent=self.opponent.take(runs, axis=2),
            points=self.points.take(runs, axis=2),
            kind=self.kind.take(runs, axis=2),
            score=self.score.take(runs, axis=1),
        )


class _Line(NamedTuple):
    opponent: int
    halves: int
    kind: int
    voluntary: bool = False


def blank_cards(tournament: Tournament, to_pair: Mapping[int, Ints]) -> tuple[SwissCards, dict[tuple[Game, int], int]]:
    """One run's cards with what is known filled in, and the line that each player has for each game to come.

    The last lines are for the rounds of `to_pair`, which gives the players to be paired in each.
    """
    absences = _Absences(tournament)
    published_rounds = [
        round for round in range(tournament.last_round + 1, tournament.rounds + 1) if round not in to_pair
    ]
    cards = []
    line_of = {}
    for player, scorecard in enumerate(scorecards(tournament)):
        # In a partly listed round, a player without a game is still to be paired.
        settled = [round for round in scorecard if round.opponent is not None or round.number not in to_pair]
        card = [_settled_line(player, round) for round in settled]
        for game in tournament.games_of(player):
            if game.pending:
                line_of[game, player] = len(card)
                card.append(_Line(game.opponent_of(player), 0, PLAYED))
        card += [absences.line(round, player) for round in published_rounds if not absences.has_game(round, player)]
        cards.append(card)

    longest = max(map(len, cards))
    for player, card in enumerate(cards):
        card += [_padding(player)] * (longest - len(card))
        for round, seeds in to_pair.items():
            until_paired = _Line(player, 0, BYE)
            card.append(until_paired if player in seeds else absences.line(round, player))
    return _as_arrays(tournament, cards), line_of


def _padding(player: int) -> _Line:
    return _Line(player, 0, NOTHING)


def _settled_line(player: int, round: Round) -> _Line:
    halves = in_halves(round.points)
    if round.opponent is None:
        return _Line(player, halves, BYE, round.voluntary)
    return _Line(round.opponent, halves, PLAYED if round.played else FORFEIT, round.voluntary)


class _Absences:
    """The lines of rounds to come in which a player will not be paired."""

    def __init__(self, tournament: Tournament) -> None:
        self._scoring = tournament.rules.scoring
        self._shares = {(bye.round, bye.player): bye.share for bye in tournament.byes}
        self._seats = {(game.round, player) for game in tournament.regular_games for player in game.pair}

    def has_game(self, round: int, player: int) -> bool:
        return (round, player) in self._seats

    def line(self, round: int, player: int) -> _Line:
        if self.has_game(round, player):  # The round is partly listed, and their game has its own line.
            return _padding(player)
        share = self._shares.get((round, player), 0)
        halves = in_halves(self._scoring.points(share)) if share else 0
        return _Line(player, halves, BYE, voluntary=share < 1)


def _as_arrays(tournament: Tournament, cards: list[list[_Line]]) -> SwissCards:
    awards = Awards.of(tournament.rules.scoring)
    table = np.array(cards, np.int16)  # (players, lines, fields of a line)
    opponent, halves, kind, voluntary = table.T[..., None]  # Each is (lines, players, 1).
    voluntary = voluntary.astype(bool)
    has_cap = edition(tournament) >= _CAPPED_DUMMY_EDITION
    return SwissCards(
        opponent=opponent,
        points=halves.astype(np.int8),
        kind=kind.astype(np.int8),
        voluntary=voluntary,
        score=_score_with_every_bye(tournament)[:, None],
        ratings=np.array([player.rating or 0 for player in tournament.players], np.int32),
        adjustment=_adjustment(halves, kind, voluntary, awards.draw),
        win=awards.win,
        dummy_cap=awards.draw * tournament.rounds if has_cap else None,
    )


def _score_with_every_bye(tournament: Tournament) -> Ints:
    """A bye in the next round is certain, though the standings do not show it yet."""
    byes = tuple(replace(bye, ahead=False) for bye in tournament.byes)
    return np.array([in_halves(score) for score in replace(tournament, byes=byes).scores], np.int16)


def _adjustment(halves: Ints, kind: Ints, voluntary: Bools, draw: int) -> Ints:
    """For opponents, byes with no willing round after them count as draws (16.3)."""
    stayed_away = voluntary | (kind == NOTHING)
    away_to_the_end = np.flip(np.logical_and.accumulate(np.flip(stayed_away, axis=0), axis=0), axis=0)
    trailing_bye = away_to_the_end & (kind == BYE)
    return np.asarray(np.where(trailing_bye, draw - halves, 0).sum(axis=0), np.int16)
