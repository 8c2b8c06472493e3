"""A Swiss's scorecards as arrays, with FIDE's treatment of unplayed rounds (C.07, 16). Points are in halves."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Ints
from ...tournament import Game, Kind, Result, Tiebreak, Tournament
from ...tournament.tiebreaks import edition
from ..halves import Awards, banked_halves, in_halves
from ..ranking import Cards, Encounters, Meeting

NOTHING, PLAYED, FORFEIT, BYE = range(4)  # What a line of a card is. Nothing pads the shorter cards.
_CAPPED_DUMMY_EDITION = 2026  # The first to limit what an unplayed round is worth (16.4).

LineOf = dict[tuple[int, int], int]  # By a game's place in `games`, and one of its players.


@dataclass
class SwissCards(Cards):
    """`opponent`, `points` and `kind` are (lines, players, runs). Without an opponent, a player faces themselves."""

    opponent: Ints
    points: Ints
    kind: Ints
    voluntary: Bools  # (lines, players, 1): a requested bye, an absence or a forfeit loss.
    meetings: Ints  # (lines, players, 1): how often the two play each other. No run adds a rematch.
    score: Ints  # (players, runs)
    won_with_black: Ints | None  # (players, runs), where the rules name it.
    ratings: Ints  # (players,), with 0 for the unrated.
    adjustment: Ints  # (players, 1): what trailing byes add to the score that opponents get.
    win: int
    dummy_cap: int | None  # For a bye, in the editions that have a cap.
    listed: int  # How many lines, from the first, have the same opponents and kinds in every run.
    all_play_all: bool = False

    def _lines(self) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Each line's opponents, points and kinds. What all runs share is (players, 1), which spares most work."""
        for line, points in enumerate(self.points):
            runs = slice(1) if line < self.listed else slice(None)
            yield self.opponent[line, :, runs], points, self.kind[line, :, runs]

    def pairings(self, values: Ints) -> Iterator[Meeting]:
        for opponent, points, kind in self._lines():
            paired = ((kind == PLAYED) | (kind == FORFEIT)).view(np.int8)  # As bytes, to count games without a copy.
            yield Meeting(_of_opponents(values, opponent), points * paired, paired)

    def opponents_scores(self) -> Iterator[Meeting]:
        return iter(self._opponents_scores)

    @cached_property
    def _opponents_scores(self) -> list[Meeting]:
        """An unplayed round counts as a game against a dummy. Several tie-breaks ask, once the cards are final."""
        adjusted = self.score + self.adjustment
        meetings = []
        for (opponent, points, kind), voluntary in zip(self._lines(), self.voluntary, strict=True):
            theirs = _of_opponents(adjusted, opponent)
            unplayed = kind != PLAYED
            if unplayed.any():
                theirs = np.where(unplayed, self._dummy_score(kind, theirs), theirs)
            meetings.append(Meeting(theirs, points, (kind != NOTHING).view(np.int8), voluntary))
        return meetings

    def _dummy_score(self, kind: Ints, opponents_score: Ints) -> Ints:
        """The player's own score. Where it is capped, a forfeit's cap is the score of the opponent on paper (16.4)."""
        if self.dummy_cap is None:
            return self.score
        cap = np.where(kind == BYE, self.dummy_cap, opponents_score)
        return np.asarray(np.minimum(self.score, cap))

    def opponents_ratings(self) -> Iterator[Meeting]:
        for opponent, points, kind in self._lines():
            rating = self.ratings.take(opponent)
            yield Meeting(rating, points, ((kind == PLAYED) & (rating > 0)).view(np.int8))

    def encounters(self, key: Ints) -> Encounters:
        scale = math.lcm(*np.unique(self.meetings).tolist())
        dtype = np.int16 if scale == 1 else np.int64  # Nearly always the narrow one, as rematches are faults.
        weights = scale // self.meetings.astype(dtype)  # A pair's games weigh `scale` between them.
        points = np.zeros(key.shape, dtype)
        weight_met = np.zeros(key.shape, dtype)
        for meeting, kind, weight in zip(self.pairings(key), self.kind, weights, strict=True):
            among_the_tied = weight * ((meeting.theirs == key) & (kind == PLAYED))
            points += among_the_tied * meeting.points
            weight_met += among_the_tied
        return Encounters(points, weight_met // scale, self.win * scale)

    def rounds(self) -> Ints:
        return np.asarray((self.kind != NOTHING).sum(axis=0, dtype=np.int16))

    def wins(self) -> Ints:
        return np.asarray((self.points == self.win).sum(axis=0, dtype=np.int16))

    def wins_with_black(self) -> Ints:
        assert self.won_with_black is not None
        return self.won_with_black

    def repeated(self, runs: int) -> "SwissCards":
        """So many copies of the first run."""
        return self._with_runs(lambda values: values[..., :1].repeat(runs, axis=-1))

    def of_runs(self, runs: Ints) -> "SwissCards":
        return self._with_runs(lambda values: values.take(runs, axis=-1))

    def _with_runs(self, chosen: Callable[[Ints], Ints]) -> "SwissCards":
        return replace(
            self,
            opponent=chosen(self.opponent),
            points=chosen(self.points),
            kind=chosen(self.kind),
            score=chosen(self.score),
            won_with_black=None if self.won_with_black is None else chosen(self.won_with_black),
        )


def _of_opponents(values: Ints, opponent: Ints) -> Ints:
    """Each opponent's entry in `values`, which is (players, runs)."""
    runs = opponent.shape[1]
    if runs == 1:
        return values.take(opponent[:, 0], axis=0)
    return values.take(opponent * np.intp(runs) + np.arange(runs))


class _Line(NamedTuple):
    opponent: int
    halves: int
    kind: int
    voluntary: bool = False
    meetings: int = 1


def blank_cards(tournament: Tournament, to_pair: Mapping[int, Ints]) -> tuple[SwissCards, LineOf]:
    """One run's cards with what is known filled in, and the line that each player has for each listed game.

    The last lines are for the rounds of `to_pair`, which gives the players to be paired in each.
    """
    cards, line_of = _listed_lines(tournament, to_pair)
    absences = _Absences(tournament)
    seeded = {round: set(seeds.tolist()) for round, seeds in to_pair.items()}
    longest = max(map(len, cards))
    for player, card in enumerate(cards):
        card += [_padding(player)] * (longest - len(card))
        for round, seeds in seeded.items():
            until_paired = _Line(player, 0, BYE)
            card.append(until_paired if player in seeds else absences.line(round, player))
    return _as_arrays(tournament, cards, listed=longest), line_of


def _listed_lines(tournament: Tournament, to_pair: Mapping[int, Ints]) -> tuple[list[list[_Line]], LineOf]:
    """Each card in round order. In a partly listed round, a player without a game is still to be paired."""
    absences = _Absences(tournament)
    meetings = Counter(game.pair for game in tournament.regular_games if game.played or game.pending)
    games_by_round: dict[int, dict[int, Game]] = {}
    for index, game in enumerate(tournament.games):
        if game.kind is Kind.REGULAR:
            games_by_round.setdefault(game.round, {})[index] = game

    cards: list[list[_Line]] = [[] for _ in tournament.field]
    line_of = {}
    for round in sorted(games_by_round):
        for index, game in games_by_round[round].items():
            for player in game.pair:
                line_of[index, player] = len(cards[player])
                cards[player].append(_game_line(tournament, game, player, meetings[game.pair]))
        for player, card in enumerate(cards):
            if round not in to_pair and not absences.has_game(round, player):
                card.append(absences.line(round, player))
    return cards, line_of


def _padding(player: int) -> _Line:
    return _Line(player, 0, NOTHING)


def _game_line(tournament: Tournament, game: Game, player: int, meetings: int) -> _Line:
    halves = in_halves(tournament.points_for(game, player))
    if game.played or game.pending:
        return _Line(game.opponent_of(player), halves, PLAYED, meetings=meetings)
    return _Line(game.opponent_of(player), halves, FORFEIT, voluntary=game.share_of(player) == 0)


class _Absences:
    """The lines of rounds in which a player is not paired."""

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


def _as_arrays(tournament: Tournament, cards: list[list[_Line]], listed: int) -> SwissCards:
    awards = Awards.of(tournament.rules.scoring)
    table = np.array(cards, np.int16)  # (players, lines, fields of a line)
    opponent, halves, kind, voluntary, meetings = table.T[..., None]  # Each is (lines, players, 1).
    voluntary = voluntary.astype(bool)
    has_cap = edition(tournament) >= _CAPPED_DUMMY_EDITION
    counts_black = Tiebreak.WINS_WITH_BLACK in tournament.rules.tiebreaks
    return SwissCards(
        opponent=opponent,
        points=halves.astype(np.int8),
        kind=kind.astype(np.int8),
        voluntary=voluntary,
        meetings=meetings,
        score=np.array(banked_halves(tournament), np.int16)[:, None],
        won_with_black=_won_with_black(tournament) if counts_black else None,
        ratings=np.array([player.rating or 0 for player in tournament.players], np.int32),
        adjustment=_adjustment(halves, kind, voluntary, awards.draw),
        win=awards.win,
        dummy_cap=awards.draw * tournament.rounds if has_cap else None,
        listed=listed,
    )


def _won_with_black(tournament: Tournament) -> Ints:
    count = np.zeros((len(tournament.players), 1), np.int16)
    for game in tournament.regular_games:
        if game.colours_known and game.result is Result.BLACK_WINS:
            count[game.black] += 1
    return count


def _adjustment(halves: Ints, kind: Ints, voluntary: Bools, draw: int) -> Ints:
    """For opponents, byes with no willing round after them count as draws (16.3)."""
    stayed_away = voluntary | (kind == NOTHING)
    away_to_the_end = np.flip(np.logical_and.accumulate(np.flip(stayed_away, axis=0), axis=0), axis=0)
    trailing_bye = away_to_the_end & (kind == BYE)
    return np.asarray(np.where(trailing_bye, draw - halves, 0).sum(axis=0), np.int16)
