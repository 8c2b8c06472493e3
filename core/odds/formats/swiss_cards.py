"""A Swiss's scorecards as arrays, with FIDE's treatment of unplayed rounds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Ints
from ...tournament import Game, Tournament
from ...tournament.tiebreaks import edition, scorecards
from ..ranking import Cards, Meeting

NOTHING, PLAYED, FORFEIT, BYE = range(4)  # What a line of a card is. Nothing pads the shorter cards.


@dataclass
class SwissCards(Cards):
    """`opponent`, `points` and `kind` are (lines, players, runs). Without an opponent, a player faces themselves."""

    opponent: Ints
    points: Ints
    kind: Ints
    voluntary: Bools  # (lines, players, 1)
    score: Ints
    ratings: Ints
    adjustment: Ints  # (players, 1): what trailing byes add to the score that opponents get.
    win: int
    dummy_cap: int | None  # Under the 2026 rules.
    all_play_all: bool = False

    def meetings(self, values: Ints) -> Iterator[Meeting]:
        for opponent, points, kind in zip(self.opponent, self.points, self.kind, strict=True):
            played = (kind == PLAYED).view(np.int8)
            yield Meeting(np.take_along_axis(values, opponent, axis=0), points * played, played)

    def opponents_scores(self) -> Iterator[Meeting]:
        for (theirs, _, played), points, kind in zip(
            self.meetings(self.score + self.adjustment), self.points, self.kind, strict=True
        ):
            dummy = (
                self.score
                if self.dummy_cap is None
                else np.minimum(self.score, np.where(kind == BYE, self.dummy_cap, theirs))
            )
            yield Meeting(np.where(played, theirs, dummy), points, (kind != NOTHING).view(np.int8))

    def buchholz_cut(self) -> Ints:
        step, lines = np.int32(2**20), zip(self.opponents_scores(), self.voluntary, strict=True)
        ranked = [np.where(counts, theirs + step * ~voluntary, 2 * step) for (theirs, _, counts), voluntary in lines]
        return np.asarray(np.min(ranked, axis=0) % step)

    def wins(self) -> Ints:
        return np.asarray((self.points == self.win).sum(axis=0, dtype=np.int16))

    def repeated(self, runs: int) -> "SwissCards":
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
    halves: float
    kind: int
    voluntary: bool = False


def blank_cards(tournament: Tournament, to_pair: Mapping[int, Ints]) -> tuple[SwissCards, dict[tuple[Game, int], int]]:
    """One run's cards with what is known filled in, and the line that each player has for each game to come.

    The last lines are for the rounds of `to_pair`, which gives the players to be paired in each.
    """
    scoring, lines = tournament.rules.scoring, {}
    shares = {(bye.round, bye.player): bye.share for bye in tournament.byes}

    seated = {(game.round, player) for game in tournament.regular_games for player in game.pair}

    def absence(round: int, player: int) -> _Line:
        if (round, player) in seated:  # The round is partly listed, and their game has its own line.
            return _Line(player, 0, NOTHING)
        share = shares.get((round, player), 0)
        return _Line(player, 2 * scoring.points(share) if share else 0, BYE, share < 1)

    cards = []
    for player, known in enumerate(scorecards(tournament)):
        card = [
            _Line(player, 2 * line.points, BYE, line.voluntary)
            if line.opponent is None
            else _Line(line.opponent, 2 * line.points, PLAYED if line.played else FORFEIT, line.voluntary)
            for line in known
            if line.opponent is not None or line.number not in to_pair
        ]
        games = tournament.games_of(player)
        for game in (game for game in games if game.pending):
            lines[game, player] = len(card)
            card.append(_Line(game.opponent_of(player), 0, PLAYED))
        published = set(range(tournament.last_round + 1, tournament.rounds + 1)) - to_pair.keys()
        cards.append(card + [absence(round, player) for round in sorted(published - {game.round for game in games})])
    longest = max(map(len, cards))
    for player, card in enumerate(cards):
        card += [_Line(player, 0, NOTHING)] * (longest - len(card))
        card += [
            _Line(player, 0, BYE) if player in seeds else absence(round, player) for round, seeds in to_pair.items()
        ]
    opponent, halves, kind, voluntary = np.array(cards, np.int16).T[..., None]

    draw = round(2 * scoring.draw)
    trailing_byes = np.cumprod((voluntary | (kind == NOTHING))[::-1], axis=0)[::-1] * (kind == BYE)
    counted = replace(tournament, byes=tuple(replace(bye, ahead=False) for bye in tournament.byes))
    blank = SwissCards(
        opponent=opponent,
        points=halves.astype(np.int8),
        kind=kind.astype(np.int8),
        voluntary=voluntary == 1,
        score=(2 * np.array(counted.scores)).astype(np.int16)[:, None],
        ratings=np.array([player.rating or 0 for player in tournament.players], np.int32),
        adjustment=(trailing_byes * (draw - halves)).sum(axis=0).astype(np.int16),
        win=round(2 * scoring.win),
        dummy_cap=draw * tournament.rounds if edition(tournament) >= 2026 else None,
    )
    return blank, lines
