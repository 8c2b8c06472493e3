"""Plays out a bracket of mini-matches."""

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...tournament import Kind, Tournament
from ...tournament.bracket import EMPTY, MATCH_GAMES, Match, bracket, matches
from ..batch import Batch, next_games
from ..models.strengths import Strengths
from ..playoffs import duel
from .match import playoff_chance


class Knockout:
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        self._tournament, self._strengths = tournament, strengths
        size = len(tournament.players)
        self.batch_size = int(np.clip(2**19 // size, 128, 2**15))
        self._leaves, self._seeded_from = bracket(tournament)
        self._listed, everyone = matches(tournament), np.arange(size)
        self._duels = np.array(
            [duel(strengths, np.array(player), everyone, tournament.rules.playoff) for player in everyone], np.float32
        )
        self._pending = [game for game in tournament.regular_games if game.pending]
        self._play = strengths.function_to_play(self._pending)
        self._next = [self._pending.index(tournament.games[index]) for index in next_games(tournament)]
        self._seat = {player: seat for seat, player in enumerate(self._leaves)}
        self._ties = {(match.round, match.pair): self._tie_chance(match) for match in self._listed}
        # A match for third place comes last, and its players lost the round before.
        final = [match for match in self._listed if match.round == tournament.rounds]
        self._third = next((match for match in final[1:] and final if not any(map(self._won_before, match.pair))), None)

    def _won_before(self, player: int) -> bool:
        return all(
            match.lead(player) >= 0
            for match in self._listed
            if player in match.pair and match.round < self._tournament.rounds
        )

    def _tie_chance(self, match: Match) -> float:
        """That the first of the pair goes through if the regular games are level."""
        playoff = [game for game in match.games if game.kind is Kind.PLAYOFF]
        if (
            playoff
            and not any(game.pending for game in playoff)
            and (lead := Match(match.round, match.pair, playoff).lead(match.pair[0]))
        ):
            return float(lead > 0)
        later = [p for p in match.pair if any(p in other.pair and other.round > match.round for other in self._listed)]
        if len(later) == 1:  # The file lacks the play-off, but shows who came out of it.
            return float(later[0] == match.pair[0])
        return playoff_chance(self._tournament, self._strengths, playoff, match.pair)

    def run(self, rng: np.random.Generator, runs: int) -> Batch:
        tournament, form = self._tournament, self._strengths.draw_form(rng, runs)
        results, column = self._play(rng, form, runs), np.arange(runs)
        score = np.repeat((2 * np.array(tournament.scores)).astype(np.int16)[:, None], runs, axis=1)
        for game, halves in zip(self._pending, results, strict=True):
            score[game.white] += halves
            score[game.black] += 2 - halves
        places, out = np.zeros(score.shape, np.int16), len(score)
        left = np.repeat(np.array(self._leaves)[:, None], runs, axis=1)  # (seats, runs)
        for round in range(1, tournament.rounds + 1):
            one, other = left[::2], left[1::2]
            left = np.maximum(one, other)  # A bye.
            listed = {
                self._seat[m.pair[0]] >> round: m for m in self._listed if m.round == round and m is not self._third
            }
            boards = np.flatnonzero(np.minimum(one, other)[:, 0] != EMPTY).tolist()
            unlisted = np.array([board for board in boards if board not in listed], int)
            left[unlisted] = self._play_new(one[unlisted], other[unlisted], form, score, rng)
            for board in (board for board in boards if board in listed):
                # A correction may have changed who reaches a listed match, and then it is played anew.
                if {one[board].min(), one[board].max(), other[board].min(), other[board].max()} == set(
                    listed[board].pair
                ):
                    left[board] = self._finish(listed[board], results, rng)
                else:
                    left[board] = self._play_new(one[[board]], other[[board]], form, score, rng)[0]
            out -= len(boards)
            places[(one + other - left)[boards], column] = out + np.arange(len(boards))[:, None]
        if self._third and (places[list(self._third.pair)] // 2 == 1).all():
            winner = self._finish(self._third, results, rng)
            places[winner, column], places[sum(self._third.pair) - winner, column] = 2, 3
        return Batch(places, score, np.ones(runs, np.int16), results[self._next])

    def _play_new(self, one: Ints, other: Ints, form: Floats | None, score: Ints, rng: np.random.Generator) -> Ints:
        halves = self._strengths.play(rng, form, one, other) + 2 - self._strengths.play(rng, form, other, one)
        score[one, np.arange(score.shape[1])] += halves
        score[other, np.arange(score.shape[1])] += 2 * MATCH_GAMES - halves
        wins = np.where(
            halves == MATCH_GAMES, rng.random(halves.shape, np.float32) < self._duels[one, other], halves > MATCH_GAMES
        )
        return np.where(wins, one, other)

    def _finish(self, match: Match, results: Ints, rng: np.random.Generator) -> Ints:
        first, second = match.pair
        lead = np.full(results.shape[1], self._regular_lead(match))
        for game in (game for game in match.games if game.pending and game.kind is Kind.REGULAR):
            lead += (results[self._pending.index(game)] - 1) * (1 if game.white == first else -1)
        return np.where(
            np.where(lead == 0, rng.random(len(lead)) < self._ties[match.round, match.pair], lead > 0), first, second
        )

    @staticmethod
    def _regular_lead(match: Match) -> float:
        return float(
            Match(match.round, match.pair, [game for game in match.games if game.kind is Kind.REGULAR]).lead(
                match.pair[0]
            )
        )

    def shared_places(self) -> list[slice]:
        """Those who go out in one round share their places."""
        filled, shared, out = np.array(self._leaves) != EMPTY, [], len(self._tournament.players)
        while len(filled) > 1:
            count, filled = int((filled[::2] & filled[1::2]).sum()), filled[::2] | filled[1::2]
            if count and not (self._third and out == 4):
                shared.append(slice(out - count, out))
            out -= count
        return shared

    def alive(self, seen_winning: Bools) -> Bools:
        """Out are those who trail a match by more than its games left, or lost its play-off."""
        alive = np.ones(len(seen_winning), bool)
        for match in self._listed:
            lead, left = (
                self._regular_lead(match),
                sum(game.pending and game.kind is Kind.REGULAR for game in match.games),
            )
            tie = self._ties[match.round, match.pair]
            for player, own, chance in zip(match.pair, (lead, -lead), (tie, 1 - tie), strict=True):
                alive[player] &= own + left > 0 or (own + left == 0 and chance > 0)
        return alive | seen_winning

    def notices(self) -> list[str]:
        seeded = (
            f"The file does not show who meets whom from round {self._seeded_from} on, so the bracket was seeded "
            "by rating."
        )
        return [seeded] if self._seeded_from else []
