"""Lichess's arithmetic, from lila and scalachess, which are the source of every number here.

Evaluations are in centipawns, from the mover's side.
"""

import math
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

import numpy as np

from ..arrays import Floats
from ..pgn.game import is_mate


class Judgement(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


GLYPHS = {Judgement.INACCURACY: "?!", Judgement.MISTAKE: "?", Judgement.BLUNDER: "??"}

LICHESS_K = 0.00368208  # The steepness of the win curve, fitted in lila's pull request 11148.
START = 15  # The usual position's evaluation.
CEILING = 1000  # A larger lead, or a mate, counts as this much in win percentages and losses.
_PERCENTS_CACHED = 4096  # Nearly all evaluations are within twenty pawns of level.

# The least drop in winning chances that earns each judgement, worst first.
_LEAST_DROPS = {Judgement.BLUNDER: 0.3, Judgement.MISTAKE: 0.2, Judgement.INACCURACY: 0.1}
# A mate missed or allowed matters less in a game that is decided anyway, by a lead beyond these.
_OVERWHELMING_LEAD = 999
_WINNING_LEAD = 700

# The curve from a drop in win percentage to a move's accuracy.
_ACCURACY_SCALE = 103.1668100711649
_ACCURACY_DECAY = 0.04354415386753951
_ACCURACY_OFFSET = 3.166924740191411
_UNCERTAINTY_BONUS = 1  # The engine is not perfect either.
_PERFECT = 100.0
_LEAST_HARMONIC_SCORE = 1  # One move of no accuracy would bring the whole harmonic mean to 0.

# Volatility is measured over windows of a tenth of the game, within these bounds.
_WINDOWS_PER_GAME = 10
_SHORTEST_WINDOW = 2
_LONGEST_WINDOW = 8
# Quiet moves still count, and wild ones do not drown the rest.
_LEAST_WEIGHT = 0.5
_GREATEST_WEIGHT = 12


def winning_chances(centipawns: float, k: float = LICHESS_K) -> float:
    """Lichess's winning chances, from -1 to 1: 2/(1 + exp(-kx)) - 1."""
    return math.tanh(k * centipawns / 2)


def clamped(evaluation: int) -> int:
    """An evaluation limited to the `CEILING`, either way."""
    if evaluation > CEILING:
        return CEILING
    return evaluation if evaluation > -CEILING else -CEILING


@lru_cache(_PERCENTS_CACHED)
def win_percent(evaluation: int, k: float = LICHESS_K) -> float:
    return 50 + 50 * winning_chances(clamped(evaluation), k)


def is_mating(evaluation: int) -> bool:
    return is_mate(evaluation) and evaluation > 0


def is_getting_mated(evaluation: int) -> bool:
    return is_mate(evaluation) and evaluation < 0


def judge(before: int, after: int, k: float = LICHESS_K) -> Judgement | None:
    """Judge a move by the evaluations around it. None means that it was no error."""
    if after >= before:
        return None
    if not is_mate(before) and not is_mate(after):
        return _judge_drop(winning_chances(before, k) - winning_chances(after, k))
    if is_mating(before) and is_getting_mated(after):
        return Judgement.BLUNDER
    if is_mating(before) and not is_mate(after):
        return _judge_mate(winners_lead=after)
    if not is_mate(before) and is_getting_mated(after):
        return _judge_mate(winners_lead=-before)
    return None


def _judge_drop(drop: float) -> Judgement | None:
    for judgement, least_drop in _LEAST_DROPS.items():
        if drop >= least_drop:
            return judgement
    return None


def _judge_mate(winners_lead: int) -> Judgement:
    """Judge a mate that was missed or allowed, by how far ahead the mating side is without it."""
    if winners_lead > _OVERWHELMING_LEAD:
        return Judgement.INACCURACY
    if winners_lead > _WINNING_LEAD:
        return Judgement.MISTAKE
    return Judgement.BLUNDER


def move_accuracy(drop: float) -> float:
    """A move's accuracy, from the fall in the mover's win percentage."""
    if drop <= 0:
        return _PERFECT
    on_curve = _ACCURACY_SCALE * math.exp(-_ACCURACY_DECAY * drop) - _ACCURACY_OFFSET
    return max(0.0, min(_PERFECT, on_curve + _UNCERTAINTY_BONUS))


def volatility(percents: Sequence[float]) -> Floats:
    """Each move's weight in an accuracy: how much the win percentage swings around it. `percents` has the start too."""
    moves = len(percents) - 1
    window = max(moves // _WINDOWS_PER_GAME, _SHORTEST_WINDOW)
    window = min(window, _LONGEST_WINDOW, len(percents))

    # A move's window ends on the position after it. The first moves, with too few before them, share the first window.
    position_after = np.arange(1, moves + 1)
    window_start = np.maximum(position_after - (window - 1), 0)
    windows = np.array(percents)[window_start[:, None] + np.arange(window)]  # (moves, positions)
    return np.asarray(windows.std(axis=1).clip(_LEAST_WEIGHT, _GREATEST_WEIGHT))


def accuracy(scores: Sequence[float], weights: Sequence[float]) -> float:
    """A player's, from that of each move: halfway between the weighted mean and the harmonic one."""
    weighted_mean = sum(score * weight for score, weight in zip(scores, weights, strict=True)) / sum(weights)
    harmonic_mean = len(scores) / sum(1 / max(score, _LEAST_HARMONIC_SCORE) for score in scores)
    return (weighted_mean + harmonic_mean) / 2
