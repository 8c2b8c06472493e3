"""A game's review: a verdict on each move, and each side's accuracy."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import chess

from ..pgn import Game
from .judgement import LICHESS_K, START, Judgement, accuracy, held, judge, move_accuracy, volatility, win_percent
from .phases import Phase, division


class Verdict(NamedTuple):
    """On one move. `before` and `after` are the mover's win percentages."""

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
        """A set-up position has no usual value, so its first move is judged only if the start was searched."""
        start, *rest = self.game.evaluations
        usual = self.game.fen == chess.STARTING_FEN or (
            self.game.chess960 and "/pppppppp/8/8/8/8/PPPPPPPP/" in self.game.fen
        )
        if rest and rest[-1] is not None and self.game.ends_in_mate:
            rest[-1] = None
        return [START if usual else start, *rest]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """For each move with an evaluation before and after it."""
        game, values, verdicts = self.game, self.evaluations, []
        middle, end = division(game) if any(values[1:]) else (len(game.moves),) * 2
        for ply, move in enumerate(game.moves):
            before, after, mover = values[ply], values[ply + 1], game.mover(ply)
            if move and before is not None and after is not None:
                before, after = (before, after) if mover else (-before, -after)
                # The engine's own first choice is never faulted.
                judgement = None if game.lines[ply][:1] == (move,) else judge(before, after, self.k)
                phase = Phase.OPENING if ply < middle else Phase.MIDDLEGAME if ply < end else Phase.ENDGAME
                verdicts.append(
                    Verdict(
                        ply,
                        mover,
                        phase,
                        win_percent(before, self.k),
                        win_percent(after, self.k),
                        max(0, held(before) - held(after)),
                        judgement,
                    )
                )
        return verdicts

    @cached_property
    def errors(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.judgement]

    @property
    def turning_point(self) -> Verdict | None:
        """The costliest error; in a decisive game, the loser's costliest since they last stood no worse."""
        loser = {"1-0": chess.BLACK, "0-1": chess.WHITE}.get(self.game.result)
        level = max((v.ply for v in self.verdicts if v.mover == loser and v.after >= 45), default=-1)
        fatal = [error for error in self.errors if error.mover == loser and error.ply > level]
        return max(fatal or self.errors, key=lambda error: error.drop, default=None)

    def count(self, colour: chess.Color, judgement: Judgement) -> int:
        return sum(error.mover == colour and error.judgement is judgement for error in self.errors)

    def accuracy(self, colour: chess.Color, phase: Phase | None = None) -> int | None:
        verdicts = [verdict for verdict in self.verdicts if phase in (None, verdict.phase)]
        if not any(verdict.mover == colour for verdict in verdicts):
            return None
        sides = [(verdicts[0].before, verdicts[0].mover), *((verdict.after, verdict.mover) for verdict in verdicts)]
        weights = volatility([percent if mover else 100 - percent for percent, mover in sides]).tolist()
        own = [
            (move_accuracy(v.drop), weight) for v, weight in zip(verdicts, weights, strict=True) if v.mover == colour
        ]
        return math.floor(accuracy(*zip(*own, strict=True)) + 0.5)

    def average_loss(self, colour: chess.Color, phase: Phase | None = None) -> int | None:
        losses = [v.loss for v in self.verdicts if v.mover == colour and phase in (None, v.phase)]
        return (2 * sum(losses) + len(losses)) // (2 * len(losses)) if losses else None
