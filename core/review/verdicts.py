"""A game's review: a verdict on each move, and each side's accuracy."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import chess

from ..pgn import Game
from .judgement import LICHESS_K, START, Judgement, accuracy, clamped, judge, move_accuracy, volatility, win_percent
from .phases import Division, Phase, division

_NO_WORSE_PERCENT = 45  # Within an inaccuracy, which is five points, of level.
_LOSERS = {"1-0": chess.BLACK, "0-1": chess.WHITE}
_DRAW = "1/2-1/2"
_UNMOVED_PAWNS = "/pppppppp/8/8/8/8/PPPPPPPP/"  # As a FEN has them.


class Verdict(NamedTuple):
    """The verdict on one move.

    `before` and `after` are the mover's expected scores, in percent: a draw counts as half.
    """

    ply: int
    mover: chess.Color
    phase: Phase
    before: float
    after: float
    loss: int  # In centipawns.
    judgement: Judgement | None

    @property
    def drop(self) -> float:
        return self.before - self.after


def costliest(verdicts: Iterable[Verdict]) -> Verdict | None:
    return max(verdicts, key=lambda verdict: verdict.drop, default=None)


def for_side(colour: chess.Color, evaluation: int) -> int:
    """White's evaluation as this side sees it."""
    return evaluation if colour == chess.WHITE else -evaluation


@dataclass(frozen=True, eq=False)
class Review:
    game: Game
    k: float = LICHESS_K
    unfinished: bool = False  # The engine is still at work on it, or was stopped.

    @cached_property
    def complete(self) -> bool:
        """Whether the verdicts speak for the whole game."""
        return bool(self.verdicts) and not self.unfinished and self.game.evaluated

    @cached_property
    def evaluations(self) -> list[int | None]:
        """The evaluation of each position, as the verdicts use it.

        A set-up position has no usual value, so its first move is judged only if the start was searched.
        """
        start, *after_moves = self.game.evaluations
        if _starts_as_usual(self.game):
            start = START
        if after_moves and after_moves[-1] is not None and self.game.ends_in_mate:
            after_moves[-1] = None  # The mating move is not judged.
        return [start, *after_moves]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """The verdicts on the moves that have an evaluation before and after them."""
        verdicts = []
        for ply, (before, after) in enumerate(pairwise(self.evaluations)):
            if before is None or after is None:
                continue
            is_null_move = not self.game.moves[ply]
            if not is_null_move:
                verdicts.append(self._verdict(ply, before, after))
        return verdicts

    def verdict_on(self, ply: int) -> Verdict | None:
        place = bisect_left(self.verdicts, ply, key=lambda verdict: verdict.ply)
        if place < len(self.verdicts) and self.verdicts[place].ply == ply:
            return self.verdicts[place]
        return None

    def board_before(self, ply: int) -> chess.Board:
        return self.game.board_before(ply)

    def _verdict(self, ply: int, whites_before: int, whites_after: int) -> Verdict:
        mover = self.game.mover(ply)
        before = for_side(mover, whites_before)
        after = for_side(mover, whites_after)
        best_line = self.game.lines[ply]
        was_first_choice = bool(best_line) and best_line[0] == self.game.moves[ply]
        judgement = None if was_first_choice else judge(before, after, self.k)
        loss = clamped(before) - clamped(after) if after < before else 0
        phase = self._division.phase(ply)
        return Verdict(ply, mover, phase, win_percent(before, self.k), win_percent(after, self.k), loss, judgement)

    @cached_property
    def _division(self) -> Division:
        _start, *after_moves = self.evaluations
        if any(after_moves):
            return division(self.game)
        # Evaluations that are all missing or 0 are not worth replaying the game for.
        never = len(self.game.moves)
        return Division(middlegame=never, endgame=never)

    @cached_property
    def errors(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.judgement]

    def looks_like_error(self, verdict: Verdict) -> bool:
        """Whether the evaluations alone would fault a move, even if it was the engine's first choice."""
        before, after = (for_side(verdict.mover, self.evaluations[verdict.ply + step] or 0) for step in (0, 1))
        return judge(before, after, self.k) is not None

    @property
    def turning_point(self) -> Verdict | None:
        """The costliest error; in a decisive game, the loser's costliest since they last stood no worse."""
        return costliest(self.fatal_errors or self.errors)

    @property
    def loser(self) -> chess.Color | None:
        """The side that lost, by the mate on the board or else by the result's tag."""
        if self.game.ends_in_mate:
            return self.game.mover(len(self.game.moves))
        return _LOSERS.get(self.game.result)

    @property
    def is_drawn(self) -> bool:
        if self.loser is not None:
            return False
        if self.game.result == _DRAW:
            return True
        last_position = self.board_before(len(self.game.moves))
        return last_position.is_stalemate() or last_position.is_insufficient_material()

    @property
    def fatal_errors(self) -> list[Verdict]:
        """The loser's, since they last stood no worse."""
        loser = self.loser
        if loser is None:
            return []
        fatal: list[Verdict] = []
        for verdict in self.verdicts_on(loser):
            if verdict.after >= _NO_WORSE_PERCENT:
                fatal.clear()
            elif verdict.judgement:
                fatal.append(verdict)
        return fatal

    def verdicts_on(self, colour: chess.Color, phase: Phase | None = None) -> list[Verdict]:
        """The verdicts on one side's moves, in one phase or in all."""
        return [verdict for verdict in self._verdicts_in(phase) if verdict.mover == colour]

    def _verdicts_in(self, phase: Phase | None) -> list[Verdict]:
        if phase is None:
            return self.verdicts
        return [verdict for verdict in self.verdicts if verdict.phase == phase]

    def count(self, colour: chess.Color, judgement: Judgement) -> int:
        return len([error for error in self.errors if error.mover == colour and error.judgement is judgement])

    def accuracy(self, colour: chess.Color, phase: Phase | None = None) -> int | None:
        """One side's accuracy from 0 to 100, or None without a verdict to go by."""
        if not self.verdicts_on(colour, phase):
            return None
        both_sides = self._verdicts_in(phase)
        volatilities = volatility(_whites_percents(both_sides)).tolist()
        scores = []
        weights = []
        for verdict, weight in zip(both_sides, volatilities, strict=True):
            if verdict.mover == colour:
                scores.append(move_accuracy(verdict.drop))
                weights.append(weight)
        return _round_half_up(accuracy(scores, weights))

    def average_loss(self, colour: chess.Color, phase: Phase | None = None) -> int | None:
        """One side's average loss in centipawns, or None without a verdict to go by."""
        losses = [verdict.loss for verdict in self.verdicts_on(colour, phase)]
        if not losses:
            return None
        return _round_half_up(sum(losses) / len(losses))


def _starts_as_usual(game: Game) -> bool:
    if game.chess960 and _UNMOVED_PAWNS in game.fen:
        return True
    return game.fen == chess.STARTING_FEN


def _whites_percents(verdicts: list[Verdict]) -> list[float]:
    """White's win percentage before the first of these moves, and after each."""

    def for_white(mover: chess.Color, percent: float) -> float:
        return percent if mover == chess.WHITE else 100 - percent

    first = verdicts[0]
    after_each = [for_white(verdict.mover, verdict.after) for verdict in verdicts]
    return [for_white(first.mover, first.before), *after_each]


def _round_half_up(number: float) -> int:
    """Round a half upwards, as Lichess does. Python's `round` takes a half to the even neighbour."""
    return math.floor(number + 0.5)
