"""Plays out a Swiss: published pairings stand, and later rounds are paired inside each run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Ints
from ..tournament import Speed, Tournament
from ..tournament.standings import standings
from ..tournament.tiebreaks import edition, scorecards
from ..words import counted, listed
from .batch import Batch, finish, next_games
from .pairing import Pairer
from .playoffs import Playoff
from .ranking import Cards, Meeting
from .strengths import Strengths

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

    def of_runs(self, runs: Ints) -> "SwissCards":
        return replace(
            self,
            opponent=self.opponent[..., runs],
            points=self.points[..., runs],
            kind=self.kind[..., runs],
            score=self.score[:, runs],
        )


def withdrawn(tournament: Tournament) -> set[int]:
    """Marked so, or absent from the latest paired round with nothing arranged after it."""
    latest = max((game.round for game in tournament.regular_games), default=0)
    present = {player for game in tournament.regular_games if game.round == latest for player in game.pair}
    present |= {bye.player for bye in tournament.byes if bye.round >= latest and bye.share}
    return {
        player
        for player in tournament.field
        if tournament.players[player].withdrawn or (latest > 1 and player not in present)
    }


class Swiss:
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        self._tournament, self._strengths, size = tournament, strengths, len(tournament.players)
        self.batch_size = int(np.clip(2**16 // size, 16, 2**13))
        self._pending = [game for game in tournament.regular_games if game.pending]
        self._play = strengths.player_of(self._pending)
        self._next = [self._pending.index(tournament.games[index]) for index in next_games(tournament)]
        self._playoff, self._withdrawn = Playoff(tournament, strengths), withdrawn(tournament)
        scoring = tournament.rules.scoring
        self._points = (2 * np.array([scoring.loss, scoring.draw, scoring.win])).astype(np.int8)
        paired = max((game.round for game in tournament.regular_games), default=0)
        byes = {(bye.round, bye.player): bye for bye in tournament.byes}
        seeds = np.argsort(-strengths.ratings, kind="stable")
        # Who is to be paired in each round to come, the best rated first.
        self._to_pair = {
            r: np.array([p for p in seeds if p not in self._withdrawn and (r, p) not in byes], int)
            for r in range(paired + 1, tournament.rounds + 1)
        }

        # Each card: its known lines, a line for each game to come, then one for each round still to be paired.
        cards = [
            [
                (
                    line.opponent,
                    2 * line.points,
                    PLAYED if line.played else BYE if line.opponent is None else FORFEIT,
                    line.voluntary,
                )
                for line in card
            ]
            for card in scorecards(tournament)
        ]
        self._lines = [
            [
                len(cards[p]) + [g for g in tournament.games_of(p) if g.pending].index(game)
                for p in (game.white, game.black)
            ]
            for game in self._pending
        ]

        def absence(round: int, player: int) -> tuple[int | None, float, int, bool]:
            share = bye.share if (bye := byes.get((round, player))) else 0
            return None, 2 * scoring.points(share) * bool(share), BYE, share < 1

        for player, card in enumerate(cards):
            games = tournament.games_of(player)
            card += [(game.opponent_of(player), 0, PLAYED, False) for game in games if game.pending]
            card += [
                absence(r, player)
                for r in range(tournament.last_round + 1, paired + 1)
                if all(game.round != r for game in games)
            ]
        self._known = max(map(len, cards))
        for player, card in enumerate(cards):
            card[:] = [*card, *[(None, 0, NOTHING, False)] * (self._known - len(card))]
            card += [
                absence(r, player) if player in self._withdrawn or (r, player) in byes else (None, 0, BYE, False)
                for r in self._to_pair
            ]
        table = np.array(
            [[(p if who is None else who, *rest) for who, *rest in card] for p, card in enumerate(cards)], np.int16
        ).T[..., None]
        self._opponent, self._known_points, self._kind, self._voluntary = (
            table[0],
            table[1].astype(np.int8),
            table[2].astype(np.int8),
            table[3] == 1,
        )
        trailing = np.cumprod((self._voluntary | (self._kind == NOTHING))[::-1], axis=0)[::-1] * (self._kind == BYE)
        self._adjustment = (trailing * (self._points[1] - self._known_points)).sum(axis=0).astype(np.int16)
        ahead = np.bincount(
            [bye.player for bye in tournament.byes if bye.ahead],
            [scoring.points(bye.share) * bool(bye.share) for bye in tournament.byes if bye.ahead],
            size,
        )
        self._start = (2 * (np.array(tournament.scores) + ahead)).astype(np.int16)[:, None]

    def run(self, rng: np.random.Generator, runs: int) -> Batch:
        cards, results = self.play(rng, runs)
        return finish(cards, self._tournament.rules, self._playoff, results[self._next], rng)

    def play(self, rng: np.random.Generator, runs: int) -> tuple[SwissCards, Ints]:
        """The final cards, and White's half points in the published games."""
        tournament, form = self._tournament, self._strengths.draw_form(rng, runs)
        opponent, points, kind, score = (
            known.repeat(runs, axis=-1) for known in (self._opponent, self._known_points, self._kind, self._start)
        )
        results, run = self._play(rng, form, runs), np.arange(runs)
        for game, lines, halves in zip(self._pending, self._lines, results, strict=True):
            for player, line, own in zip(
                (game.white, game.black),
                lines,
                self._scored(halves, np.array(game.white), np.array(game.black), rng),
                strict=True,
            ):
                points[line, player] = own
                score[player] += own
        pairer = self._pairer(runs) if self._to_pair else None
        for line, seeds in enumerate(self._to_pair.values(), self._known):
            assert pairer
            white, black, legal, bye = pairer.pair(score.T, seeds, rng)
            pairer.record(white, black, played=None if legal.all() else legal)
            white, black, legal = white.T, black.T, legal.T
            scored = self._scored(self._strengths.play(rng, form, white, black), white, black, rng)
            for own, other, taken in zip((white, black), (black, white), scored, strict=True):
                # Two who could only have a rematch get half-point byes.
                at, taken = own * runs + run, np.where(legal, taken, self._points[1])
                np.put(opponent[line], at, np.where(legal, other, own))
                np.put(kind[line], at, np.where(legal, PLAYED, BYE))
                np.put(points[line], at, taken)
            points[line, bye.T, run] = self._points[2]
            score[seeds] += points[line, seeds]
        ratings = np.array([player.rating or 0 for player in tournament.players], np.int32)
        cap = int(self._points[1]) * tournament.rounds if edition(tournament) >= 2026 else None
        return SwissCards(
            opponent, points, kind, self._voluntary, score, ratings, self._adjustment, int(self._points[2]), cap
        ), results

    def _scored(self, halves: Ints, white: Ints, black: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
        """Both players' half points under the event's scoring."""
        own, theirs = self._points.take(halves), self._points.take(2 - halves)
        if bonus := round(2 * self._tournament.rules.scoring.armageddon_bonus):
            takes_it = rng.random(halves.shape) < self._strengths.chances_at(Speed.ARMAGEDDON, white, black)[..., 0]
            own, theirs = own + bonus * ((halves == 1) & takes_it), theirs + bonus * ((halves == 1) & ~takes_it)
        return own, theirs

    def _pairer(self, runs: int) -> Pairer:
        tournament, pairer = self._tournament, Pairer(len(self._tournament.players), runs)
        boards: dict[tuple[int, bool], list[tuple[int, int]]] = {}
        for game in sorted(tournament.regular_games, key=lambda game: game.round):
            if game.played or game.pending:
                boards.setdefault((game.round, game.colours_known), []).append((game.white, game.black))
            else:
                pairer.had_bye[:, [player for player in game.pair if game.share_of(player)]] = True
        for (_, coloured), pairs in boards.items():
            twice = len({player for pair in pairs for player in pair}) < 2 * len(pairs)
            for some in [[pair] for pair in pairs] if twice else [pairs]:
                pairer.record(np.array(some)[:, 0], np.array(some)[:, 1], coloured)
        pairer.had_bye[:, [bye.player for bye in tournament.byes if bye.share == 1]] = True
        return pairer

    def alive(self, seen_winning: Bools) -> Bools:
        """Out are those whom winning every game would leave behind; once it is over, all whom the rules put second."""
        tournament = self._tournament
        if not self._pending and not self._to_pair:
            table = standings(
                tournament,
                tournament.rules.tiebreaks
                if not tournament.rules.playoff or tournament.rules.tiebreaks_before_playoff
                else (),
            )
            return (
                np.isin(tournament.field, [standing.player for standing in table if standing.rank == 1]) | seen_winning
            )
        games = np.bincount(
            [player for game in self._pending for player in game.pair]
            + [p for seeds in self._to_pair.values() for p in seeds],
            minlength=len(seen_winning),
        )
        return np.asarray(self._start[:, 0] + games * int(self._points[2]) >= self._start.max())

    def notices(self) -> list[str]:
        names = [self._tournament.players[player].name for player in sorted(self._withdrawn)]
        return (
            [f"Taken as withdrawn, {counted(len(names), 'player')}: {listed(names)}."]
            if names and self._to_pair
            else []
        )
